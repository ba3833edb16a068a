"""Messages about a race. Each is a whole picture of its subject, never a difference."""

from typing import Literal, TypeAlias

from samedeal_protocol.events.players import Player
from samedeal_protocol.excerpts import Excerpt
from samedeal_protocol.games import AnyView, ModeName, Move, Status
from samedeal_protocol.settings import Seconds, Settings, Strength
from samedeal_protocol.wire import Event, Open, Part, Sparse, StoredPart

Phase: TypeAlias = Literal["lobby", "countdown", "running", "over", "cancelled"]
Kind: TypeAlias = Literal["casual", "quick", "daily", "tournament", "challenge"]
Source: TypeAlias = Literal["server", "seed", "deck", "replay"]
Ending: TypeAlias = Literal["all_stopped", "time_limit", "idle_limit", "stopped"]
OfferState: TypeAlias = Literal["open", "started", "withdrawn", "gone", "elsewhere", "expired"]
Unrated: TypeAlias = Literal[
    "rematch",
    "casual",
    "known_deal",
    "field",
    "bot",
    "ineligible",
    "no_move",
    "assisted",
    "overlap",
    "held",
    "struck",
    "capped",
]
Unlisted: TypeAlias = Literal[
    "no_move",
    "known_deal",
    "bot",
    "ineligible",
    "hint",
    "peek",
    "recorded",
    "held",
    "struck",
    "moved_entry",
]


class RatingChange(StoredPart):
    before: int
    after: int
    provisional: bool


class Ruled(StoredPart):
    """What a tournament's organiser has set for one player. Ratings follow the race as played."""

    note: str
    score: Sparse[int] = None
    """In a series: what counts in place of their score."""
    points: Sparse[float] = None
    """For a pair: 1 for a win, 0.5 for a draw, 0 for a loss."""


class Racer(Player):
    ready: bool
    seq: int
    score: int
    status: Open[Status]
    rank: int | None
    strength: Open[Strength] | None = None
    """Set for a house bot."""
    assisted: bool = False
    """Whether they took a hint, or undid a move that showed a new card."""
    wins: int = 0
    """Their tally over this race and the ones that it is a rematch of."""
    time: int | None = None
    """Once over: milliseconds until they first reached their final score, less `waited`."""
    rating: RatingChange | None = None
    waited: Sparse[int] = None
    """Once over: the milliseconds in which new cards were on their way to them, if any."""
    away: Sparse[int] = None
    """In an untimed solo game: milliseconds of long pauses so far, or once over within `time`."""
    offline: Sparse[bool] = None
    """True while they have lost their connection, and the race waits longer for them."""
    unlisted: Sparse[Open[Unlisted]] = None
    """Once over: why their game is on no leaderboard. `peek` is an undo of a new card."""
    held: Sparse[bool] = None
    """Once over, and only if true: it was played so fast that it waits for a moderator. It keeps
    its rank here, but is on no leaderboard and changes no rating."""
    off_best: Sparse[bool] = None
    """Once over, and only if true: it counts, but not on `best`, since others shared its deal or
    that was a `playable` one."""
    capped: Sparse[list[Open[Literal["wins", "rating"]]]] = None
    """Once over: where it does not count, as enough have today against this rival or new guests."""
    ruled: Sparse[Ruled] = None
    """Set if a tournament's organiser has overruled their result."""
    seat: Sparse[int] = None
    """In an excerpt: their seat's number, from 0."""
    place: Sparse[int] = None
    """In an excerpt: their present place. Equal scores share one."""


class Offer(Part):
    """A rematch, as both sides see it."""

    by: Player
    state: Open[OfferState]
    """`open` or `started`; or else why it lapsed. Its maker left it (`withdrawn`), lost their
    connection (`gone`) or started something else (`elsewhere`), or it waited too long (`expired`).
    """
    declined: list[Player]
    """Who has refused it: the last eight at most."""


class Race(Event):
    """Pushed on each change of seats or phase."""

    type: Literal["race"] = "race"
    race: str
    version: int
    phase: Open[Phase]
    mode: Open[ModeName]
    host: str | None
    settings: Settings
    commitment: str | None
    seed: str | None
    starts_at: int | None
    ends_at: int | None
    """When the time limit falls, or once over, when the race ended."""
    players: list[Racer]
    kind: Open[Kind] = "casual"
    source: Open[Source] = "server"
    """Who chose the deal. Only the server's own can count on a leaderboard."""
    ending: Open[Ending] | None = None
    rematch: str | None = None
    """The race that follows this one. Null again if the offer of it lapses."""
    previous: str | None = None
    """The race that this one is a rematch of."""
    tournament: str | None = None
    day: str | None = None
    """The UTC day of a daily deal."""
    challenge: Sparse[str] = None
    """The challenge of an attempt or a practice game; or the one that a cancelled lobby became."""
    recorded: Sparse[bool] = None
    """True for an attempt that quick match gave out, which counts on no leaderboard."""
    opens_at: int | None = None
    """While others may be playing this deal: when its seed and record are public at the latest."""
    offer: Sparse[Offer] = None
    """In a rematch's lobby, even if cancelled: its offer. Once over: the newest offer since."""
    unrated: Sparse[Open[Unrated]] = None
    """Once over: why no rating changed. `field`: it was not a race of two. `overlap`: a player
    was still in another rated race when it was dealt. Never for solo games."""
    removed: Sparse[list[str]] = None
    """Until the deal: the ids of those whom the host removed, the last eight at most."""
    excerpt: Sparse[Excerpt] = None
    """Set if `players` is a part of the field: best first, or in a lobby by seat."""
    delay: Sparse[Seconds] = None
    """For a caster: the seconds by which all that they are sent of this race is behind. Its times
    are put back by as much."""
    given: Sparse[int] = None
    """Set, even to 0, in a game that `try_from` began: how many moves were made for the player."""


class Board(Event):
    """One player's cards."""

    type: Literal["board"] = "board"
    race: str
    player: str
    seq: int
    score: int
    status: Open[Status]
    stuck: bool
    legal: list[Move]
    """Every move that the server would accept now. Empty for anyone but the board's player."""
    board: AnyView
    undo_peeks: bool = False
    """Whether `undo` would take back a move that showed a new card, and so count as assistance."""
    total: int | None = None
    """Solo Vegas: the running total, with this game in it."""


class Score(Part):
    id: str
    seq: int
    score: int
    status: Open[Status]
    name: Sparse[str] = None
    """This and the fields below come in an excerpt, whose rows the last `race` may not have had."""
    seat: Sparse[int] = None
    place: Sparse[int] = None
    bot: Sparse[bool] = None
    """Only if true."""
    assisted: Sparse[bool] = None
    """Only if true."""
    offline: Sparse[bool] = None
    """Only if true."""


class Scores(Event):
    """Pushed when anyone's `seq`, score or status changes."""

    type: Literal["scores"] = "scores"
    race: str
    players: list[Score]
    idle_at: int | None = None
    """When the race will end if nobody moves."""
    excerpt: Sparse[Excerpt] = None
    """Set if `players` is a part of the field, best first."""
    spread: Sparse[list[tuple[int, int]]] = None
    """In an excerpt: each score that somebody has, with how many have it."""


class RecordedPlayer(Player):
    score: int
    rank: int
    moves: list[Move]
    times: list[int]
    """For each move, milliseconds since the start."""
    delays: Sparse[list[int]] = None
    """For each move, their line's round trip in milliseconds. Left out if they never waited."""


class Record(Event):
    """All that is needed to check a finished race."""

    type: Literal["record"] = "record"
    race: str
    mode: Open[ModeName]
    seed: str | None
    commitment: str | None
    deck: str
    settings: Settings
    players: list[RecordedPlayer]
    started_at: int | None = None
    format: int = 1
    """2 if a player has `delays`, without which the ranks cannot be checked."""


class Dealt(Event):
    """A finished race's deal: enough to check the shuffle, without the moves."""

    type: Literal["deal"] = "deal"
    race: str
    seed: str | None
    commitment: str | None
    deck: str


RaceEvent: TypeAlias = Race | Board | Scores | Record | Dealt
