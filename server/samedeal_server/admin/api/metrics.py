"""`/metrics`, for Prometheus."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.admin.commands.race_log import RaceLog
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Net
from samedeal_server.store.errors import Full

FORWARDED = ("X-Forwarded-For", "Forwarded", "X-Real-IP")
LAG_SAMPLE = 0.25
LAG_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

Gauges: TypeAlias = dict[str, tuple[str, float]]
"""By name, each one's meaning and reading."""


def expose(net: Net, gauges: Callable[[], Gauges], race_log: RaceLog) -> None:
    """`gauges` reads what only the features know."""
    registry = CollectorRegistry()
    registry.register(_Readings(net, gauges, race_log))
    ProcessCollector(registry=registry)
    lag = Histogram(
        "samedeal_loop_lag_seconds",
        "How late a timer fires, which is how long a request waits for its turn.",
        buckets=LAG_BUCKETS,
        registry=registry,
    )

    async def sample_lag() -> None:
        began = time.monotonic()
        await asyncio.sleep(LAG_SAMPLE)
        lag.observe(max(time.monotonic() - began - LAG_SAMPLE, 0))

    async def metrics(request: HttpRequest) -> HttpResponse:
        # Whatever came through a proxy or a tunnel is taken to be from the public.
        if any(request.header(name) for name in FORWARDED):
            raise Refusal(ErrorCode.NOT_FOUND, "there is no such page")
        return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)

    net.runtime.background.every(0, sample_lag)
    net.routes.add("/metrics", metrics)


class _Readings(Collector):
    """Reads the node's plain counts at each scrape, so that a move pays nothing for them."""

    def __init__(self, net: Net, gauges: Callable[[], Gauges], race_log: RaceLog) -> None:
        self._net, self._gauges, self._race_log = net, gauges, race_log

    def collect(self) -> Iterator[Metric]:
        runtime, counts = self._net.runtime, self._net.counts
        fault, scheduler, news = runtime.store.fault, runtime.scheduler, runtime.news
        gauges = self._gauges() | {
            "connections": ("Open WebSockets.", len(self._net.connections)),
            "store_up": ("1 if the last heartbeat was stored.", fault is None),
            "store_full": ("1 if the store is refusing writes.", isinstance(fault, Full)),
            "store_round_trip_seconds": ("Of the last heartbeat.", scheduler.round_trip),
            "subscription_up": ("1 while news arrives from the store.", news.live.is_set()),
            "overdue_seconds": ("How late the oldest unclaimed timer is.", scheduler.overdue),
            "failing_timers": ("Timers that failed when last run here.", len(scheduler.failing)),
        }
        for name, (meaning, reading) in gauges.items():
            yield GaugeMetricFamily(f"samedeal_{name}", meaning, reading)
        clock = runtime.store.clock
        counters = {
            "outages": ("Times that race clocks stood still, on all nodes.", clock.outages),
            "outage_seconds": ("How long they stood still.", clock.lost / 1000),
            "subscriptions": ("Times that this node has subscribed.", news.gaps),
        }
        for name, (meaning, count) in counters.items():
            yield CounterMetricFamily(f"samedeal_{name}", meaning, count)
        requests = {kind.model_fields["type"].default: n for kind, n in counts.requests.items()}
        yield _by_label("requests", "Requests taken up.", "type", requests)
        yield _by_label("refusals", "Requests refused.", "code", counts.refusals)
        yield _by_label("dropped", "Connections that the node closed.", "reason", counts.dropped)
        meaning, labels = "Races that this node took into a phase.", ["phase", "mode", "kind"]
        races = CounterMetricFamily("samedeal_races", meaning, labels=labels)
        for values, count in sorted(self._race_log.counts.items()):
            races.add_metric(values, count)
        yield races


def _by_label(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(f"samedeal_{name}", meaning, labels=[label])
    for value, count in sorted(counts.items()):
        family.add_metric([str(value)], count)
    return family
