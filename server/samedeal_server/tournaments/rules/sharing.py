"""With too few proven deals, tables share them, and are sealed until their deal is played out."""

from collections.abc import Collection, Sequence
from itertools import cycle

from samedeal_protocol.settings import Settings, Watch
from samedeal_server.deals.rules import Deal
from samedeal_server.races.rules.state import RaceState
from samedeal_server.tournaments.rules.state import TournamentState

MARGIN = 3_600_000
"""Milliseconds. A node's clock runs on through an outage, which the other tables are given back."""


def share_out(
    state: TournamentState, races: Sequence[str], deals: Sequence[Deal]
) -> tuple[TournamentState, dict[str, Deal]]:
    """Each race's deal. They go round in turn, so no deal has two tables more than another."""
    groups = (tuple(races[first :: len(deals)]) for first in range(len(deals)))
    sealed = (*state.sealed, *(group for group in groups if len(group) > 1))
    return state.but(sealed=sealed), dict(zip(races, cycle(deals)))


def sealed_races(state: TournamentState) -> set[str]:
    return {race for group in state.sealed for race in group}


def seal(race: RaceState) -> RaceState:
    """The tournament unseals it. Failing that, the clock does, well after its round has closed."""
    assert race.closes_at is not None
    return race.but(secret_until=race.closes_at + MARGIN, settings=_watched(race, "sealed"))


def unseal(state: TournamentState, race: RaceState) -> RaceState:
    return race.but(secret_until=None, settings=_watched(race, state.settings.watch))


def races_to_open(state: TournamentState) -> list[str]:
    """The sealed races whose deal nobody can play any more."""
    racing = {match.race for match in state.present if match.racing} if state.sealed else set()
    return [race for group in state.sealed if racing.isdisjoint(group) for race in group]


def with_opened(state: TournamentState, races: Collection[str]) -> TournamentState:
    left = (tuple(race for race in group if race not in races) for group in state.sealed)
    return state.but(sealed=tuple(filter(None, left)))


def _watched(race: RaceState, watch: Watch) -> Settings:
    return race.settings.model_copy(update={"watch": watch})
