"""The expert."""

from samedeal_protocol.games import Game, Position, Seen, seen_of
from samedeal_server.solver.budgets import EXPERT
from samedeal_server.solver.engine.games import options
from samedeal_server.solver.engine.trials import best_of
from samedeal_server.solver.lines import Line


def plan(seen: Seen, samples: int = EXPERT) -> Line:
    """The moves to make before looking again: one or more, and only the last can show a card.

    Each plan is progress, so a player who makes all of its moves reaches the end of every game.
    With no samples, it is the rule of thumb's.
    """
    return best_of(options(seen), samples).spell()


def play(start: Position, samples: int = EXPERT) -> tuple[Line, Game]:
    """The expert's moves from a position to the end, and the game as they leave it."""
    game, moves = Game(start, "off"), []
    while game.status == "playing" and not game.position.won:
        for move in plan(seen_of(game.position), samples):
            game = game.play(move)
            moves.append(move)
    return tuple(moves), game
