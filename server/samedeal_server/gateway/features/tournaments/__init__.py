"""Tournaments: their requests, their pushes and their downloads."""

from samedeal_server.gateway.features.tournaments import downloads
from samedeal_server.gateway.features.tournaments.halls import Halls
from samedeal_server.gateway.features.tournaments.requests import TournamentRequests
from samedeal_server.gateway.node import Node
from samedeal_server.services.tournaments import TournamentOffice


def install(node: Node) -> None:
    office, halls = TournamentOffice(node.core), Halls(node)
    office.desk.after_change.append(halls.adopt)
    node.on_hello.append(halls.welcome_back)
    node.core.background.every(0.5, office.director.keep_set_times)
    node.core.background.every(5, halls.sweep)
    TournamentRequests(office, halls).install(node.requests)
    downloads.install(node, halls)
