"""Challenging back: who the two rivals are, and their running tally."""

from collections.abc import Mapping

from samedeal_server.challenges.rules.attempts import Run
from samedeal_server.challenges.rules.state import ChallengeState, Rivalry


def opponent_of(state: ChallengeState, reader: str, runs: Mapping[str, Run]) -> str | None:
    """Whom a reader measures themselves against. `runs` has theirs, and the best, in order."""
    if state.kind == "quick":
        return runs[reader].rival if reader in runs else None
    if reader != state.by:
        return state.by
    if state.rivalry:
        return state.rivalry.rival
    return next((id for id, run in runs.items() if id != reader and not run.house), None)


def tally_of(state: ChallengeState, one: str, other: str, runs: Mapping[str, Run]) -> Rivalry:
    """What a challenge by `one` that answers this would carry. It counts once both have played."""
    before = state.rivalry
    if not before or {one, other} != {state.by, before.rival}:
        before = Rivalry(rival=other, previous=state.code, wins={one: 0, other: 0}, draws=0)
    wins, draws = dict(before.wins), before.draws
    if one in runs and other in runs:
        if runs[one].merit == runs[other].merit:
            draws += 1
        else:
            wins[max(one, other, key=lambda id: runs[id].merit)] += 1
    return before.but(rival=other, previous=state.code, wins=wins, draws=draws)
