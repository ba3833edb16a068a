"""Messages for moderators."""

from typing import Literal, TypeAlias

from samedeal_protocol.events.players import Player
from samedeal_protocol.games import ModeName
from samedeal_protocol.wire import Event, Open, Part

Deed: TypeAlias = Literal["release", "strike", "lock_name", "ban", "remove_tournament", "dismiss"]


class GameInQuestion(Part):
    race: str
    mode: Open[ModeName]
    score: int
    time: int
    held: bool
    struck: bool
    reactions: list[int]
    """For each time that new cards were shown, milliseconds until the first of them was used."""
    tournament: str | None
    foresight: list[int] | None = None
    """The numbers of the moves that were poor on what the player had seen, and right on what was
    hidden. Null if the game has not been examined."""
    high_foresight: bool = False
    """Whether those are enough to put the game in the queue."""


class Case(Part):
    """A name, a game or a tournament that has been reported, or a game that is held or has
    high foresight."""

    case: str
    since: int
    about: str | None
    """The player's id, to send with `moderate`. Null if it is about a tournament."""
    player: Player | None
    """Null too if they have been erased."""
    banned: bool
    race: str | None
    game: GameInQuestion | None
    """Null too if its race has expired."""
    tournament: str | None
    title: str | None
    """The tournament's name."""
    reports: int
    """How many players have reported it, up to 20."""
    reasons: list[str]
    """The newest three that they gave."""


class Cases(Event):
    """The moderators' queue: what has been reported, and then the other games, oldest first."""

    type: Literal["cases"] = "cases"
    total: int
    offset: int
    cases: list[Case]


class Act(Part):
    act: int
    at: int
    by: Player | None
    """Null if they have been erased."""
    deed: Open[Deed]
    player: Player | None
    race: str | None
    tournament: str | None
    was: str | None
    """The name that it took away from a player or a tournament."""
    undone_by: Player | None
    undone: bool


class Acts(Event):
    """The moderators' log, newest first."""

    type: Literal["acts"] = "acts"
    total: int
    offset: int
    acts: list[Act]


ModerationEvent: TypeAlias = Cases | Acts
