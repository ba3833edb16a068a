"""A tournament's standings and dates as files."""

from samedeal_protocol.codes import read_code
from samedeal_server.documents import Document
from samedeal_server.net.http import PASTED_END, HttpRequest, HttpResponse
from samedeal_server.net.net import Net
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.cache import TournamentCache
from samedeal_server.tournaments.rules import export
from samedeal_server.tournaments.rules.calendar import as_calendar
from samedeal_server.tournaments.rules.pictures import tournament_of

KINDS = {
    "csv": (export.as_csv, "text/csv; charset=utf-8"),
    "json": (export.as_json, "application/json"),
}
CALENDAR = "text/calendar; charset=utf-8"
CALENDAR_COST = 10
"""A byte of it takes about as long to make as so many of a replay."""


def expose(net: Net, cache: TournamentCache) -> None:
    async def download(request: HttpRequest) -> HttpResponse:
        limits, kind = net.limits, request.parts["kind"]
        charge = limits.costly(request.address)
        with limits.guessing(request.address):
            state = (await cache.current(read_code(request.parts["code"]))).state
            moment = net.runtime.store.clock.moment()

            async def build() -> Document:
                write, content_type = KINDS[kind]
                built = Document(write(tournament_of(state, moment)), content_type)
                charge(len(built.body))
                return built

            key = "standings", kind, state.code, state.touched_at, state.version, moment.lost
            document = await net.runtime.built.get(key, build)
        saved_as = {"Content-Disposition": f'attachment; filename="samedeal-{state.code}.{kind}"'}
        response = HttpResponse.of(document, request, saved_as)
        charge(response.size)
        return response

    async def calendar(request: HttpRequest) -> HttpResponse:
        charge, store = net.limits.costly(request.address), net.runtime.store
        with net.limits.guessing(request.address):
            code = await tournaments.newest_season(store, read_code(request.parts["code"]))
            state = (await cache.current(code)).state
        link = f"{net.site_of(request) or ''}/t/{state.code}"
        file = Document(as_calendar(state, store.clock.moment(), link), CALENDAR)
        charge(CALENDAR_COST * len(file.body))
        saved_as = {"Content-Disposition": f'attachment; filename="samedeal-{state.code}.ics"'}
        return HttpResponse.of(file, request, saved_as)

    net.routes.add(r"/t/(?P<code>[^/]{1,64})/calendar\.ics" + PASTED_END, calendar)
    net.routes.add(r"/t/(?P<code>[^/]{1,64})/standings\.(?P<kind>csv|json)" + PASTED_END, download)
