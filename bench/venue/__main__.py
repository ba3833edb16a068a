"""A whole tournament through one shared downlink, and beside it one with a tenth of the players."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from statistics import median, quantiles

from bench.venue.event import Outcome, Plan, hold
from samedeal_cli.running import run
from samedeal_protocol.excerpts import SMALL_FIELD
from samedeal_protocol.games import MODES

PHASES = ("lobby", "play", "watching", "result", "standings")
MOST_BYTES, MOST_GROWTH, SLOWEST_MOVE, LATEST_ROUND = 4000, 1.5, 0.25, 3.0
LONG_ENOUGH = 10
"""The fewest seconds in a phase from which one player's own rate is judged."""


def rates(outcome: Outcome, phase: str) -> tuple[float, float]:
    """Bytes a second to a player in a phase: the mean, and the most to any one."""
    stays = [(phone.bytes[phase], phone.seconds[phase]) for phone in outcome.phones]
    most = max((size / seconds for size, seconds in stays if seconds >= LONG_ENOUGH), default=0)
    return sum(size for size, _ in stays) / (sum(seconds for _, seconds in stays) or 1), most


def mean_rates(plan: Plan) -> dict[str, float]:
    outcome = run(hold(plan))
    return {phase: rates(outcome, phase)[0] for phase in PHASES}


def report(plan: Plan, large: Outcome, fewer: dict[str, float]) -> bool:
    print(f"\n{plan.format}, {plan.players} players, {plan.mode}, {plan.megabits:g} Mbit/s")
    print("bytes a second to a player   mean   most  a tenth  ratio")
    met, comparable = [], plan.players // 10 > SMALL_FIELD
    for phase in PHASES:
        if phase == "watching" and phase not in large.room.script:
            continue
        mean, most = rates(large, phase)
        ratio = mean / fewer[phase] if fewer[phase] else 0
        print(f"  {phase:24} {mean:6.0f} {most:6.0f} {fewer[phase]:8.0f} {ratio:6.2f}")
        met += [most <= MOST_BYTES, ratio <= MOST_GROWTH or not comparable]
    if not comparable:
        print("  the ratio is not judged: a tenth of these is a small field, which is sent whole")
    room = large.room
    p99, slowest = quantiles(room.answers, n=100)[-1], max(large.bystander)[0]
    when = max(large.bystander)[1]
    doing = Counter(phone.phase_at(when) for phone in large.phones).most_common(1)[0][0]
    used = [size * 8 / 1e6 for size in room.downlink.seconds.values()]
    site = median(phone.http.received for phone in large.phones)
    print(f"the site, once for each phone: {site / 1000:.0f} KB")
    print(f"the downlink: {median(used):.1f} Mbit/s at the median, {max(used):.1f} at most")
    usual = median(room.answers)
    print(f"{len(room.answers)} moves: median {usual * 1000:.0f} ms, p99 {p99 * 1000:.0f} ms")
    print(f"an unrelated player's slowest move: {slowest * 1000:.0f} ms, with the room in {doing}")
    arena = plan.format == "arena"
    print(
        f"{'the start' if arena else 'rounds'} late by",
        ", ".join(f"{late:.2f} s" for late in large.late),
    )
    if arena and (waits := [wait - plan.pause for wait in room.waits]):
        print(f"waits after the pause: median {median(waits):.2f} s, most {max(waits):.2f} s")
    print(f"the node: {large.cores:.2f} core")
    print(f"dropped: {large.dropped}; refused: {dict(room.refusals) or 0}")
    met += [max(p99, slowest) < SLOWEST_MOVE, max(large.late) <= LATEST_ROUND]
    met += [not large.dropped, not room.refusals]
    print("every target met" if all(met) else "A TARGET WAS MISSED", flush=True)
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.venue", description=__doc__)
    option = parser.add_argument
    option("formats", nargs="*", default=["series", "swiss", "knockout", "league", "arena"])
    option("--players", type=int, default=500)
    option("--megabits", type=float, default=25, help="the downlink's rate")
    option("--mode", default="vegas-3", choices=MODES)
    option("--rounds", type=int, default=2, help="also sets a knockout's or an arena's end")
    option("--time-limit", type=int, default=45, metavar="SECONDS")
    option("--pause", type=int, default=15, metavar="SECONDS")
    option("--arrivals", type=float, default=40, metavar="SECONDS", help="for all to come in")
    option("--no-compiler", dest="compiled", action="store_false", help="interpret the solver")
    options, met = vars(parser.parse_args()), True
    for format in options.pop("formats"):
        plan = Plan(format, **options)
        with ProcessPoolExecutor(1) as beside:
            fewer = beside.submit(mean_rates, replace(plan, players=plan.players // 10))
            met &= report(plan, run(hold(plan)), fewer.result())
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(main())
