"""Whether a Vegas game with no draw left can still get anywhere, from its face-up cards alone.

A run on one red 9 can cross to the other whenever that is bare, so it does not matter which of the
two it is on. All such arrangements are searched as one layout, in which cards are only counted.
"""

from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from samedeal_protocol.cards import CARDS, RANK, RED, SUITS, Card, Pile
from samedeal_protocol.games.vegas_moves import COLUMNS

BUDGET = 1000
"""Layouts searched before the player is given the benefit of the doubt."""
KING = 13


def _ranked(card: Card, above: int, *, same_colour: bool) -> frozenset[Card]:
    alike = (other for other in CARDS if ((other in RED) == (card in RED)) == same_colour)
    return frozenset(other for other in alike if RANK[other] == RANK[card] + above)


PAIR = {card: _ranked(card, 0, same_colour=True) for card in CARDS}
HOLDERS = {card: _ranked(card, 1, same_colour=False) for card in CARDS}
RIDERS = {card: _ranked(card, -1, same_colour=False) for card in CARDS}


class Layout(NamedTuple):
    home: tuple[int, ...]
    bases: frozenset[Card]
    """The first face-up card of each column."""
    built: frozenset[Card]
    """The other face-up cards of the columns."""

    def has_room_for(self, card: Card) -> bool:
        if RANK[card] == KING:
            return len(self.bases) < COLUMNS
        return self._count(HOLDERS[card]) > len(PAIR[card] & self.built)

    def can_bare(self, card: Card) -> bool:
        return self._count(PAIR[card]) > len(RIDERS[card] & self.built)

    def is_wanted_home(self, card: Card) -> bool:
        return RANK[card] == self.home[SUITS.index(card[1])] + 1

    def successors(self) -> Iterator["Layout"]:
        home, bases, built = self
        for card in bases:
            if RANK[card] != KING and self.has_room_for(card):
                yield Layout(home, bases - {card}, built | {card})
        for suit, height in enumerate(home):
            before, after, cards = home[:suit], home[suit + 1 :], CARDS[13 * suit : 13 * suit + 13]
            for card in cards[height : height + 1]:
                if (card in bases or card in built) and self.can_bare(card):
                    yield Layout((*before, height + 1, *after), bases - {card}, built - {card})
            if height and self.has_room_for(card := cards[height - 1]):
                lower = (*before, height - 1, *after)
                if height == KING:
                    yield Layout(lower, bases | {card}, built)
                else:
                    yield Layout(lower, bases, built | {card})

    def _count(self, cards: Set[Card]) -> int:
        return len(cards & self.bases) + len(cards & self.built)


@lru_cache(maxsize=4096)
def may_progress(
    up: tuple[Pile, ...], covers: frozenset[Card], waste_top: Pile, home: tuple[int, ...]
) -> bool:
    """Whether some run of moves lifts one of `covers`, which lie on face-down cards, plays the
    waste's top if there is one, or brings more cards home than there are now.
    """
    bases = frozenset(run[0] for run in up if run)
    start = Layout(home, bases, frozenset(card for run in up for card in run[1:]))
    reached, ahead = {start}, [start]
    for layout in ahead:
        if (
            sum(layout.home) > sum(home)
            or not covers <= layout.bases
            or any(map(layout.has_room_for, (*covers, *waste_top)))
            or any(map(layout.is_wanted_home, waste_top))
            or len(reached) > BUDGET
        ):
            return True
        fresh = set(layout.successors()) - reached
        reached |= fresh
        ahead += fresh
    return False
