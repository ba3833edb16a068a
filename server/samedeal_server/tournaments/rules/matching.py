"""Swiss pairing, as a maximum-weight matching over everyone who could meet.

Every two players are joined, however dearly, so there is always a round. This runs in a process
of its own, and imports little so that the process starts quickly.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import combinations
from random import Random
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]
"""Two places in the order of points, the higher first. An odd field's bye takes the last place."""

TRIES = 40


def pair(
    field: Mapping[int, int],
    played: Sequence[tuple[int, ...]],
    rounds_left: int,
    lowest_first: Sequence[int],
) -> list[tuple[int, ...]]:
    """The tables, leaders first and the bye last.

    `field` has each player's half-points, by seed. `played` has the earlier tables and byes.
    `lowest_first` is the field from the foot of the standings, which is who is due the bye.
    """
    order = sorted(field, key=lambda number: (-field[number], number))
    places = {number: place for place, number in enumerate(order)}
    size = len(order) + len(order) % 2
    met: Counter[Pair] = Counter()
    for table in played:
        seats = sorted(places[number] for number in table if number in places)
        if len(seats) == len(table):
            met[seats[0], seats[1] if len(seats) == 2 else len(order)] += 1

    costs = _costs([field[number] for number in order], met, [places[n] for n in lowest_first])
    pairs = _cheapest(size, costs)
    meetings = Counter(place for both in met if both in costs for place in both)
    busiest = max(meetings.values(), default=0)
    ahead = min(rounds_left, size - 1 - busiest)
    # While everyone has half the field still to meet, a round without a rematch exists (Dirac).
    if ahead > 1 and busiest + ahead > size // 2:
        pairs = _with_a_future(size, costs, set(costs) - set(met), pairs, ahead, len(order))
    tables = [tuple(order[place] for place in both if place < len(order)) for both in sorted(pairs)]
    return sorted(tables, key=len, reverse=True)


def _costs(
    points: Sequence[int], met: Counter[Pair], lowest_first: Sequence[int]
) -> dict[Pair, int]:
    """Worst is a repeat, then a higher bye, then a gap in points, then not halving a group."""
    count = len(points)
    level = Counter(points)
    gap_cost = count * count
    bye_cost = gap_cost * count * (points[0] - points[-1] + 2) ** 2
    repeat_cost = bye_cost * count
    costs = {}
    for high, low in combinations(range(count), 2):
        gap = points[high] - points[low]
        apart = 0 if gap else level[points[high]] // 2
        costs[high, low] = gap * gap * gap_cost + abs(low - high - apart)
    if count % 2:
        for height, place in enumerate(lowest_first):
            costs[place, count] = height * bye_cost
    for both, times in met.items():
        if both in costs:
            costs[both] += times * times * repeat_cost
    return costs


def _cheapest(size: int, costs: Mapping[Pair, int]) -> set[Pair]:
    """As many pairs as there can be, at the least cost."""
    import rustworkx  # It brings NumPy, which a node's own process can do without.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    dearest = max(costs.values(), default=0) + 1
    graph.add_edges_from([(*both, dearest - cost) for both, cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return {(min(both), max(both)) for both in matched}


def _with_a_future(
    size: int, costs: Mapping[Pair, int], unmet: set[Pair], best: set[Pair], rounds: int, bye: int
) -> set[Pair]:
    """Near a full round robin, the best round now can force a rematch later. Look ahead.

    `bye` is the bye's place, if the field has one. It stays with the player who is due it.
    """
    random = Random(0)
    if not best <= unmet or any(_schedules(size, unmet - best, rounds - 1, random)):
        return best
    kept = {both for both in best if bye in both}
    schedules = _schedules(size, unmet, rounds, random, kept)
    others = [pairs for schedule in schedules for pairs in schedule if kept <= pairs]
    return min(others, key=lambda pairs: sum(costs[both] for both in pairs), default=best)


def _schedules(
    size: int, unmet: set[Pair], rounds: int, random: Random, first: Set[Pair] = frozenset()
) -> Iterable[list[set[Pair]]]:
    """Ways to play so many rounds without a rematch, as far as trying at random finds them.

    Each begins with a round that has the pairs in `first`, if any round can.
    """
    for _ in range(TRIES):
        left, schedule = set(unmet), []
        for _ in range(rounds):
            pairs = _cheapest(
                size,
                {
                    both: random.getrandbits(10) - (both in first) * size * 1024
                    for both in sorted(left)
                },
            )
            if len(pairs) < size // 2:
                break
            schedule.append(pairs)
            left -= pairs
        else:
            yield schedule
