"""What a player knows of a position: the table, and all that they have been shown on the way.

No field here is for a card that has not been shown. One that was shown, but not to this viewer, is
`FOGGED`.
"""

from collections.abc import Iterable, Iterator, Set
from random import Random
from typing import NamedTuple, TypeAlias

from samedeal_protocol.cards import CARDS, FOGGED, RANK, SUITS, Card, Pile
from samedeal_protocol.games.aces_up import AcesUp
from samedeal_protocol.games.modes import MODES, ModeName
from samedeal_protocol.games.position import Position
from samedeal_protocol.games.vegas import Vegas
from samedeal_protocol.games.vegas_tableau import TAKES, Tableau
from samedeal_protocol.games.views import AcesUpView, AnyView, VegasView, fog

GUESSES = 20
"""Tries at fogged runs that keep the rules, before any cards will do."""


class SeenAcesUp(NamedTuple):
    columns: tuple[Pile, ...]
    stock: int
    discarded: frozenset[Card]
    strict: bool

    @property
    def unseen(self) -> Pile:
        return _all_but(self.discarded, *self.columns)

    def then(self, view: AnyView) -> "SeenAcesUp":
        """What is known once this board has been seen too."""
        if not isinstance(view, AcesUpView):
            raise TypeError("that is not an Aces Up board")
        # When a deal is taken back, the cards that leave the table go to the stock.
        left = self.columns if view.stock <= self.stock else ()
        discarded = self.discarded.union(*left).difference(*view.columns, [FOGGED])
        if len(discarded) + view.stock + sum(map(len, view.columns)) > len(CARDS):
            discarded = frozenset()
        return SeenAcesUp(view.columns, view.stock, discarded, self.strict)

    def fogged(self, clear: Set[Card]) -> "SeenAcesUp":
        """As someone knows it who has been shown only these cards."""
        columns = tuple(fog(column, clear) for column in self.columns)
        return self._replace(columns=columns, discarded=self.discarded.intersection(clear))

    def guess(self, random: Random) -> AcesUp:
        """One position that agrees with all that is known."""
        cards = _shuffled(self.unseen, random)
        places = self.stock + sum(column.count(FOGGED) for column in self.columns)
        # Those left over were discarded out of sight, which no Ace is.
        in_play = iter(_shuffled(sorted(cards, key=lambda c: RANK[c] != 1)[:places], random))
        columns = tuple(_filled(column, in_play) for column in self.columns)
        return AcesUp(columns, tuple(in_play), self.strict)


class SeenVegas(NamedTuple):
    down: tuple[int, ...]
    up: tuple[Pile, ...]
    foundations: tuple[int, ...]
    waste: Pile
    stock: int
    returning: Pile
    """The stock, as the waste of the pass before showed it. Empty on the first pass."""
    pass_: int
    passes: int
    draws: int

    @property
    def talon(self) -> Pile:
        """The waste and then the stock, in the order in which they are drawn."""
        return self.waste + (self.returning or (FOGGED,) * self.stock)

    @property
    def home(self) -> Pile:
        return tuple(c for c in CARDS if RANK[c] <= self.foundations[SUITS.index(c[1])])

    @property
    def unseen(self) -> Pile:
        return _all_but(self.home, self.talon, *self.up)

    def then(self, view: AnyView) -> "SeenVegas":
        """What is known once this board has been seen too."""
        if not isinstance(view, VegasView):
            raise TypeError("that is not a Vegas board")
        now = self._replace(
            down=tuple(column.down for column in view.columns),
            up=tuple(column.up for column in view.columns),
            foundations=tuple(view.foundations[suit] for suit in SUITS),
            stock=view.stock,
            pass_=view.pass_,
        )
        played = set(now.home).union(*now.up) - {FOGGED}
        talon = _with_waste([card for card in self.talon if card not in played], view)
        returning = talon[view.waste_size :] if view.pass_ > 1 else ()
        return now._replace(waste=talon[: view.waste_size], returning=returning)

    def fogged(self, clear: Set[Card]) -> "SeenVegas":
        """As someone knows it who has been shown only these cards, and the foundations."""
        return self._replace(
            up=tuple(fog(run, clear) for run in self.up),
            waste=fog(self.waste, clear),
            returning=fog(self.returning, clear),
        )

    def guess(self, random: Random) -> Vegas:
        """One position that agrees with all that is known."""
        for tries_left in reversed(range(GUESSES)):
            cards = _shuffled(self.unseen, random)
            up = _runs(self.up, cards)
            if not tries_left or not any(FOGGED in run for run in up):
                break
        rest = iter(cards)
        up = [_filled(run, rest) for run in up]
        down = tuple(_filled((FOGGED,) * count, rest) for count in self.down)
        talon, drawn = _filled(self.talon, rest), len(self.waste)
        tableau = Tableau(down, tuple(up), self.foundations)
        return Vegas(tableau, talon[drawn:], talon[:drawn], self.pass_, self.passes, self.draws)


Seen: TypeAlias = SeenAcesUp | SeenVegas


def seen_of(position: Position) -> Seen:
    """What a player who forgets nothing knows on reaching this position without an undo."""
    match position:
        case AcesUp(columns, stock, strict):
            return SeenAcesUp(columns, len(stock), frozenset(_all_but(stock, *columns)), strict)
        case Vegas(tableau, stock, waste, pass_, passes, draws):
            down, returning = tuple(map(len, tableau.down)), stock if pass_ > 1 else ()
            table = down, tableau.up, tableau.foundations
            return SeenVegas(*table, waste, len(stock), returning, pass_, passes, draws)
    raise TypeError("that is not a position of any game")


def nothing_seen(mode: ModeName) -> Seen:
    """Where a bot's memory starts, for `then` to add each of its boards to."""
    return seen_of(MODES[mode].deal(CARDS)).fogged(frozenset())


def _all_but(*piles: Iterable[Card]) -> Pile:
    known = set[Card]().union(*piles)
    return tuple(card for card in CARDS if card not in known)


def _shuffled(cards: Iterable[Card], random: Random) -> list[Card]:
    shuffled = list(cards)
    random.shuffle(shuffled)
    return shuffled


def _filled(pile: Pile, cards: Iterator[Card]) -> Pile:
    return tuple(next(cards) if card == FOGGED else card for card in pile)


def _with_waste(talon: list[Card], view: VegasView) -> Pile:
    """The remembered talon with the cards now showing. One that they contradict is forgotten."""
    size, showing = (
        view.waste_size + view.stock,
        slice(max(view.waste_size - 3, 0), view.waste_size),
    )
    if len(talon) == size - 1 and view.waste:
        # An undo has put a card back.
        talon.insert(view.waste_size - 1, FOGGED)
    pairs = zip(talon[showing], view.waste, strict=False)
    if len(talon) != size or any(
        was != card and (was != FOGGED or card in talon) for was, card in pairs
    ):
        talon = [FOGGED] * size
    talon[showing] = view.waste
    return tuple(talon)


def _runs(up: tuple[Pile, ...], cards: list[Card]) -> list[Pile]:
    """The runs, with cards that fit taken from `cards` for the fogged ones, where there are any."""
    runs = list(up)
    for column in sorted(range(len(up)), key=lambda c: (set(up[c]) == {FOGGED}, -len(up[c]))):
        if FOGGED in up[column] and (run := next(_fitting(up[column], cards), None)):
            runs[column] = run
            cards[:] = [card for card in cards if card not in run]
    return runs


def _fitting(run: Pile, cards: list[Card], beneath: Card | None = None) -> Iterator[Pile]:
    if not run:
        yield ()
        return
    for card in cards if run[0] == FOGGED else run[:1]:
        if beneath is None or card in TAKES[beneath]:
            yield from ((card, *rest) for rest in _fitting(run[1:], cards, card))
