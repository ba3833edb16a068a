"""A tournament's standings as files."""

from functools import partial

from samedeal_protocol.codes import read_code
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Node
from samedeal_server.tournaments.api.following import Halls
from samedeal_server.tournaments.rules import export

KINDS = {
    "csv": (export.as_csv, "text/csv; charset=utf-8"),
    "json": (export.as_json, "application/json"),
}


def install(node: Node, halls: Halls) -> None:
    pattern = r"/t/(?P<code>[^/]{1,64})/standings\.(?P<kind>csv|json)"
    node.routes.add(pattern, partial(download, node, halls))


async def download(node: Node, halls: Halls, request: HttpRequest) -> HttpResponse:
    with node.limits.guessing(request.address):
        hall = await halls.current(read_code(request.parts["code"]))
    kind = request.parts["kind"]
    write, content_type = KINDS[kind]
    saved_as = {"Content-Disposition": f'attachment; filename="samedeal-{hall.code}.{kind}"'}
    return HttpResponse(write(hall.edition.event), content_type, headers=saved_as)
