"""What a broadcast shows of a tournament: its leaders, and its best tables."""

from samedeal_protocol.events.tournaments import Broadcast, FeaturedTable
from samedeal_protocol.excerpts import Window
from samedeal_server.tournaments.rules.excerpts import StandingsExcerpts
from samedeal_server.tournaments.rules.pictures import tournament_of
from samedeal_server.tournaments.rules.state import Match, TournamentState
from samedeal_server.values import Moment

LEADERS, TABLES = Window(leaders=10), 4


def broadcast_of(state: TournamentState, moment: Moment, delay: int) -> Broadcast:
    """`state` is of `delay` milliseconds ago, and its times are put back by as much."""
    if state.starts_at is not None:
        state = state.but(starts_at=state.starts_at + delay)
    whole = tournament_of(state, moment._replace(lost=moment.lost + delay))
    rows = {row.seeding - 1: (place, row) for place, row in enumerate(whole.standings)}

    def dullness(match: Match) -> tuple[bool, int, int]:
        places = [rows[number][0] for number in match.seats]
        return all(state.entries[n].strength for n in match.seats), sum(places), min(places)

    # A league's tables are its members' attempts, which are secret.
    shown = () if state.format == "league" or state.ended else state.present
    racing = [(n, m) for n, m in enumerate(shown, 1) if m.racing and m.points is None]
    tables = [
        FeaturedTable(
            table=state.rounds[-1].forgotten + number,
            race=match.race or "",
            players=[rows[n][1] for n in match.seats] if len(match.seats) == 2 else [],
        )
        for number, match in sorted(racing, key=lambda table: dullness(table[1]))[:TABLES]
    ]
    return Broadcast(
        tournament=state.code,
        delay=delay / 1000,
        info=StandingsExcerpts(state, whole).tournament(None, LEADERS),
        tables=tables,
    )
