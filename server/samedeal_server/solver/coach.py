"""Telling a player's mistakes from their bad luck.

A move is a mistake if the engine, shown only what the player had seen, expects another to score
more: by enough to matter, and by more than its own noise.
"""

from collections.abc import Sequence
from itertools import islice
from math import inf
from random import Random
from statistics import fmean
from typing import NamedTuple

from samedeal_protocol.games import Move, Position, Seen, seen_of
from samedeal_protocol.games.seen import SeenVegas
from samedeal_protocol.games.vegas import PAYOUT
from samedeal_server.solver import engine
from samedeal_server.solver.lines import positions_along
from samedeal_server.solver.review import Played, standing

MATTERS = 0.5
"""Cards. A smaller loss is no mistake, however sure."""
SURE = 3.0
"""Standard errors. A game has a hundred moves, so two would accuse somebody in most games."""
RIVALS = 2
"""How many of a screening's best moves get a second look."""
MOST_JUDGED = 400
"""Moves of one game. Only one that goes round in circles has more."""


class Decision(NamedTuple):
    seq: int
    seen: Seen
    played: Move


class Fault(NamedTuple):
    better: Move
    loss: float
    error: float
    within_reach: float
    """The score that the better move expects."""


class Playthrough(NamedTuple):
    """A game as the coach is shown it. It has no place for a hidden card."""

    start: Seen
    decisions: list[Decision]
    unjudged_from: int | None
    """The first `seq` that is left out, if there were too many."""
    unfinished: Seen | None
    """The last position, unless the player won there or chose to stop."""


def playthrough_of(start: Position, moves: Sequence[Move], given: int = 0) -> Playthrough:
    """The first `given` moves were made for the player. Those taken back are left out."""
    game = standing(moves)
    positions = positions_along(start, [played.move for played in game])
    first = sum(played.seq <= given for played in game)
    if cashed_in := first < len(game) and moves[-1] == "finish":
        game.append(Played(len(moves), "finish"))
    # A choice that is met again, as when a card is moved to and fro, is judged once.
    choices: dict[tuple[Position, Move], int] = {}
    for position, (seq, move) in zip(positions[first:], game[first:], strict=False):
        choices.setdefault((position, move), seq)
    decisions = [
        Decision(seq, seen_of(position), move)
        for (position, move), seq in islice(choices.items(), MOST_JUDGED + 1)
    ]
    return Playthrough(
        start=seen_of(positions[first]),
        decisions=decisions[:MOST_JUDGED],
        unjudged_from=decisions[-1].seq if len(decisions) > MOST_JUDGED else None,
        unfinished=None if cashed_in or positions[-1].won else seen_of(positions[-1]),
    )


def fault_in(seen: Seen, played: Move, samples: int) -> Fault | None:
    """Every move is screened on a few samples, and the suspects on more.

    The verdict rests on `samples` fresh ones, since the best of several noisy scores is too high.
    """
    moves, used = list(dict.fromkeys([played, *seen.guess(Random(0)).legal, "finish"])), 0
    for share, kept in (samples // 16, RIVALS), (samples // 4, 1):
        ranked = engine.assess(seen, share, moves, used)
        place = [estimate.move for estimate in ranked].index(played)
        if ranked[place].loss + ranked[place].loss_error < _least(seen):
            return None
        moves = [*(estimate.move for estimate in ranked[: min(place, kept)]), played]
        used += 2 * share
    best, other = engine.assess(seen, samples, moves, used)
    least = _least(seen, other.loss_error)
    if best.move == played or other.loss < least:
        return None
    loss = min(other.loss, best.score - _within_reach(seen, played, samples, used))
    if loss < least:
        return None
    better = _to_the_point(seen, best.move, played, samples // 4)
    return Fault(better, loss, other.loss_error, best.score)


def charged_once(
    decisions: Sequence[Decision], faults: Sequence[Fault | None]
) -> list[tuple[Decision, Fault]]:
    """The mistakes of a game, in order, each less whatever a later one still had within reach.

    A chance that is put off is not lost yet. A card shown meanwhile may have made it a new chance.
    """
    found: list[tuple[Decision, Fault]] = []
    later: dict[int, float] = {}
    for decision, fault in reversed(list(zip(decisions, faults, strict=True))):
        if not fault:
            continue
        unseen = len(decision.seen.unseen)
        reach = later.get(unseen, -inf)
        later[unseen] = max(reach, fault.within_reach)
        loss = min(fault.loss, fault.within_reach - reach)
        if loss >= _least(decision.seen, fault.error):
            found.append((decision, fault._replace(loss=loss)))
    return found[::-1]


def _least(seen: Seen, error: float = 0) -> float:
    """The smallest loss that is a mistake."""
    return max(MATTERS * card_value(seen), SURE * error)


def _to_the_point(seen: Seen, best: Move, played: Move, samples: int) -> Move:
    """The expert's own move, if it does as well as the best.

    An idle move, such as a run crossing over, scores whatever can be done after it. So it ties
    with the move that matters, and would teach nothing.
    """
    own = engine.plan(seen, samples)[0]
    if own in (best, played):
        return best
    first, second = engine.assess(seen, samples, [own, best], samples)
    return own if first.move == own or second.loss <= second.loss_error else best


def _within_reach(seen: Seen, played: Move, samples: int, first: int) -> float:
    """The best score to expect after a move, on the same samples, unless it shows a new card.

    The rule of thumb may spoil what a move left open. The fault is then in a later move, if any.
    """
    before: Position = seen.guess(Random(0))
    if played == "finish" or (after := before.play(played)).shown_since(before):
        return -inf
    best, *_ = engine.assess(seen_of(after), samples // 4)
    return engine.assess(seen_of(after), samples, [best.move], first)[0].score


def prospect(seen: Seen, samples: int) -> float:
    """The final score to expect from here."""
    return fmean(engine.outcomes(seen, samples))


def card_value(seen: Seen) -> int:
    return PAYOUT if isinstance(seen, SeenVegas) else 1
