"""`/metrics`, for Prometheus, and a log line for each race that starts or ends."""

import asyncio
import time
from collections.abc import Iterator, Mapping
from functools import partial

import structlog
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Node
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState
from samedeal_server.store.errors import Full

FORWARDED = ("X-Forwarded-For", "Forwarded", "X-Real-IP")
LAG_SAMPLE = 0.25
LAG_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

log = structlog.get_logger()


def install(node: Node) -> None:
    registry = CollectorRegistry()
    registry.register(_Readings(node))
    ProcessCollector(registry=registry)
    races = Counter(
        "samedeal_races",
        "Races that this node took into a phase.",
        ["phase", "mode", "kind"],
        registry=registry,
    )
    lag = Histogram(
        "samedeal_loop_lag_seconds",
        "How late a timer fires, which is how long a request waits for its turn.",
        buckets=LAG_BUCKETS,
        registry=registry,
    )

    def note(race: RaceState, phase: str) -> None:
        races.labels(phase, race.mode, race.kind).inc()
        facts = {"mode": race.mode, "kind": race.kind, "players": len(race.entrants)}
        log.debug(f"race {phase}", race=race.code, **facts)

    async def note_phases(change: RaceChange) -> None:
        for phase in "running", "over", "cancelled":
            if change.reached(phase):
                change.commit.afterwards.append(partial(note, change.race, phase))

    async def sample_lag() -> None:
        began = time.monotonic()
        await asyncio.sleep(LAG_SAMPLE)
        lag.observe(max(time.monotonic() - began - LAG_SAMPLE, 0))

    async def metrics(request: HttpRequest) -> HttpResponse:
        # Whatever came through a proxy or a tunnel is taken to be from the public.
        if any(request.header(name) for name in FORWARDED):
            raise Refusal(ErrorCode.NOT_FOUND, "there is no such page")
        return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)

    node.core.desk.effects.append(note_phases)
    node.core.background.every(0, sample_lag)
    node.routes.add("/metrics", metrics)


class _Readings(Collector):
    """Reads the node's plain counts at each scrape, so that a move pays nothing for them."""

    def __init__(self, node: Node) -> None:
        self._node = node

    def collect(self) -> Iterator[Metric]:
        node, core, tally = self._node, self._node.core, self._node.tally
        fault, scheduler = core.store.fault, core.scheduler
        gauges = {
            "connections": ("Open WebSockets.", len(node.connections)),
            "players": ("Players with a connection here.", len(node.roster.by_player)),
            "rooms": ("Races that this node holds a copy of.", len(core.rooms.by_code)),
            "store_up": ("1 if the last heartbeat was stored.", fault is None),
            "store_full": ("1 if the store is refusing writes.", isinstance(fault, Full)),
            "store_round_trip_seconds": ("Of the last heartbeat.", scheduler.round_trip),
            "subscription_up": ("1 while news arrives from the store.", core.news.live.is_set()),
            "solver_waiting": ("Jobs in the solver's queue.", core.deals.workers.waiting),
            "overdue_seconds": ("How late the oldest unclaimed timer is.", scheduler.overdue),
        }
        for name, (meaning, reading) in gauges.items():
            yield GaugeMetricFamily(f"samedeal_{name}", meaning, reading)
        clock = core.store.clock
        counters = {
            "outages": ("Times that race clocks stood still, on all nodes.", clock.outages),
            "outage_seconds": ("How long they stood still.", clock.lost / 1000),
            "subscriptions": ("Times that this node has subscribed.", core.news.gaps),
        }
        for name, (meaning, count) in counters.items():
            yield CounterMetricFamily(f"samedeal_{name}", meaning, count)
        requests = {kind.model_fields["type"].default: n for kind, n in tally.requests.items()}
        yield _by_label("requests", "Requests taken up.", "type", requests)
        yield _by_label("refusals", "Requests refused.", "code", tally.refusals)
        yield _by_label("dropped", "Connections that the node closed.", "reason", tally.dropped)


def _by_label(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(f"samedeal_{name}", meaning, labels=[label])
    for value, count in sorted(counts.items()):
        family.add_metric([str(value)], count)
    return family
