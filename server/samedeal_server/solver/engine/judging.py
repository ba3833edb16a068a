"""What a position, and each move in it, can be expected to score."""

from random import Random
from typing import NamedTuple

from samedeal_protocol.games import Move, Seen, seen_of
from samedeal_server.solver.engine.games import options, options_after
from samedeal_server.solver.engine.options import ending
from samedeal_server.solver.engine.trials import best_of, lead, mean_and_error

GUESSES = 8
"""At the fogged cards of a position. They share its samples."""


class Estimate(NamedTuple):
    move: Move
    score: float
    """The final score to expect, if the rule of thumb plays the rest."""
    error: float
    """The standard error of `score`."""
    loss: float
    """How far `score` is below the best move's."""
    loss_error: float
    """Far smaller than `error`, since both moves met the same samples."""


def assess(
    seen: Seen, samples: int, moves: list[Move] | None = None, first: int = 0
) -> list[Estimate]:
    """Every legal move and `finish`, or only `moves`, the best first.

    The best of many noisy scores is too high. To check a verdict, ask again about those two moves
    with another `first`, which is the number of the first sample.
    """
    position = seen.guess(Random(0))
    scores = {}
    for move in moves or [*position.legal, "finish"]:
        ways = [ending(position.score)] if move == "finish" else options_after(seen, move)
        # The samples that choose a way to go on are not the ones that judge it.
        scores[move] = best_of(ways, samples).play_out(samples + first, samples)
    ranked = sorted(scores, key=lambda move: -sum(scores[move]))
    best = scores[ranked[0]]
    return [Estimate(m, *mean_and_error(scores[m]), *lead(best, scores[m])) for m in ranked]


def outcomes(seen: Seen, samples: int) -> list[int]:
    """The final score in each of so many samples, by the rule of thumb. Cards may be fogged."""
    random, scores = Random(0), list[int]()
    for guesses_left in range(GUESSES, 0, -1):
        whole = seen_of(seen.guess(random))
        share = samples - len(scores) if whole == seen else (samples - len(scores)) // guesses_left
        scores += options(whole)[0].play_out(len(scores), share)
        if len(scores) == samples:
            break
    return scores
