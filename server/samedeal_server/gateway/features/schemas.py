"""The protocol, described for other programs."""

from samedeal_server.gateway.node import Node


def install(node: Node) -> None:
    pass
