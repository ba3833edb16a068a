"""Finding deals that the expert wins. Its game can take a second, so it is played in parts."""

import time
from typing import NamedTuple

from samedeal_protocol.games import MODES, Game, ModeName, seen_of
from samedeal_protocol.shuffle import deck_of, new_seed
from samedeal_server.solver import engine
from samedeal_server.solver.lines import Line, positions_along


class Candidate(NamedTuple):
    seed: str
    line: Line = ()
    """The expert's moves so far."""
    won: bool = False


def is_promising(mode: ModeName, seed: str) -> bool:
    """Whether the rule of thumb wins it, which is far quicker to tell."""
    return engine.play(MODES[mode].deal(deck_of(seed)), 0)[1].status == "won"


def search(mode: ModeName, candidate: Candidate | None, seconds: float) -> Candidate | None:
    """Play on with a candidate, or shuffle for one. None if it is lost, or none was found."""
    until = time.monotonic() + seconds
    while candidate is None:
        if is_promising(mode, seed := new_seed()):
            candidate = Candidate(seed)
        elif time.monotonic() >= until:
            return None
    seed, line, _ = candidate
    game = Game(positions_along(MODES[mode].deal(deck_of(seed)), line)[-1], "off")
    while game.status == "playing":
        for move in engine.plan(seen_of(game.position)):
            game, line = game.play(move), (*line, move)
        if time.monotonic() >= until:
            break
    return None if game.status == "finished" else Candidate(seed, line, game.status == "won")
