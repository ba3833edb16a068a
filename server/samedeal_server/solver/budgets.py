"""How many positions each use of the solver may search, and how many samples the engine takes."""

from samedeal_server.solver.kernel import search

COMPILED = search.COMPILED

_SLOWER = 1 if COMPILED else 50
"""Without the compiled search, the same waits buy fewer positions."""

QUICK = 20_000 if COMPILED else 2_000
"""One try at a deal that somebody is waiting for, or that a tournament has ordered."""
STOCK = 1_000_000 // _SLOWER
"""One try at a deal for the pool."""
FORECAST = 128 if COMPILED else 16
"""The engine's samples of one board of a forecast. A hint may wait for that many."""
HINT = 1_000_000 // _SLOWER
REVIEW = 1_000_000 // _SLOWER
"""One position of an analysis. A hint may wait for one search of this size, or of `STOCK`."""
SOLVE = 30_000_000 // _SLOWER
FORESIGHT = 20_000 if COMPILED else 2_000
"""Looking for the same score after the move which a player passed over."""
FORESIGHT_SAMPLES = 128 if COMPILED else 32
"""The engine's samples for each of those two moves."""

EXPERT = 1024 if COMPILED else 0
"""The engine's samples for each of the expert's choices. Without any it plays by rule of thumb."""
COACH = 2048 if COMPILED else 64
"""The engine's samples behind the verdict that a move was a mistake."""


def expert_among(positions: int) -> int:
    """The samples for each of so many choices in one job. A few would be worse than none."""
    samples = min(EXPERT, 4 * EXPERT // positions)
    return samples if samples >= EXPERT // 4 else 0
