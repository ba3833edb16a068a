"""From what each board may still score to who is likely to come first.

The constants were fitted to bot races, on other deals than those of `bench/forecast.py`.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import exp, inf
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

from samedeal_protocol.games import Seen
from samedeal_server.solver.engine import outcomes

Gains: TypeAlias = tuple[int, ...]
"""What a board may add to its score, all equally likely, the least first."""

SHARED_LUCK = 0.6
"""How often a player's luck is the whole field's, since they all hold one deal."""
SHORTFALL, WORST_SHORTFALL = 2.0, 10.0
"""Players do less well than the engine. Above 1, this favours its poorer samples."""
FORM, SETTLING = 6.0, 5
"""On one deal, a lead is a sign of the better player. It lessens the shortfall so much, by its
share of the points scored so far and a few more."""
SLIP = 0.05
"""How often a player stops anywhere short of an ending, even one that the engine is sure of."""
DRAWS, FEWEST_TRIALS = 6000, 50
"""Endings of one player that a forecast imagines in all, and the fewest for each."""


class Runner(NamedTuple):
    score: int
    scored: int
    """The part of it that was made since the deal."""
    reached: float
    """When that score was reached, in milliseconds from the start. It settles a tie."""
    pace: float
    """Milliseconds that a further point takes."""
    room: int
    """The most that can still be added, before a win or the time limit."""


class Chance(NamedTuple):
    score: float
    first: float


def gains_of(seen: Seen, samples: int) -> Gains:
    score = seen.guess(Random(0)).score
    return tuple(sorted(max(0, final - score) for final in outcomes(seen, samples)))


def chances(runners: Sequence[Runner], gains: Sequence[Gains], now: int) -> list[Chance]:
    """The same question always has the same answer, so a forecast moves only with its race."""
    alike: dict[tuple[Runner, Gains], list[int]] = defaultdict(list)
    for number, entry in enumerate(zip(runners, gains, strict=True)):
        alike[entry].append(number)
    usual, as_played = fmean(runner.scored for runner in runners), cache(_as_played)
    likely = [
        as_played(samples, (runner.scored - usual) / (max(runner.scored, usual) + SETTLING))
        for runner, samples in zip(runners, gains, strict=True)
    ]
    wins = _wins(runners, likely, now)
    found: dict[int, Chance] = {}
    for (runner, _), numbers in alike.items():
        score = runner.score + fmean(min(gain, runner.room) for gain in likely[numbers[0]])
        found |= dict.fromkeys(numbers, Chance(score, fmean(wins[n] for n in numbers)))
    return [found[number] for number in range(len(runners))]


def _as_played(gains: Gains, lead: float) -> Gains:
    size, power = len(gains), min(WORST_SHORTFALL, 1 + (SHORTFALL - 1) * exp(-FORM * lead))
    return tuple(gains[int(size * ((n + 0.5) / size) ** power)] for n in range(size))


def _wins(runners: Sequence[Runner], gains: Sequence[Gains], now: int) -> list[float]:
    """Each runner's share of many imagined endings. A draw is shared."""
    lead = max(runner.score for runner in runners)
    contenders = [
        (number, *runner, samples)
        for number, (runner, samples) in enumerate(zip(runners, gains, strict=True))
        if runner.score + min(samples[-1], runner.room) >= lead
    ]
    trials, random = max(FEWEST_TRIALS, DRAWS // len(contenders)), Random(0).random
    wins = [0.0] * len(runners)
    for trial in range(trials):
        deal_luck = (trial + 0.5) / trials
        best, winners = (-inf, -inf), []
        for number, score, _, reached, pace, room, samples in contenders:
            luck = deal_luck if random() < SHARED_LUCK else random()
            gain = min(samples[int(luck * len(samples))], room)
            if (part := random() / SLIP) < 1:
                gain = int(gain * part)
            # Drawn even when it is not needed, so that one runner's move shifts no other's luck.
            haste = 0.5 + random()
            ending = score + gain, -(now + gain * pace * haste if gain else reached)
            if ending > best:
                best, winners = ending, [number]
            elif ending == best:
                winners.append(number)
        for number in winners:
            wins[number] += 1 / trials / len(winners)
    return wins
