"""What a node serves. Each feature adds its requests, routes, due work and effects to the node."""

from collections.abc import Callable

from samedeal_server.admin.api import health, metrics
from samedeal_server.coaching import api as solving
from samedeal_server.ladder.api import requests as ladder
from samedeal_server.net.net import Node
from samedeal_server.players.api import requests as players
from samedeal_server.races.api import playing as races
from samedeal_server.races.api import watching
from samedeal_server.site import pages as site
from samedeal_server.site import schemas
from samedeal_server.tournaments import feature as tournaments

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
