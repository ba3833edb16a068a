"""`/healthz`: whether this node can serve races."""

from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Net
from samedeal_server.store.errors import Unavailable


def expose(net: Net) -> None:
    async def health(_: HttpRequest) -> HttpResponse:
        if net.draining:
            raise Unavailable("this node is stopping")
        if fault := net.runtime.store.fault:
            raise Unavailable(fault.message)
        if not net.runtime.news.live.is_set():
            raise Unavailable("this node has lost its subscription to the store")
        return HttpResponse(b"ok\n")

    net.routes.add("/healthz", health)
