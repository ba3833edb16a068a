"""A ruling is copied to its race, whose result is where its players are looking."""

from samedeal_protocol.events.races import Ruled
from samedeal_server.races.rules.state import RaceState
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.state import Match, TournamentState


def to_post(state: TournamentState) -> dict[str, Match]:
    """By race, the tables that have a ruling which their race may not show yet."""
    new = state.rulings[state.rulings_posted :]
    matches = (state.match_at(ruling.round, ruling.table) for ruling in new)
    return {match.race: match for match in matches if match and match.race and match.notes}


def shown_on(state: TournamentState, match: Match, race: RaceState) -> RaceState:
    entrants = list(race.entrants)
    for seat, (note, points) in enumerate(zip(match.notes, match.points or (), strict=True)):
        if note is None:
            continue
        if FORMATS[state.format].scored:
            ruled = Ruled(note=note, score=round(points))
        else:
            ruled = Ruled(note=note, points=points)
        entrants[seat] = entrants[seat].but(ruled=ruled)
    return race if tuple(entrants) == race.entrants else race.but(entrants=tuple(entrants))


def with_posted(state: TournamentState, count: int) -> TournamentState:
    return state if count <= state.rulings_posted else state.but(rulings_posted=count)
