"""The solver's speed, reach and memory, in CPU time on one app. Exits 1 if a target is missed.

The deals are those of the seeds `bench 0`, `bench 1` and so on, so verdicts repeat exactly.
"""

import argparse
import asyncio
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import TypeVar

import psutil

from samedeal_protocol.games import MODES, ModeName, Position
from samedeal_protocol.shuffle import deck_of
from samedeal_server.runtime.workers import Workers
from samedeal_server.solver import budgets
from samedeal_server.solver.advice import make_plan
from samedeal_server.solver.dealing import find_deal
from samedeal_server.solver.solve import SOLVERS, find_win, solve

T = TypeVar("T")

ROOT = Path(__file__).parent.parent
missed: list[str] = []


def timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.process_time()
    outcome = work()
    return time.process_time() - began, outcome


def report(what: str, figure: float, unit: str, target: float, *, least: bool = False) -> None:
    met = figure >= target if least else figure <= target
    bound = f"at {'least' if least else 'most'} {target:g}"
    print(f"  {what:<34}{figure:9.1f} {unit:<3} ({bound}){'' if met else '  MISSED'}", flush=True)
    if not met:
        missed.append(what)


def deals(mode: ModeName, count: int) -> list[Position]:
    return [MODES[mode].deal(deck_of(f"bench {number}")) for number in range(count)]


def search_time(mode: ModeName) -> float:
    """The searches alone: putting a line into moves is Python either way."""
    starts = deals(mode, 10)
    return timed(lambda: [SOLVERS[type(start)](start, 50_000) for start in starts])[0]


def interpreted_search_time(mode: ModeName) -> float:
    script = (
        "from tests.support.interpreted import INTERPRETED; exec(INTERPRETED)\n"
        f"from bench.solver import search_time; print(search_time({mode!r}))"
    )
    return float(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT))


def strayed(start: Position, random: Random) -> Position:
    """A few moves off any stored line, where a hint has the most to search."""
    for _ in range(random.randint(1, 6)):
        start = start.play(random.choice(start.legal))
    return start


async def worker_memory(positions: list[Position]) -> float:
    """The most MB that a real worker holds while it makes these hints."""
    workers, most = Workers("the solver", 1, len(positions)), 0
    serving = asyncio.create_task(workers.run())
    hints = asyncio.gather(*(workers.call(partial(make_plan, p, budgets.HINT)) for p in positions))
    while not hints.done():
        await asyncio.sleep(0.002)
        if process := workers.workers[0].process:
            most = max(most, psutil.Process(process.pid).memory_info().rss)
    serving.cancel()
    await asyncio.wait([serving])
    return most / 1e6


def measure(mode: ModeName, count: int) -> None:
    print(mode)
    ratio = interpreted_search_time(mode) / search_time(mode)
    report("compiled against interpreted", ratio, "x", 20, least=True)
    waits = [timed(partial(find_deal, mode, budgets.QUICK))[0] for _ in range(count)]
    report("a deal from an empty pool, median", 1000 * median(waits), "ms", 50)

    starts, random = deals(mode, count), Random(0)
    positions = [strayed(start, random) for start in starts]
    hints = [timed(partial(make_plan, position, budgets.HINT))[0] for position in positions]
    report("a hint, slowest", 1000 * max(hints), "ms", 500)
    hardest = sorted(positions, key=lambda position: hints[positions.index(position)])[-3:]
    report("the worker's memory", asyncio.run(worker_memory(hardest)), "MB", 300)

    times, verdicts = zip(*(timed(partial(solve, s, budgets.SOLVE)) for s in starts), strict=True)
    report("a verdict, median", 1000 * median(times), "ms", 150)
    report("a verdict, mean", 1000 * mean(times), "ms", 5000)
    tally = Counter(verdict.winnable for verdict in verdicts)
    print(f"  of {count} deals: {tally[True]} won, {tally[False]} lost, {tally[None]} undecided")
    won = [start for start, verdict in zip(starts, verdicts, strict=True) if verdict.winnable]
    for name, nodes in ("the pool", budgets.STOCK), ("an empty pool", budgets.QUICK):
        accepted = sum(find_win(start, nodes) is not None for start in won)
        print(f"  {name} accepts {accepted} of those {len(won)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100, help="for each mode")
    parser.add_argument("--mode", choices=list(MODES), action="append")
    arguments = parser.parse_args()
    if not budgets.COMPILED:
        sys.exit("the solver is not compiled; install again with a C compiler on PATH")
    for mode in arguments.mode or MODES:
        measure(mode, arguments.deals)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    report(
        "peak memory of a full search", peak / (1e6 if sys.platform == "darwin" else 977), "MB", 300
    )
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
