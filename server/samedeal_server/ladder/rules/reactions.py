"""Whether a game was played faster than a person can see a card and react to it.

Only the time from a new card to the first move that uses it is judged. Turning the stock uses no
card, and Auto-finish and moves that were made offline use only cards that had long been seen.
"""

from collections.abc import Iterator
from typing import Any

from samedeal_protocol.cards import CARDS, Card
from samedeal_protocol.games import Game
from samedeal_server.races.rules.seat import Seat

QUICKEST = 150
"""Milliseconds. Meant to be well under what a person needs to see a card, choose and tap."""
FEWEST = 6
"""So many reactions must be quicker, and two in three of them all, since a blind tap can be."""
JUDGED = 400
"""Moves from the start."""
USE_NO_CARD = ("d", "undo", "finish")


def too_fast(seat: Seat) -> bool:
    if _possibly_quick(seat) < FEWEST:
        return False
    times = reactions(seat)
    quick = sum(time < QUICKEST for time in times)
    return quick >= FEWEST and 3 * quick >= 2 * len(times)


def reactions(seat: Seat) -> list[int]:
    game, times = seat.opening, list[int]()
    seen = set(CARDS).difference(game.position.hidden)
    unused: list[tuple[int, set[Card]]] = []
    for line in seat.moves[:JUDGED]:
        before, game = game, game.play(line.move)
        if unused and line.move not in USE_NO_CARD:
            moved = _moved(before, game)
            times += (line.time - at for at, cards in unused if cards & moved)
            unused = [(at, cards) for at, cards in unused if not cards & moved]
        if line.move == "d":
            # A card that was passed over, and is used on a later turn, is no longer new.
            unused = []
        if new := set(line.shown) - seen:
            seen |= new
            unused.append((line.time, new))
    return times


def _possibly_quick(seat: Seat) -> int:
    """At most how many reactions were quick, which is known without playing the game again."""
    count, shown_at = 0, list[int]()
    for line in seat.moves[:JUDGED]:
        if line.move not in USE_NO_CARD:
            count, shown_at = count + sum(line.time - at < QUICKEST for at in shown_at), []
        if line.shown:
            shown_at.append(line.time)
    return count


def _moved(before: Game, after: Game) -> set[Card]:
    now = dict(_places(after.position.view().model_dump()))
    return {c for c, pile in _places(before.position.view().model_dump()) if now.get(c) != pile}


def _places(part: Any, path: tuple[object, ...] = ()) -> Iterator[tuple[Card, tuple[object, ...]]]:
    """Each card that a view of any game shows, with the way to its pile."""
    for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
        if isinstance(inner, dict | tuple | list):
            yield from _places(inner, (*path, key))
        elif inner in CARDS:
            yield inner, path
