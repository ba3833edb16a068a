"""An `App` with sockets: each feature's requests, routes and pushes."""

from pathlib import Path

from samedeal_server.admin.api import health, metrics, moderation
from samedeal_server.admin.api.own_data import OwnDataRequests
from samedeal_server.app import App
from samedeal_server.challenges import api as challenges
from samedeal_server.coaching.api import requests as coaching
from samedeal_server.coaching.api.coach import CoachApi
from samedeal_server.coaching.api.forecasts import ForecastApi
from samedeal_server.ladder import api as ladder
from samedeal_server.net.net import Net
from samedeal_server.players import api as players
from samedeal_server.races import api as races
from samedeal_server.site import pages, schemas
from samedeal_server.site.previews.subjects import Subjects
from samedeal_server.tournaments import api as tournaments


class Node:
    def __init__(self, app: App, site: Path | None, public_url: str | None) -> None:
        """`site` is the folder of the web client."""
        self.app = app
        self.net = net = Net(app.runtime, public_url)
        app.webhooks.sender.site = public_url
        self.presence = players.expose(net, app.accounts)
        following = races.expose(net, app.races, self.presence)
        coaching.expose(net, app.hints, app.analyses, app.races.records)
        CoachApi(net, app.lessons, app.trials, app.races.records, following)
        ForecastApi(net, app.forecaster, app.races.records, following)
        challenges.expose(net, app.challenges, following)
        ladder.expose(net, app.ladder, following)
        tournaments.expose(net, app.tournaments, self.presence, following)
        moderation.expose(net, app.reports, app.acts, self.presence)
        health.expose(net)
        metrics.expose(net, self._gauges, app.race_log)
        schemas.expose(net)
        net.results.refuse_the_rest()
        OwnDataRequests(net, app.races.records, app.erasures)
        # Last, since its page for an unknown address matches every path.
        if site:
            subjects = Subjects(app.runtime, app.races, app.challenges, app.tournaments)
            pages.expose(net, site, subjects)

    async def drain(self) -> None:
        self.app.runtime.scheduler.claiming = False
        await self.net.drain()

    def _gauges(self) -> metrics.Gauges:
        return {
            "players": ("Players with a connection here.", len(self.presence.by_player)),
            "rooms": ("Races that this node holds a copy of.", len(self.app.races.cache.by_code)),
            "solver_waiting": ("Jobs in the solver's queue.", self.app.solver.waiting),
            "backup_timestamp_seconds": ("Of the newest scheduled one.", self.app.backups.newest),
        }
