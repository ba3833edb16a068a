"""`python -m bench.load`: every load, against a node and against its baseline in the same run."""

import argparse
import resource
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median
from typing import Any

import uvloop

from bench.load import loads, servers, store
from bench.load.loads import Figures
from bench.load.servers import Server

LOADS = ("moves", "many-races", "two-nodes", "idle", "spectators", "big-race", "sizing", "churn")
NODE, BASELINE, WIDE = "Same Deal", "plain websockets", "Same Deal, 10 × the races"
SPLIT, OTHER, OTHER_SPLIT = "two nodes", "the other version", "two nodes of the other version"
RATIOS = [
    ("node / the other version", (NODE, "server µs"), (OTHER, "server µs")),
    ("node / baseline", (NODE, "server µs"), (BASELINE, "server µs")),
    ("node and Redis / baseline", (NODE, "server µs", "redis µs"), (BASELINE, "server µs")),
    ("node / Colyseus", (NODE, "server µs"), ("Colyseus", "server µs")),
    ("10 × the races / standard", (WIDE, "server µs"), (NODE, "server µs")),
    ("two nodes / one", (SPLIT, "server µs"), (NODE, "server µs")),
    ("two nodes / the other version's", (SPLIT, "server µs"), (OTHER_SPLIT, "server µs")),
    ("delivery / broadcast", ("spectators", "µs a delivery"), ("broadcast", "µs a delivery")),
]

runs: dict[str, list[Figures]] = defaultdict(list)


def measure(
    name: str,
    starting: AbstractContextManager[Server],
    load: Callable[..., Coroutine[Any, Any, Figures]],
    *arguments: float,
) -> Figures:
    with starting as server:
        runs[name].append(figures := uvloop.run(load(server, *arguments)))
    print(f"  {name}: " + ", ".join(f"{value:,.4g} {key}" for key, value in figures.items()))
    return figures


def one_round(wanted: list[str], seconds: float, colyseus: bool, other: Path | None) -> None:
    """The servers take turns, so that a slow spell of the machine falls on all of them."""
    if {"moves", "many-races", "two-nodes", "spectators"}.intersection(wanted):
        ours = measure(NODE, servers.node(), loads.moves, seconds)
        sizes = round(ours["board bytes"]), round(ours["scores bytes"])
    if "moves" in wanted:
        measure(BASELINE, servers.baseline(*sizes), loads.moves, seconds)
        if other:
            measure(OTHER, servers.node(other), loads.moves, seconds)
        if colyseus:
            measure("Colyseus", servers.colyseus(*sizes), loads.colyseus_moves, seconds)
    if "many-races" in wanted:
        measure(WIDE, servers.node(), loads.moves, seconds, 10 * loads.CONNECTIONS)
    if "two-nodes" in wanted:
        measure(SPLIT, servers.two_nodes(), loads.moves, seconds)
        if other:
            measure(OTHER_SPLIT, servers.two_nodes(other), loads.moves, seconds)
    if "idle" in wanted:
        measure("idle", servers.node(), loads.idle)
    if "spectators" in wanted:
        measure("spectators", servers.node(), loads.spectators, seconds)
        measure("broadcast", servers.baseline(*sizes), loads.spectators, seconds)
    if "big-race" in wanted:
        measure("500 seats", servers.node(), loads.big_race, seconds)
    if "sizing" in wanted:
        measure("5,000 players, a move a second", servers.node(), loads.moves, seconds, 5000, 5000)
        measure("Redis alone", servers.redis_alone(), store.appends, seconds)


def report() -> None:
    print("\nMedians, with the least and the most:")
    for name, figures in runs.items():
        print(name)
        for key in figures[0]:
            values = [run[key] for run in figures]
            print(f"  {key:22}{median(values):10,.2f}  ({min(values):,.2f} to {max(values):,.2f})")
    for title, *sides in RATIOS:
        if all(name in runs for name, *_ in sides):
            above, below = (
                median(sum(run[key] for key in keys) for run in runs[name]) for name, *keys in sides
            )
            print(f"{title}: {above / below:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.load", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=LOADS, default=LOADS)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=8, help="of each run, after its warm-up")
    parser.add_argument("--churn-seconds", type=float, default=600)
    parser.add_argument("--colyseus", action="store_true", help="also run Colyseus; needs npm")
    parser.add_argument("--against", type=Path, help="also run this `samedeal`, another version's")
    parser.add_argument("--plot", type=Path, default=Path("build/load.png"))
    options = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))

    for _ in range(options.runs):
        one_round(options.only, options.seconds, options.colyseus, options.against)
    if "churn" in options.only:
        measure("churn", servers.node(), loads.churn, options.churn_seconds)
    report()
    if "moves" in options.only:
        from bench.load.plot import plot

        options.plot.parent.mkdir(parents=True, exist_ok=True)
        plot(
            {name: runs[name] for name in (NODE, BASELINE, "Colyseus") if name in runs},
            options.plot,
        )
        print(f"The plot is in {options.plot}")


if __name__ == "__main__":
    main()
