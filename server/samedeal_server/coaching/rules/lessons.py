"""A game's lesson, from the engine's verdict on each move."""

from collections.abc import Sequence
from random import Random

from samedeal_protocol.events.ladder import CoachedGame
from samedeal_protocol.events.solving import Lesson, Mistake
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.solver.coach import Fault, Playthrough, charged_once

SHOWN = 3
FEWEST_CHARTED = 10
"""Moves. A game that is given up at once has had no time for a mistake."""


def lesson_of(
    playthrough: Playthrough,
    faults: Sequence[Fault | None],
    expected: float,
    left: float,
    score: int,
) -> Lesson:
    """`expected` is the prospect at the start, and `left` the one at the end."""
    found = charged_once(playthrough.decisions, faults)
    given_away = round(sum(fault.loss for _, fault in found), 1)
    expected, unplayed = round(expected, 1), round(max(left - score, 0), 1)
    return Lesson(
        judged=len(playthrough.decisions),
        expected=expected,
        given_away=given_away,
        unplayed=unplayed,
        luck=round(score - expected + given_away + unplayed, 1),
        faulted=[decision.seq for decision, _ in found],
        mistakes=[
            Mistake(
                seq=seq,
                played=played,
                better=fault.better,
                loss=round(fault.loss, 1),
                error=round(fault.error, 2),
                board=seen.guess(Random(0)).view(),
            )
            for (seq, seen, played), fault in sorted(found, key=lambda each: -each[1].loss)[:SHOWN]
        ],
        unjudged_from=playthrough.unjudged_from,
    )


def for_chart(race: RaceState, entrant: Entrant, lesson: Lesson) -> CoachedGame | None:
    """None for a game whose player may have known more than the coach is shown."""
    unaided = race.deal.source == "server" and entrant.result and not entrant.result.assisted
    if not unaided or entrant.strength or lesson.judged < FEWEST_CHARTED:
        return None
    return CoachedGame(
        race=race.code,
        mode=race.mode,
        ended_at=(race.ended_at or 0) + (race.lost or 0),
        mistakes=len(lesson.faulted),
        given_away=lesson.given_away,
    )
