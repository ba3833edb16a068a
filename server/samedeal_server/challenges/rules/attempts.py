"""An attempt is a race of one seat. What it came to is kept with its challenge, as a run."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from samedeal_protocol.events.players import Player
from samedeal_protocol.events.races import Unlisted
from samedeal_protocol.settings import Choices
from samedeal_server.challenges.rules.state import ChallengeState
from samedeal_server.races.rules.phases import begin_countdown
from samedeal_server.races.rules.replay import points_of
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.values import Moment, Stored

ScoreLine: TypeAlias = Sequence[tuple[int, int]]

MOST_POINTS = 64
"""A game without undo has at most 53. This bounds a ghost whose player undid a great deal."""
SLOWEST = 10**10 - 1
SCORES = 1000
"""Every score is nearer to zero than this."""


class Run(Stored):
    race: str
    score: int
    time: int
    won: bool
    moved: bool
    assisted: bool
    house: str | None = None
    """The name of a house bot, which has no account."""
    rival: str | None = None
    unlisted: Unlisted | None = None
    """Why it has no place in the standings."""

    @property
    def merit(self) -> int:
        """Higher for whatever a race ranks higher, and small enough for a double to hold."""
        return ((self.moved * 2 * SCORES + self.score + SCORES) * 2 + self.won) * (SLOWEST + 1) + (
            SLOWEST - min(self.time, SLOWEST)
        )


class Finish(NamedTuple):
    player: str
    run: Run
    curve: ScoreLine


def attempt_at(state: ChallengeState, code: str, player: Player, moment: Moment) -> RaceState:
    race = RaceState(
        code=code,
        mode=state.mode,
        settings=state.settings,
        deal=state.deal,
        entrants=(Entrant.of(player, ready=True),),
        host=player.id,
        touched_at=moment.now,
        kind="daily" if state.day else "challenge",
        day=state.day,
        challenge=state.code,
        recorded=state.kind == "quick",
        # An outage holds race time back, so it can only make this later than it need be.
        secret_until=state.secret_until(moment),
    )
    return begin_countdown(race, moment.now)


def practice_at(state: ChallengeState, code: str, player: Player, now: int) -> RaceState:
    race = RaceState(
        code=code,
        mode=state.mode,
        settings=Choices(deal=state.settings.deal).settings(state.mode, 1),
        deal=state.deal.but(source="replay"),
        entrants=(Entrant.of(player, ready=True),),
        host=player.id,
        touched_at=now,
        challenge=state.code,
    )
    return begin_countdown(race, now)


def finishes_of(table: Table) -> list[Finish]:
    """Every game of a race that is over."""
    race = table.race
    return [
        Finish(
            entrant.id,
            Run(
                race=race.code,
                house=entrant.name if entrant.strength else None,
                rival=race.rival,
                unlisted="struck" if result.struck else None,
                **result.model_dump(include={"score", "time", "won", "moved", "assisted"}),
            ),
            thinned(points_of(seat)),
        )
        for entrant, seat in zip(race.entrants, table.seats, strict=True)
        if (result := entrant.result)
    ]


def thinned(curve: ScoreLine) -> ScoreLine:
    """At most `MOST_POINTS`, with the first and the last."""
    if len(curve) <= MOST_POINTS:
        return curve
    return [curve[index] for index in spread(len(curve), MOST_POINTS)]


def spread(total: int, count: int) -> list[int]:
    """So many indexes below `total`, evenly from the first to the last."""
    return sorted({step * (total - 1) // (count - 1) for step in range(count)}) if total else []
