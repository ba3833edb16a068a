"""A tournament's standings as files."""

from samedeal_protocol.codes import read_code
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Net
from samedeal_server.tournaments.commands.cache import TournamentCache
from samedeal_server.tournaments.rules import export
from samedeal_server.tournaments.rules.pictures import tournament_of

KINDS = {
    "csv": (export.as_csv, "text/csv; charset=utf-8"),
    "json": (export.as_json, "application/json"),
}


def expose(net: Net, cache: TournamentCache) -> None:
    async def download(request: HttpRequest) -> HttpResponse:
        with net.limits.guessing(request.address):
            state = (await cache.current(read_code(request.parts["code"]))).state
        kind = request.parts["kind"]
        write, content_type = KINDS[kind]
        body = write(tournament_of(state, net.runtime.store.clock.moment()))
        saved_as = {"Content-Disposition": f'attachment; filename="samedeal-{state.code}.{kind}"'}
        return HttpResponse(body, content_type, headers=saved_as)

    net.routes.add(r"/t/(?P<code>[^/]{1,64})/standings\.(?P<kind>csv|json)", download)
