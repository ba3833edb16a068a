"""What a node serves. Each feature adds its requests, routes, due work and effects to the node."""

from collections.abc import Callable

from samedeal_server.gateway.features import (
    health,
    ladder,
    metrics,
    players,
    races,
    schemas,
    site,
    solving,
    tournaments,
    watching,
)
from samedeal_server.gateway.node import Node

FEATURES: list[Callable[[Node], object]] = [
    players.install,
    races.install,
    watching.install,
    solving.install,
    ladder.install,
    tournaments.install,
    health.install,
    metrics.install,
    schemas.install,
    site.install,
]
