"""Messages for spectators."""

from typing import Literal, TypeAlias

from samedeal_protocol.events.players import Player
from samedeal_protocol.events.races import Kind
from samedeal_protocol.games import AnyView, ModeName, Move, Status
from samedeal_protocol.settings import Watch
from samedeal_protocol.wire import Event, Open, Part, Sparse


class Spectators(Event):
    """How many connections watch a race without a seat in it, over all nodes."""

    type: Literal["spectators"] = "spectators"
    race: str
    count: int


class Leader(Player):
    score: int


class LiveRace(Part):
    race: str
    mode: Open[ModeName]
    kind: Open[Kind]
    watch: Open[Watch]
    players: int
    leaders: list[Leader]
    """The two highest scores."""
    spectators: int
    starts_at: int
    ends_at: int | None
    tournament: str | None


class LiveRaces(Event):
    """The listed races that are running, the best to watch first."""

    type: Literal["live_races"] = "live_races"
    total: int
    races: list[LiveRace]
    recent: Sparse[list[LiveRace]] = None
    """If asked for: listed races that have lately ended, the best to replay first."""


class Curve(Part):
    id: str
    points: list[tuple[int, int]]
    """Milliseconds since the start and the score from then on, for each change."""


class Progress(Event):
    """Score over time."""

    type: Literal["progress"] = "progress"
    race: str
    duration: int
    players: list[Curve]


class Frame(Part):
    seq: int
    time: int
    move: Move | None
    """The move that led here. Null for the deal."""
    score: int
    status: Open[Status]
    board: AnyView


class Frames(Event):
    """A page of one player's replay: their board after each move."""

    type: Literal["frames"] = "frames"
    race: str
    player: str
    total: int
    frames: list[Frame]


class Outlook(Part):
    id: str
    score: float
    """The expected final score."""
    first: float
    """The chance of first place, from 0 to 1."""


class Outlooks(Part):
    time: int
    """Milliseconds from the start to the boards that these were worked out from."""
    players: list[Outlook]
    """By seat. Of a large field, those likeliest to come first."""


class Forecast(Event):
    """How a running race is likely to end, judged only by cards that its reader may see."""

    type: Literal["forecast"] = "forecast"
    race: str
    time: int = 0
    """Milliseconds from the start to the boards that it was worked out from."""
    players: list[Outlook]
    """By seat. Of a large field, those likeliest to come first."""


class Forecasts(Event):
    """The forecast through a finished race. Until it is `complete`, ask again in a second."""

    type: Literal["forecasts"] = "forecasts"
    race: str
    complete: bool
    moments: list[Outlooks]
    """In order of time, and empty until it is complete. The last is the result."""


WatchEvent: TypeAlias = Spectators | LiveRaces | Progress | Frames | Forecast | Forecasts
