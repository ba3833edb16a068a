"""A race over HTTP."""

from samedeal_protocol.events.races import Race
from samedeal_protocol.excerpts import SMALL_FIELD
from samedeal_protocol.requests.watching import Watch
from samedeal_protocol.resources import FIRST_PAGE, RACE
from samedeal_server.net.http_results import Charge
from samedeal_server.net.net import Net
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.rules.excerpts import Look, RaceExcerpts
from samedeal_server.races.rules.pictures import race_of

SEAT_COST, MOVE_COST = 100, 200
"""Ranking a seat, and loading a move, take about as long as so many bytes of a replay."""


def expose(net: Net, cache: RaceCache) -> None:
    async def race(request: Watch, charge: Charge) -> Race:
        held = request.race in cache.by_code
        table = (await cache.current(request.race)).table
        moves = 0 if held else sum(len(seat.journal) for seat in table.seats)
        charge(SEAT_COST * len(table.seats) + MOVE_COST * moves)
        moment = net.runtime.store.clock.moment()
        if len(table.seats) <= SMALL_FIELD:
            return race_of(table, moment)
        look = Look(None, request.window or FIRST_PAGE)
        return RaceExcerpts(table, table.race, moment).race(look)

    net.results.on(RACE, race)
