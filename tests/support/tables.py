"""Races without a server."""

from samedeal_protocol.settings import Choices
from samedeal_server.deals.rules import Deal
from samedeal_server.races.rules.phases import begin_countdown
from samedeal_server.races.rules.ranking import ranked
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.races.rules.table import Table


def lobby_of(*players, mode="aces-up", seed="table", seats=None, **choices):
    return RaceState(
        code="K7M2QX",
        mode=mode,
        settings=Choices(**choices).settings(mode, seats or len(players)),
        deal=Deal.from_seed(seed, "server"),
        entrants=tuple(Entrant(id=player, name=player.title()) for player in players),
        host=players[0],
        touched_at=0,
    )


def running(*players, **choices):
    return Table(
        begin_countdown(lobby_of(*players, countdown=0, **choices), 0).but(phase="running")
    )


def play(table, player, *moves, at=0, delay=0):
    for move in moves:
        entry, game = table.attempt(player, table.seat_of(player).seq + 1, move, delay=delay)
        table.add(entry.at(at), game)


def close(table):
    table.adopt(table.race.but(phase="over"))
    table.adopt(ranked(table))
    return table
