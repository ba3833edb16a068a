"""Quick match, ratings and leaderboards."""

from samedeal_server.gateway.node import Node


def install(node: Node) -> None:
    pass
