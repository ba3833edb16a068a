"""`/healthz`: whether this node can serve races."""

from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Node
from samedeal_server.store.errors import Unavailable


def install(node: Node) -> None:
    async def health(_: HttpRequest) -> HttpResponse:
        if node.draining:
            raise Unavailable("this node is stopping")
        if fault := node.core.store.fault:
            raise Unavailable(fault.message)
        if not node.core.news.live.is_set():
            raise Unavailable("this node has lost its subscription to the store")
        return HttpResponse(b"ok\n")

    node.routes.add("/healthz", health)
