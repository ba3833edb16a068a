"""What a race counts for. `people` are the ids of its entrants who may be listed."""

from collections.abc import Set

from samedeal_protocol.games import MODES
from samedeal_server.races.rules.state import RaceState, Result


def is_secret(race: RaceState) -> bool:
    """Whether nobody could have known the deal. No other deal counts on any leaderboard."""
    return race.deal.source == "server"


def is_for_dollars(race: RaceState) -> bool:
    return is_secret(race) and MODES[race.mode].dollars


def movers(race: RaceState) -> dict[str, Result]:
    return {e.id: e.result for e in race.entrants if e.result and e.result.moved}


def counted(race: RaceState, people: Set[str]) -> dict[str, Result]:
    results = movers(race) if is_secret(race) else {}
    return {id: result for id, result in results.items() if id in people and not result.assisted}


def winner(race: RaceState, people: Set[str]) -> str | None:
    """Whoever is alone in first place, over at least one other person who made a move."""
    results = movers(race)
    first = [id for id, result in results.items() if result.rank == 1]
    if len(first) == 1 and first[0] in counted(race, people) and len(results.keys() & people) > 1:
        return first[0]
    return None


def is_rated(race: RaceState, people: Set[str]) -> bool:
    """A quick match or a tournament's race, on a secret deal, between two people who both moved.

    An assisted player can gain nothing, and cannot escape a loss by peeking either.
    """
    results = movers(race)
    return (
        race.kind in ("quick", "tournament")
        and is_secret(race)
        and len(race.entrants) == len(results.keys() & people) == 2
        and not any(result.assisted and result.rank == 1 for result in results.values())
    )
