"""The protocol, described for other programs."""

from collections.abc import Callable
from functools import cache, partial

from pydantic_core import to_json

from samedeal_protocol import schema
from samedeal_server.documents import Document
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Net

HEADERS = {"Cache-Control": "max-age=300"}


def expose(net: Net) -> None:
    described = {
        "asyncapi": schema.asyncapi,
        "openapi": schema.openapi,
        "schema": schema.json_schema,
    }
    for name, describe in described.items():
        net.routes.add(rf"/{name}\.json", partial(_serve, describe), shared=True)


async def _serve(describe: Callable[[], schema.Schema], request: HttpRequest) -> HttpResponse:
    return HttpResponse.of(_document(describe), request, HEADERS)


@cache
def _document(describe: Callable[[], schema.Schema]) -> Document:
    return Document(to_json(describe()))
