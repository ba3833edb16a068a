"""What a race counts for. `people` are the ids of its entrants who may be listed."""

from collections.abc import Set

from samedeal_protocol.events.races import Unlisted, Unrated
from samedeal_protocol.games import MODES
from samedeal_server.races.rules.state import Entrant, RaceState, Result


def is_secret(race: RaceState) -> bool:
    """Whether nobody could have known the deal. No other deal counts on any leaderboard."""
    return race.deal.source == "server"


def is_easier(race: RaceState) -> bool:
    """A playable deal is fair among those who race it, but not beside scores from other deals."""
    return race.settings.deal == "playable"


def is_for_dollars(race: RaceState) -> bool:
    return is_secret(race) and MODES[race.mode].dollars and not (race.recorded or is_easier(race))


def movers(race: RaceState) -> dict[str, Result]:
    return {e.id: e.result for e in race.entrants if e.result and e.result.moved}


def counted(race: RaceState, people: Set[str]) -> dict[str, Result]:
    return {e.id: e.result for e in race.entrants if e.result and not why_unlisted(race, e, people)}


def why_unlisted(race: RaceState, entrant: Entrant, people: Set[str]) -> Unlisted | None:
    result = entrant.result
    if not (result and result.moved):
        return "no_move"
    if not is_secret(race):
        return "known_deal"
    if race.recorded:
        return "recorded"
    if entrant.id not in people:
        return "bot" if entrant.bot else "ineligible"
    if entrant.hinted and race.tournament:
        # A tournament has no hints, and uses the mark for a seat that changed devices.
        return "moved_entry"
    if result.assisted:
        return "hint" if entrant.hinted else "peek"
    return None if result.stands else "struck" if result.struck else "held"


def winner(race: RaceState, people: Set[str]) -> str | None:
    """Whoever is alone in first place, over at least one other person who made a move."""
    results = movers(race)
    first = [id for id, result in results.items() if result.rank == 1]
    if len(first) == 1 and first[0] in counted(race, people) and len(results.keys() & people) > 1:
        return first[0]
    return None


def may_be_rated(race: RaceState) -> bool:
    """As far as can be told before it is played."""
    pair = [entrant.bot for entrant in race.entrants] == [False, False]
    return pair and race.kind in ("quick", "tournament") and not race.overlaps


def is_rated(race: RaceState, people: Set[str]) -> bool:
    """A quick match or a tournament's race, on a secret deal, between two people who both moved.

    An assisted player can gain nothing, and cannot escape a loss by peeking either.
    """
    return why_unrated(race, people) is None


def why_unrated(race: RaceState, people: Set[str]) -> Unrated | None:
    results = movers(race)
    faults: dict[Unrated, bool] = {
        "rematch": race.kind == "casual" and race.previous is not None,
        "casual": race.kind not in ("quick", "tournament"),
        "known_deal": not is_secret(race),
        "field": len(race.entrants) != 2,
        "bot": any(entrant.bot and entrant.id not in people for entrant in race.entrants),
        "ineligible": any(entrant.id not in people for entrant in race.entrants),
        "overlap": race.overlaps,
        "no_move": len(results) < len(race.entrants),
        "assisted": any(result.assisted and result.rank == 1 for result in results.values()),
        "struck": any(result.struck for result in results.values()),
        "held": any(result.held for result in results.values()),
        "capped": all(result.rating_capped for result in results.values()),
    }
    return next((reason for reason, holds in faults.items() if holds), None)


def as_played(race: RaceState) -> RaceState:
    """With no result held or struck."""
    plain = (
        e.but(result=e.result and e.result.but(held=False, struck=False)) for e in race.entrants
    )
    return race.but(entrants=tuple(plain))


def explained(race: RaceState, people: Set[str]) -> RaceState:
    """A finished race with the reasons for whatever it does not count for."""

    def explain(entrant: Entrant, result: Result) -> Result:
        off_best = result.off_best or is_easier(race)
        return result.but(unlisted=why_unlisted(race, entrant, people), off_best=off_best)

    entrants = tuple(e.but(result=e.result and explain(e, e.result)) for e in race.entrants)
    return race.but(entrants=entrants, unrated=None if race.solo else why_unrated(race, people))
