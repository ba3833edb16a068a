"""The time that a player did not spend playing: waiting for cards, or away from the table."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from samedeal_protocol.allowances import LONGEST_PAUSE
from samedeal_server.races.rules.journal import JournalLine

LEAST_DELAY, MOST_DELAY = 25, 300
"""Milliseconds. Less is noise, and the most bounds what feigning a slow line can gain."""


def delay_of(round_trip: int) -> int:
    return 0 if round_trip < LEAST_DELAY else min(round_trip, MOST_DELAY)


def waited(moves: Sequence[JournalLine]) -> int:
    """How long, up to the last of these moves, new cards were on their way to the player.

    That is a round trip after the deal, after each draw and after each move that uncovers a card.
    Waits that overlap count once, and one whose move was undone not at all.
    """
    if not moves:
        return 0
    standing = [(0, moves[0].delay)]
    for line, following in pairwise(moves):
        if line.move != "undo":
            standing.append((line.time, following.delay if line.shown or line.move == "d" else 0))
        else:
            standing.pop()
    total = until = 0
    for began, delay in standing:
        ended = min(began + delay, moves[-1].time)
        total += max(0, ended - max(began, until))
        until = max(until, ended)
    return total


def away(moves: Iterable[JournalLine]) -> int:
    times = pairwise([0, *(line.time for line in moves)])
    return sum(max(0, later - earlier - LONGEST_PAUSE) for earlier, later in times)
