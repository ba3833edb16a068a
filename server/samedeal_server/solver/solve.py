"""The one way in to the solver."""

from collections.abc import Callable
from typing import Any

from samedeal_protocol.games import Position
from samedeal_protocol.games.aces_up import AcesUp
from samedeal_protocol.games.vegas import Vegas
from samedeal_server.solver import aces_up, vegas
from samedeal_server.solver.lines import Finding, Line, Verdict, checked, straightened

SOLVERS: dict[type, Callable[[Any, int], Finding]] = {AcesUp: aces_up.search, Vegas: vegas.search}


def solve(position: Position, nodes: int) -> Verdict:
    """Search about so many positions at most. The same question always gets the same answer."""
    return _verdict(position, SOLVERS[type(position)](position, nodes))


def find_win(position: Position, nodes: int) -> Line | None:
    """As `solve`, but no time goes on a line that does not win."""
    finding = SOLVERS[type(position)](position, nodes)
    return _verdict(position, finding).line if finding.winnable else None


def _verdict(position: Position, finding: Finding) -> Verdict:
    line = straightened(position, finding.spell())
    return checked(position, Verdict(finding.winnable, finding.best, line, finding.nodes))
