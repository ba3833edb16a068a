"""Finding deals that can be won."""

import time
from typing import NamedTuple

from samedeal_protocol.games import MODES, ModeName
from samedeal_protocol.shuffle import deck_of, new_seed
from samedeal_server.solver.lines import Line
from samedeal_server.solver.solve import find_win


class Proven(NamedTuple):
    seed: str
    line: Line


def try_deal(mode: ModeName, nodes: int) -> Proven | None:
    """Shuffle once. None unless that deal is won within the budget."""
    seed = new_seed()
    line = find_win(MODES[mode].deal(deck_of(seed)), nodes)
    return None if line is None else Proven(seed, line)


def find_deal(mode: ModeName, nodes: int) -> Proven:
    """Shuffle until a deal is won within the budget."""
    while (proven := try_deal(mode, nodes)) is None:
        pass
    return proven


def find_deals(mode: ModeName, nodes: int, most: int, seconds: float) -> list[Proven]:
    """Shuffle until there are enough or the time is up, which may leave none."""
    found: list[Proven] = []
    until = time.monotonic() + seconds
    while True:
        if proven := try_deal(mode, nodes):
            found.append(proven)
        if len(found) >= most or time.monotonic() >= until:
            return found
