"""The life of a race: lobby, countdown, running, over. A lobby can also be cancelled."""

from typing import NamedTuple

from samedeal_protocol.allowances import OFFLINE_PATIENCE
from samedeal_protocol.events.races import Ending, Phase
from samedeal_server.races.rules.state import RaceState
from samedeal_server.values import milliseconds

COURSE: tuple[Phase, ...] = ("lobby", "countdown", "running", "over")
LAST_ORDERS = 250
"""Milliseconds that a race which is cut short still runs, so that no move can race its close."""


class Activity(NamedTuple):
    """What the moves so far mean for the clock."""

    last_move_at: int | None = None
    all_stopped: bool = False


def begin_countdown(race: RaceState, now: int) -> RaceState:
    starts_at = now + milliseconds(race.settings.countdown)
    limit = race.settings.time_limit
    closes_at = None if limit is None else starts_at + milliseconds(limit)
    return race.but(phase="countdown", starts_at=starts_at, closes_at=closes_at)


def cut_short(race: RaceState, now: int) -> RaceState:
    """End a race that has left the lobby at the present scores."""
    if race.starts_at is None or race.ended:
        return race
    if race.closes_at is not None and race.closes_at <= now + LAST_ORDERS:
        return race
    return race.but(starts_at=min(race.starts_at, now), closes_at=now + LAST_ORDERS, stopped=True)


def lose_line(race: RaceState, player: str) -> RaceState:
    if race.phase != "running" or player in race.offline:
        return race
    return race.but(offline=(*race.offline, player))


def regain_line(race: RaceState, player: str, last_move_at: int, now: int) -> RaceState:
    """They have the usual idle limit in which to move, within the time that they were promised."""
    if race.phase != "running" or player not in race.offline:
        return race
    grace_until = min(now + milliseconds(race.settings.idle_limit), idle_at(race, last_move_at))
    return race.but(
        offline=tuple(id for id in race.offline if id != player), grace_until=grace_until
    )


def idle_span(race: RaceState) -> int:
    return milliseconds(race.settings.idle_limit) * (OFFLINE_PATIENCE if race.offline else 1)


def idle_at(race: RaceState, last_move_at: int | None) -> int:
    return max((last_move_at or race.starts_at or 0) + idle_span(race), race.grace_until)


def deadline(race: RaceState, activity: Activity, lobby_life: int) -> int | None:
    """When the clock alone will next move the race on."""
    match race.phase:
        case "lobby":
            return race.touched_at + lobby_life
        case "countdown":
            return race.starts_at
        case "running":
            return _end(race, activity)[0]
    return None


def advance(race: RaceState, activity: Activity, now: int, lobby_life: int) -> RaceState:
    """The race after every step that is due by now. One that comes out over is not yet ranked."""
    while (due := deadline(race, activity, lobby_life)) is not None and due <= now:
        match race.phase:
            case "lobby":
                race = race.but(phase="cancelled")
            case "countdown":
                race = race.but(phase="running")
            case "running":
                race = race.but(phase="over", ended_at=due, ending=_end(race, activity)[1])
    return race


def skipped(before: Phase, after: Phase) -> tuple[Phase, ...]:
    """The phases that lie between two, each of which is still announced."""
    if "cancelled" in (before, after):
        return ()
    return COURSE[COURSE.index(before) + 1 : COURSE.index(after)]


def _end(race: RaceState, activity: Activity) -> tuple[int, Ending]:
    if activity.all_stopped:
        return max(activity.last_move_at or 0, race.starts_at or 0), "all_stopped"
    idle = idle_at(race, activity.last_move_at)
    if race.closes_at is not None and race.closes_at <= idle:
        return race.closes_at, "time_limit"
    return idle, "idle_limit"
