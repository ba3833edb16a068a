"""Telling options apart by playing each out on the same samples."""

from collections.abc import Sequence
from math import sqrt
from operator import mul, sub

from samedeal_server.solver.engine.options import Option

FIRST_ROUND = 32
SURE = 2.0
"""Standard errors by which an option must trail before it is given no more samples."""
ALIKE = 128
"""Samples in which an option must score as a more promising one does, to be taken for the same."""


def mean_and_error(scores: Sequence[int]) -> tuple[float, float]:
    """The mean, and its standard error."""
    samples = len(scores)
    mean = sum(scores) / samples
    variance = sum(map(mul, scores, scores)) / samples - mean * mean
    return mean, sqrt(max(variance, 0) / max(samples - 1, 1))


def lead(scores: Sequence[int], others: Sequence[int]) -> tuple[float, float]:
    """By how much one option beats another, and the standard error of that."""
    return mean_and_error(list(map(sub, scores, others)))


def best_of(options: Sequence[Option], samples: int) -> Option:
    """Of options in order of promise. The samples double, and those that trail drop out."""
    tried: list[tuple[Option, list[int]]] = [(option, []) for option in options]
    best, played = options[0], 0
    while len(tried) > 1 and played < samples:
        more = min(played or FIRST_ROUND, samples - played)
        for option, scores in tried:
            scores += option.play_out(played, more)
        played += more
        best, leading = max(tried, key=lambda trial: sum(trial[1]))
        tried = [trial for trial in tried if trial[0] is best or _may_overtake(trial[1], leading)]
    return best


def _may_overtake(scores: list[int], leading: list[int]) -> bool:
    behind, error = lead(leading, scores)
    return behind <= SURE * error if error else not behind and len(scores) < ALIKE
