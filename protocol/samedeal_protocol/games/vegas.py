"""Vegas: Klondike with a limit on passes, scored in pretend dollars."""

from typing import NamedTuple

from samedeal_protocol.cards import CARDS, SUITS, Card, Deck, Pile, name_of
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.games.position import Move
from samedeal_protocol.games.vegas_moves import COLUMNS, FOUNDATION, STEPS, WASTE, Step
from samedeal_protocol.games.vegas_progress import may_progress
from samedeal_protocol.games.vegas_tableau import SUIT, TAKES, Tableau
from samedeal_protocol.games.views import VegasView, pile_json

STAKE = 52
PAYOUT = 5


class Vegas(NamedTuple):
    tableau: Tableau
    stock: Pile
    """The next card to be drawn comes first."""
    waste: Pile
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
        return cls(Tableau(down, up, (0, 0, 0, 0)), tuple(cards), (), 1, passes, draws)

    def __repr__(self) -> str:
        """Stored hints are found by a hash of this text, so it must not change."""
        return (
            f"Vegas(down={self.down}, up={self.up}, stock={self.stock}, waste={self.waste}, "
            f"foundations={self.foundations}, pass_={self.pass_}, passes={self.passes}, "
            f"draws={self.draws})"
        )

    @property
    def down(self) -> tuple[Pile, ...]:
        return self.tableau.down

    @property
    def up(self) -> tuple[Pile, ...]:
        return self.tableau.up

    @property
    def foundations(self) -> tuple[int, ...]:
        return self.tableau.foundations

    @property
    def score(self) -> int:
        return PAYOUT * sum(self.tableau.foundations) - STAKE

    @property
    def won(self) -> bool:
        return sum(self.tableau.foundations) == len(CARDS)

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
        turn = ["d"] if self.stock else ["r"] if self.can_recycle else []
        return turn + self.tableau.moves(self.waste)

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
        tableau, stock, waste, pass_, passes, draws = self
        return Vegas(tableau, stock[draws:], waste + stock[:draws], pass_, passes, draws)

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
        tableau, stock, waste, pass_, passes, draws = self
        down, up, home = list(tableau.down), list(tableau.up), list(tableau.foundations)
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
        tableau.forget()
        after = Tableau(tuple(down), tuple(up), tuple(home))
        return Vegas(after, stock, waste, pass_, passes, draws)

    def lift(self, source: int, cards: int) -> Pile:
        up, home = self.tableau.up, self.tableau.foundations
        if source == WASTE:
            if not self.waste:
                raise IllegalMove("the waste is empty")
            return self.waste[-1:]
        if source >= FOUNDATION:
            suit = source - FOUNDATION
            if not home[suit]:
                raise IllegalMove("that foundation is empty")
            return (CARDS[suit * 13 + home[suit] - 1],)
        if not up[source]:
            raise IllegalMove(f"column {source + 1} is empty")
        if cards > len(up[source]):
            raise IllegalMove(f"column {source + 1} does not have {cards} face-up cards")
        return up[source][-cards:]

    def check_fit(self, card: Card, target: int) -> None:
        up, home = self.tableau.up, self.tableau.foundations
        if target == FOUNDATION:
            wanted = CARDS[SUIT[card] * 13 + home[SUIT[card]]]
            if card != wanted:
                raise IllegalMove(f"that foundation needs the {name_of(wanted)} next")
        elif not up[target]:
            if card not in TAKES[None]:
                raise IllegalMove("only a King can fill an empty column")
        elif card not in TAKES[top := up[target][-1]]:
            raise IllegalMove(
                f"the {name_of(card)} does not go on the {name_of(top)}: "
                "it must be one rank lower and the other colour"
            )

    def shown_since(self, before: "Vegas") -> Pile:
        was, now = before.tableau.down, self.tableau.down
        if was is not now and was != now:
            return next(a[-1:] for a, b in zip(was, now, strict=True) if a != b)
        return self.waste[len(before.waste) :] if self.pass_ == 1 else ()

    def view_json(self) -> str:
        tableau, stock, waste, pass_, passes, _ = self
        spades, hearts, diamonds, clubs = tableau.foundations
        return (
            f'{{"game":"vegas","columns":[{tableau.columns_json()}],'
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
