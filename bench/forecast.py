"""How well the forecast is calibrated: `python -m bench.forecast [--races N] [--seats N]`.

House bots of random strengths race on seeded deals, at their own pace and with no server. Each race
is forecast at a few even intervals, with open boards and under fog. The baseline knows only the
scores, and is fitted to these very races, for each mode and interval. Times are CPU time.
"""

import argparse
import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from random import Random
from statistics import fmean, linear_regression, pstdev, quantiles
from typing import NamedTuple

from samedeal_protocol.games import MODES, ModeName, Seen
from samedeal_protocol.settings import Choices, Strength
from samedeal_server.coaching.rules.forecast import as_it_ended, through
from samedeal_server.deals.rules import Deal
from samedeal_server.races.rules.phases import begin_countdown
from samedeal_server.races.rules.ranking import ranked
from samedeal_server.races.rules.skipping import played_out
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.solver import budgets
from samedeal_server.solver.forecast import Chance, Gains, chances, gains_of
from samedeal_server.solver.solve import find_win

MOMENTS = 5
STRENGTHS: tuple[Strength, ...] = ("easy", "medium", "hard")
SIGHTS = {"open": False, "fog": True}
BANDS = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9)
JOBS: dict[str, list[float]] = defaultdict(list)
"""Seconds that each of a worker's jobs took, by its kind."""


class Case(NamedTuple):
    """One moment of one race, by seat."""

    race: int
    moment: int
    scores: list[int]
    said: list[Chance]
    truth: list[Chance]


def deals(mode: ModeName, winnable: bool) -> Iterator[Deal]:
    for number in count():
        deal = Deal.from_seed(f"forecast {number}", "server")
        if not winnable or find_win(MODES[mode].deal(deal.deck), budgets.QUICK):
            yield deal


def raced(mode: ModeName, deal: Deal, seats: int) -> Table:
    random = Random(deal.seed)
    bots = (Entrant(id=str(n), name="Bot", strength=random.choice(STRENGTHS)) for n in range(seats))
    lobby = RaceState(
        code="",
        mode=mode,
        settings=Choices(countdown=0).settings(mode, seats),
        deal=deal,
        entrants=tuple(bots),
        host=None,
        touched_at=0,
    )
    table = Table(begin_countdown(lobby, 0).but(phase="running"))
    table.adopt(played_out(table, 0, random)[0])
    table.adopt(ranked(table))
    return table


@cache
def timed_gains(board: Seen) -> Gains:
    began = time.thread_time()
    gains = gains_of(board, budgets.FORECAST)
    JOBS["a board"].append(time.thread_time() - began)
    return gains


def cases_of(race: int, table: Table, fogged: bool) -> Iterator[Case]:
    for moment, situation in enumerate(through(table, MOMENTS, fogged=fogged)):
        gains = situation.gains({b: timed_gains(b) for b in situation.boards if b is not None})
        began = time.thread_time()
        said = chances(situation.runners, gains, situation.time)
        JOBS["the sums"].append(time.thread_time() - began)
        yield Case(race, moment, [r.score for r in situation.runners], said, as_it_ended(table))


def brier(case: Case) -> float:
    return fmean((a.first - b.first) ** 2 for a, b in zip(case.said, case.truth, strict=True))


def misses(cases: Sequence[Case]) -> list[float]:
    return [a.score - b.score for case in cases for a, b in zip(case.said, case.truth, strict=True)]


def by_scores_alone(cases: Sequence[Case]) -> list[Case]:
    """`first` is the best softmax of the scores, and `score` the best straight line."""
    now = [score for case in cases for score in case.scores]
    final = [chance.score for case in cases for chance in case.truth]
    slope, base = linear_regression(now, final) if len(set(now)) > 1 else (0, fmean(final))

    def guess(case: Case, sharpness: float) -> Case:
        weights = [math.exp(sharpness * (score - max(case.scores))) for score in case.scores]
        pairs = zip(case.scores, weights, strict=True)
        return case._replace(said=[Chance(base + slope * s, w / sum(weights)) for s, w in pairs])

    fits = ([guess(case, 1.5**power) for case in cases] for power in range(-14, 5))
    return min(fits, key=lambda fit: sum(map(brier, fit)))


def summary(cases: Sequence[Case]) -> str:
    """The ± is a 95% confidence interval, over races."""
    moments = ([case for case in cases if case.moment == n] for n in range(MOMENTS))
    baseline = [case for alike in moments if alike for case in by_scores_alone(alike)]
    gains: dict[int, float] = defaultdict(float)
    for sign, some in (1, baseline), (-1, cases):
        for case in some:
            gains[case.race] += sign * brier(case) / MOMENTS
    error = 1.96 * pstdev(gains.values()) / len(gains) ** 0.5
    cells = (
        *(f"{fmean(map(brier, some)):.3f}" for some in (cases, baseline)),
        f"{fmean(gains.values()):.3f} ± {error:.3f}",
        f"{fmean(misses(cases)):+.1f}",
        *(f"{fmean(miss**2 for miss in misses(some)) ** 0.5:.1f}" for some in (cases, baseline)),
    )
    return " | ".join(cells)


def reliability(cases: Sequence[Case]) -> Iterator[str]:
    pairs = [(a.first, b.first) for c in cases for a, b in zip(c.said, c.truth, strict=True)]
    for low, high in zip(BANDS, (*BANDS[1:], math.inf), strict=True):
        band = [pair for pair in pairs if low <= round(pair[0], 3) < high]
        means = (f"{fmean(column):.0%}" for column in zip(*band, strict=True))
        yield f"{', '.join(means)} ({len(band)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=200)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--mode", choices=MODES, action="append")
    parser.add_argument("--winnable", action="store_true", help="and not any deal")
    options = parser.parse_args()
    print(
        "| Mode | Sight | Brier | Baseline's | Better by | Score's bias | RMS error | Baseline's |"
    )
    print("|---" * 8 + "|")
    everything: dict[str, list[Case]] = defaultdict(list)
    for mode in options.mode or ("aces-up", "vegas-3", "vegas-1"):
        found: dict[str, list[Case]] = defaultdict(list)
        for race, deal in zip(range(options.races), deals(mode, options.winnable), strict=False):
            table = raced(mode, deal, options.seats)
            for sight, fogged in SIGHTS.items():
                found[sight] += cases_of(race, table, fogged)
        for sight, cases in found.items():
            everything[sight] += cases
            print(f"| `{mode}` | {sight} | {summary(cases)} |", flush=True)
    print("\nThe mean chance given, how often it came true, and the number of forecasts:\n")
    print("| Chance from | " + " | ".join(f"{low:.0%}" for low in BANDS) + " |")
    print("|---" * (len(BANDS) + 1) + "|")
    for sight, cases in everything.items():
        print(f"| {sight} | {' | '.join(reliability(cases))} |")
    for kind, seconds in JOBS.items():
        slow = quantiles(seconds, n=100)[-1]
        print(f"\n{kind}: {1000 * fmean(seconds):.1f} ms, 99th percentile {1000 * slow:.1f} ms")


if __name__ == "__main__":
    main()
