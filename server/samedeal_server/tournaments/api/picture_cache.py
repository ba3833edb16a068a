"""The pictures of one version of a tournament, each made when first wanted and shared."""

from collections.abc import Iterable
from functools import cached_property

from samedeal_protocol.events.tournaments import Tournament, TournamentRound
from samedeal_protocol.excerpts import SMALL_FIELD, Window
from samedeal_server.net.connection import Connection
from samedeal_server.net.picture import Picture
from samedeal_server.tournaments.rules.excerpts import RoundExcerpts, StandingsExcerpts
from samedeal_server.tournaments.rules.state import TournamentState


def is_large(state: TournamentState) -> bool:
    return len(state.entries) + len(state.applicants) > SMALL_FIELD


def takes_excerpts(connection: Connection, state: TournamentState) -> bool:
    return connection.excerpts and is_large(state)


class StandingsPictures:
    def __init__(self, number: float, state: TournamentState, whole: Tournament) -> None:
        """`number` rises with each version."""
        self.number, self.state, self.whole = number, state, whole
        self._made: dict[tuple[str | None, Window] | None, tuple[Tournament, Picture]] = {}

    def of(self, connection: Connection, window: Window) -> tuple[Tournament, Picture]:
        look = None
        if takes_excerpts(connection, self.state):
            player = connection.player_id
            look = player if self._excerpts.names(player) else None, window
        if look not in self._made:
            event = self._excerpts.tournament(*look) if look else self.whole
            self._made[look] = event, Picture(event)
        return self._made[look]

    @cached_property
    def _excerpts(self) -> StandingsExcerpts:
        return StandingsExcerpts(self.state, self.whole)


class RoundPictures:
    def __init__(self, state: TournamentState, whole: TournamentRound) -> None:
        self.state, self.number, self._whole = state, whole.round, whole

    def of(self, connection: Connection, window: Window, others: Iterable[str] = ()) -> Picture:
        if takes_excerpts(connection, self.state):
            return Picture(self._excerpts.round(connection.player_id, window, others))
        return self._picture

    @cached_property
    def _picture(self) -> Picture:
        return Picture(self._whole)

    @cached_property
    def _excerpts(self) -> RoundExcerpts:
        return RoundExcerpts(self.state, self._whole)
