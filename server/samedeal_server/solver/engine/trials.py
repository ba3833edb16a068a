"""Telling options apart by playing each out on the same samples."""

from collections.abc import Sequence
from math import sqrt
from operator import mul, sub

from samedeal_server.solver.engine.options import Option

FIRST_ROUND = 32
SURE = 2.0
"""Standard errors by which an option must trail before it is given no more samples."""
OVERRULING = 1.0
"""Standard errors by which an option must lead, to be taken before a more promising one."""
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
    played = 0
    while len(tried) > 1 and played < samples:
        more = min(played or FIRST_ROUND, samples - played)
        for option, scores in tried:
            scores += option.worths(played, more)
        played += more
        leading = max((scores for _, scores in tried), key=sum)
        tried = [each for each in tried if each[1] is leading or _may_overtake(each[1], leading)]
    if not played:
        return options[0]
    return max(tried, key=lambda each: _sure_lead(each[1], tried[0][1]))[0]


def _sure_lead(scores: list[int], others: list[int]) -> float:
    ahead, error = lead(scores, others)
    return ahead - OVERRULING * error


def _may_overtake(scores: list[int], leading: list[int]) -> bool:
    behind, error = lead(leading, scores)
    return behind <= SURE * error if error else not behind and len(scores) < ALIKE
