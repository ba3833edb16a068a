"""Vegas: Klondike with a limit on passes, scored in pretend dollars."""

from functools import cache, lru_cache
from typing import NamedTuple

from samedeal_protocol.cards import CARDS, RANK, RED, SUITS, Card, Deck, Pile, name_of
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.games.position import Move
from samedeal_protocol.games.vegas_moves import COLUMNS, FOUNDATION, MOVES, STEPS, WASTE, Step
from samedeal_protocol.games.vegas_progress import may_progress
from samedeal_protocol.games.views import VegasView, pile_json

STAKE = 52
PAYOUT = 5
TABLEAUS = 4096
"""How many are remembered. A draw leaves the tableau as it was, and most moves are draws."""

SUIT = {card: SUITS.index(card[1]) for card in CARDS}
TAKES: dict[Card | None, Pile] = {
    None: tuple(card for card in CARDS if RANK[card] == 13),
    **{
        top: tuple(c for c in CARDS if RANK[c] == RANK[top] - 1 and (c in RED) != (top in RED))
        for top in CARDS
    },
}
"""The cards that fit on a column, by its top card."""


class Vegas(NamedTuple):
    down: tuple[Pile, ...]
    up: tuple[Pile, ...]
    stock: Pile
    """The next card to be drawn comes first."""
    waste: Pile
    foundations: tuple[int, ...]
    """How many cards are home, in the order of `SUITS`."""
    pass_: int
    passes: int
    draws: int

    @classmethod
    def dealt(cls, deck: Deck, *, draws: int, passes: int) -> "Vegas":
        cards = iter(deck)
        columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
        for row in range(COLUMNS):
            for column in columns[row:]:
                column.append(next(cards))
        down = tuple(tuple(column[:-1]) for column in columns)
        up = tuple((column[-1],) for column in columns)
        return cls(down, up, tuple(cards), (), (0, 0, 0, 0), 1, passes, draws)

    @property
    def score(self) -> int:
        return PAYOUT * sum(self.foundations) - STAKE

    @property
    def won(self) -> bool:
        return sum(self.foundations) == len(CARDS)

    @property
    def can_recycle(self) -> bool:
        return not self.stock and bool(self.waste) and self.pass_ < self.passes

    @property
    def stuck(self) -> bool:
        if self.stock or self.can_recycle or self.won:
            return False
        covers = frozenset(up[0] for down, up in zip(self.down, self.up, strict=True) if down)
        return not may_progress(self.up, covers, self.waste[-1:], self.foundations)

    @property
    def hidden(self) -> Pile:
        return sum(self.down, self.stock if self.pass_ == 1 else ())

    @property
    def legal(self) -> list[Move]:
        on_the_table, places = _tableau_moves(self.up, self.foundations)
        turn = ("d",) if self.stock else ("r",) if self.can_recycle else ()
        from_waste = places.get(self.waste[-1], ()) if self.waste else ()
        return [*turn, *on_the_table, *from_waste]

    def play(self, move: Move) -> "Vegas":
        if move == "d":
            return self.draw()
        if move == "r":
            return self.recycle()
        if move in STEPS:
            return self.carry(STEPS[move])
        raise IllegalMove("that is not a Vegas move; they look like d, r, w>t3, t1>f and t1>t5:2")

    def draw(self) -> "Vegas":
        if not self.stock:
            raise IllegalMove("the stock is empty")
        down, up, stock, waste, home, pass_, passes, draws = self
        return Vegas(down, up, stock[draws:], waste + stock[:draws], home, pass_, passes, draws)

    def recycle(self) -> "Vegas":
        if self.stock:
            raise IllegalMove("the stock still has cards")
        if not self.waste:
            raise IllegalMove("the waste is empty")
        if self.pass_ == self.passes:
            raise IllegalMove("no pass through the stock is left")
        return self._replace(stock=self.waste, waste=(), pass_=self.pass_ + 1)

    def carry(self, step: Step) -> "Vegas":
        source, target, cards = step
        run = self.lift(source, cards)
        self.check_fit(run[0], target)
        down, up, waste, home = list(self.down), list(self.up), self.waste, list(self.foundations)
        if source == WASTE:
            waste = waste[:-1]
        elif source >= FOUNDATION:
            home[source - FOUNDATION] -= 1
        elif cards < len(up[source]):
            up[source] = up[source][:-cards]
        else:
            down[source], up[source] = down[source][:-1], down[source][-1:]
        if target == FOUNDATION:
            home[SUIT[run[0]]] += 1
        else:
            up[target] += run
        return Vegas(tuple(down), tuple(up), self.stock, waste, tuple(home), *self[-3:])

    def lift(self, source: int, cards: int) -> Pile:
        if source == WASTE:
            if not self.waste:
                raise IllegalMove("the waste is empty")
            return self.waste[-1:]
        if source >= FOUNDATION:
            suit = source - FOUNDATION
            if not self.foundations[suit]:
                raise IllegalMove("that foundation is empty")
            return (CARDS[suit * 13 + self.foundations[suit] - 1],)
        if not self.up[source]:
            raise IllegalMove(f"column {source + 1} is empty")
        if cards > len(self.up[source]):
            raise IllegalMove(f"column {source + 1} does not have {cards} face-up cards")
        return self.up[source][-cards:]

    def check_fit(self, card: Card, target: int) -> None:
        if target == FOUNDATION:
            wanted = CARDS[SUIT[card] * 13 + self.foundations[SUIT[card]]]
            if card != wanted:
                raise IllegalMove(f"that foundation needs the {name_of(wanted)} next")
        elif not self.up[target]:
            if card not in TAKES[None]:
                raise IllegalMove("only a King can fill an empty column")
        elif card not in TAKES[top := self.up[target][-1]]:
            raise IllegalMove(
                f"the {name_of(card)} does not go on the {name_of(top)}: "
                "it must be one rank lower and the other colour"
            )

    def shown_since(self, before: "Vegas") -> Pile:
        if self.down != before.down:
            return next(a[-1:] for a, b in zip(before.down, self.down, strict=True) if a != b)
        return self.waste[len(before.waste) :] if self.pass_ == 1 else ()

    def view_json(self) -> str:
        down, up, stock, waste, (spades, hearts, diamonds, clubs), pass_, passes, _ = self
        return (
            f'{{"game":"vegas","columns":[{_columns_json(down, up)}],'
            f'"stock":{len(stock)},"waste":{pile_json(waste[-3:])},"waste_size":{len(waste)},'
            f'"foundations":{{"S":{spades},"H":{hearts},"D":{diamonds},"C":{clubs}}},'
            f'"pass":{pass_},"passes":{passes}}}'
        )

    def view(self) -> VegasView:
        columns = zip(self.down, self.up, strict=True)
        return VegasView.model_validate(
            {
                "columns": [{"down": len(down), "up": up} for down, up in columns],
                "stock": len(self.stock),
                "waste": self.waste[-3:],
                "waste_size": len(self.waste),
                "foundations": dict(zip(SUITS, self.foundations, strict=True)),
                "pass": self.pass_,
                "passes": self.passes,
            }
        )


@lru_cache(maxsize=TABLEAUS)
def _tableau_moves(
    up: tuple[Pile, ...], heights: tuple[int, ...]
) -> tuple[tuple[Move, ...], dict[Card, tuple[Move, ...]]]:
    """The moves that need no waste, and for each card those that it would have from the waste."""
    targets: dict[Card, tuple[int, ...]] = {}
    for column, pile in enumerate(up):
        for card in TAKES[pile[-1] if pile else None]:
            targets[card] = (*targets.get(card, ()), column)
    moves = []
    for suit, height in enumerate(heights):
        if height:
            top = CARDS[13 * suit + height - 1]
            moves += [MOVES[FOUNDATION + suit, column, 1] for column in targets.get(top, ())]
    for card in (CARDS[13 * suit + height] for suit, height in enumerate(heights) if height < 13):
        targets[card] = (*targets.get(card, ()), FOUNDATION)
    for source, pile in enumerate(up):
        for card in filter(targets.__contains__, pile):
            cards = len(pile) - pile.index(card)
            moves += [
                MOVES[source, t, cards] for t in targets[card] if t != FOUNDATION or cards == 1
            ]
    return tuple(moves), dict(zip(targets, map(_from_waste, targets.values()), strict=True))


@cache
def _from_waste(targets: tuple[int, ...]) -> tuple[Move, ...]:
    return tuple(MOVES[WASTE, target, 1] for target in targets)


@lru_cache(maxsize=TABLEAUS)
def _columns_json(down: tuple[Pile, ...], up: tuple[Pile, ...]) -> str:
    columns = zip(down, up, strict=True)
    return ",".join([f'{{"down":{len(hidden)},"up":{pile_json(run)}}}' for hidden, run in columns])
