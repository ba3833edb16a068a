"""The engine: a player that is given only what a person has seen.

Everything here takes a `Seen`, which has no place for a hidden card, and gives the same answer to
the same question. A call holds the GIL for as long as its samples take, so a node makes it in a
worker. `budgets.py` says how many samples each use may take.

- `plan` gives the expert's next moves, and `play` its whole game.
- `assess` gives each legal move's expected final score, and how sure that is.
- `outcomes` gives final scores that the position may lead to.
"""

from samedeal_server.solver.engine.judging import Estimate, assess, outcomes
from samedeal_server.solver.engine.playing import plan, play

__all__ = ["Estimate", "assess", "outcomes", "plan", "play"]
