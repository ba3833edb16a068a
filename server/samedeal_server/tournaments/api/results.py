"""A tournament and its rounds over HTTP."""

from samedeal_protocol.events.tournaments import Tournament, TournamentRound
from samedeal_protocol.requests.tournaments import GetTournamentRound, WatchTournament
from samedeal_protocol.resources import FIRST_PAGE, ROUND, TOURNAMENT
from samedeal_server.net.http_results import Charge
from samedeal_server.net.net import Net
from samedeal_server.tournaments.api.picture_cache import is_large
from samedeal_server.tournaments.commands.cache import TournamentCache
from samedeal_server.tournaments.rules.excerpts import RoundExcerpts, StandingsExcerpts
from samedeal_server.tournaments.rules.pictures import tournament_of
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import Moment

ROW_SIZE = 2000
"""About how many bytes a row takes in memory, and how many of a replay take as long to make."""


class Standings:
    """Worked out once for each version of a tournament, whichever pages are asked for."""

    def __init__(self, state: TournamentState, moment: Moment) -> None:
        self.whole = tournament_of(state, moment)
        self.excerpts = StandingsExcerpts(state, self.whole) if is_large(state) else None
        self.size = ROW_SIZE * (len(state.entries) + 1)


def expose(net: Net, cache: TournamentCache) -> None:
    async def tournament(request: WatchTournament, charge: Charge) -> Tournament:
        state = (await cache.current(request.tournament)).state
        moment = net.runtime.store.clock.moment()

        async def build() -> Standings:
            built = Standings(state, moment)
            charge(built.size)
            return built

        key = "results", state.code, state.touched_at, state.version, moment.lost
        standings = await net.runtime.built.get(key, build)
        if standings.excerpts is None:
            return standings.whole
        return standings.excerpts.tournament(None, request.window or FIRST_PAGE)

    async def round(request: GetTournamentRound, charge: Charge) -> TournamentRound:
        state, whole = await (await cache.current(request.tournament)).round(request.round)
        charge(ROW_SIZE * max(len(state.entries), len(whole.tables)))
        if not is_large(state):
            return whole
        return RoundExcerpts(state, whole).round("", request.window or FIRST_PAGE)

    net.results.on(TOURNAMENT, tournament)
    net.results.on(ROUND, round)
