"""Tournaments: their requests, their pushes and their downloads."""

from samedeal_server.net.net import Node
from samedeal_server.tournaments.api import downloads
from samedeal_server.tournaments.api.following import Halls
from samedeal_server.tournaments.api.requests import TournamentRequests
from samedeal_server.tournaments.commands.lobbies import TournamentOffice


def install(node: Node) -> None:
    office, halls = TournamentOffice(node.core), Halls(node)
    office.desk.after_change.append(halls.adopt)
    node.on_hello.append(halls.welcome_back)
    node.core.background.every(0.5, office.director.keep_set_times)
    node.core.background.every(5, halls.sweep)
    TournamentRequests(office, halls).install(node.requests)
    downloads.install(node, halls)
