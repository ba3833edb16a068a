"""What the server keeps about one player, for that player."""

from typing import Literal

from samedeal_protocol.events.ladder import Profile
from samedeal_protocol.events.tournaments import TournamentSummary
from samedeal_protocol.games import Move
from samedeal_protocol.wire import Event, Part


class OwnGame(Part):
    race: str
    seed: str | None
    deck: str
    moves: list[Move]
    times: list[int]
    """For each move, milliseconds since the start."""


class OwnData(Event):
    """It holds no token and no key, so it is safe to pass on."""

    type: Literal["own_data"] = "own_data"
    made_at: int
    profile: Profile
    """With their newest hundred finished races."""
    games: list[OwnGame]
    """The cards and moves of those races, but for any whose deal is still secret."""
    total: int
    """The Vegas running total, without games in play."""
    days: list[str]
    """The UTC days on which they played a daily deal."""
    open_races: list[str]
    challenges: list[str]
    """Those that they have made, played, opened or been sent."""
    tournaments: list[TournamentSummary]
