"""Who meets whom in an arena: neighbours in the standings, the longest waiting first."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.formats.format import Pairing
from samedeal_server.tournaments.rules.standings import order_of
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import milliseconds

REMATCH_WAIT = 3000
"""Milliseconds for which two who have just met wait for somebody else to come free."""


class FreePlayer(NamedTuple):
    ready_at: int
    number: int
    last: int | None
    """Their last opponent."""

    def just_met(self, other: "FreePlayer") -> bool:
        return self.last == other.number or other.last == self.number


def next_pairing(state: TournamentState) -> int | None:
    """When `pairs` will first give something, if nothing else happens."""
    free = _free(state)
    # Among any three, two have not just met.
    times = [b.ready_at for a, b in combinations(free[:3], 2) if not a.just_met(b)]
    if times or len(free) != 2:
        return min(times, default=None)
    return free[1].ready_at + (REMATCH_WAIT if len(state.active) > 2 else 0)


def pairs(state: TournamentState, now: int) -> Pairing:
    if (due := next_pairing(state)) is None or now < due:
        return []
    free = _free(state)
    if len(free) == 2:
        return [(free[0].number, free[1].number)]
    cards = FORMATS[state.format].scorecards(state)
    place = {number: index for index, number in enumerate(order_of(state))}

    def gap(one: FreePlayer, other: FreePlayer) -> float:
        """In points, and then in places."""
        a, b = one.number, other.number
        return abs(cards[a].points - cards[b].points) + abs(place[a] - place[b]) / len(place)

    waiting = [player for player in free if player.ready_at <= now]
    ladder, made = sorted(waiting, key=lambda player: place[player.number]), []
    for player in waiting:
        if player not in ladder:
            continue
        at = ladder.index(player)
        near = [
            o for o in ladder[max(at - 3, 0) : at + 4] if o != player and not o.just_met(player)
        ]
        if near:
            other = min(near, key=partial(gap, player))
            made.append((player, other))
            ladder.remove(player)
            ladder.remove(other)
    if len(ladder) >= 2:
        made = _with_last_two(made, ladder[0], ladder[1], gap)
    return [(one.number, other.number) for one, other in made]


def _with_last_two(
    made: list[tuple[FreePlayer, FreePlayer]],
    a: FreePlayer,
    b: FreePlayer,
    gap: Callable[[FreePlayer, FreePlayer], float],
) -> list[tuple[FreePlayer, FreePlayer]]:
    """Two who are left over have just met, so they change partners with the nearest pair."""
    swaps = [
        (pair, (a, one), (b, other))
        for pair in made
        for one, other in (pair, pair[::-1])
        if not (a.just_met(one) or b.just_met(other))
    ]
    if not swaps:
        return made
    undone, *new = min(swaps, key=lambda swap: sum(gap(*pair) for pair in swap[1:]))
    return [*(pair for pair in made if pair != undone), *new]


def _free(state: TournamentState) -> list[FreePlayer]:
    """The longest waiting first."""
    newest = {number: match for match in state.present for number in match.seats}
    free = []
    for number in state.active:
        if (match := newest.get(number)) is None:
            free.append(FreePlayer(0, number, None))
        elif match.ended_at is not None:
            ready_at = match.ended_at + milliseconds(state.pause)
            free.append(FreePlayer(ready_at, number, sum(match.seats) - number))
    return sorted(free, key=lambda player: player[:2])
