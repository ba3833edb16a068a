"""Messages about quick matches, ratings and leaderboards."""

from typing import Literal, TypeAlias

from pydantic import Field

from samedeal_protocol.events.players import Player
from samedeal_protocol.events.races import Kind, RatingChange, Unlisted
from samedeal_protocol.games import ModeName
from samedeal_protocol.wire import Event, Open, Part, Sparse

BoardName: TypeAlias = Literal["rating", "wins", "best", "bankroll", "daily"]
Period: TypeAlias = Literal["day", "week", "all"]


class RunOffer(Part):
    """What `accept_run` would give just now."""

    player: Player | None
    """Whose recorded run. Null if there is none, so that the caller would play first."""
    rating: int | None


class Queued(Event):
    """The caller is waiting for a quick match. Pushed again to offer a recorded run, and a bot."""

    type: Literal["queued"] = "queued"
    mode: Open[ModeName]
    since: int
    """When the wait began."""
    rating: int
    provisional: bool
    bot_offered: bool = False
    """Whether the wait has been long enough to suggest `accept_bot`. The search goes on."""
    race: str | None = None
    """The quick match or tournament race that the caller is still playing. If this is set, they
    are not waiting."""
    run: Sparse[RunOffer] = None
    """Set once the wait has been long enough to suggest `accept_run`. Protocol 2 only."""


class Unqueued(Event):
    """The caller is not waiting. Pushed if their wait is ended or taken over from elsewhere."""

    type: Literal["unqueued"] = "unqueued"
    race: str | None = None
    """The quick match that the caller is playing, if they were paired before they could stop."""


class LeaderboardRow(Part):
    rank: int
    """Equal rows share a rank, and the next is skipped: 1, 1, 3."""
    player: Player
    value: int
    """The rating, the number of wins, the score or the dollars."""
    time: int | None = None
    """`best` and `daily`: the milliseconds that the score took."""
    provisional: bool = False
    """`rating`: whether it has yet to settle."""
    namesake: Sparse[bool] = None
    """Only if true: another name on this page looks like this one, but is spelled otherwise."""


class Leaderboard(Event):
    """One page of a board. Pushed only to a connection that asked for it `live`."""

    type: Literal["leaderboard"] = "leaderboard"
    board: Open[BoardName]
    mode: Open[ModeName]
    period: Open[Period]
    """`all` for `rating`, and `day` for `daily`, whatever was asked."""
    day: str | None
    """The period's first UTC day. Null for all time."""
    total: int
    """How many players the whole board lists."""
    offset: int
    """How many rows come before these."""
    rows: list[LeaderboardRow]
    me: LeaderboardRow | None
    """The caller's own row, on whichever page it is."""
    fair_play: Sparse[bool] = None
    """Only if true: this server has the narrower `best`, and the daily caps."""


class ModeTotals(Part):
    """What a player has done in one mode, over all time."""

    mode: Open[ModeName]
    rating: int | None
    """Null until their first rated race."""
    provisional: bool
    rank: int | None
    """Their place on the `rating` board."""
    rated: int
    """Rated races."""
    games: int
    """Finished games in which they made a move, whether or not those count on a board."""
    solved: int
    """Those of `games` that they played out to the last card."""
    wins: int
    """As on the `wins` board."""
    best: int | None
    best_time: int | None
    bankroll: int | None


class PastRace(Part):
    race: str
    mode: Open[ModeName]
    kind: Open[Kind]
    ended_at: int
    players: int
    rank: int
    score: int
    won: bool
    """Whether they played the deal out to the last card."""
    assisted: bool
    opponent: Player | None
    """The other player in a race of two."""
    rating: RatingChange | None
    opens_at: int | None
    """While others may be playing its deal: when its replay is public at the latest."""
    unlisted: Sparse[Open[Unlisted]] = None
    """Only `held` or `struck`."""
    challenge: Sparse[str] = None
    """The challenge that it was an attempt at. `rank` is then that of a race of one."""


class CoachedGame(Part):
    race: str
    mode: Open[ModeName]
    ended_at: int
    mistakes: int
    given_away: float
    """What those cost, as `coach` has it."""


class Profile(Event):
    """A player's page. Anyone may ask for it."""

    type: Literal["profile"] = "profile"
    player: Player
    since: int
    """When they first came."""
    modes: list[ModeTotals]
    streak: int
    """Days in a row, up to today or yesterday, on which they played a daily deal."""
    longest_streak: int
    races: list[PastRace]
    """Newest first."""
    coached: list[CoachedGame] = Field(default_factory=list)
    """Oldest first: the last 50 in each mode that the coach was asked about, of their unassisted
    games of ten moves or more on a secret deal."""


LadderEvent: TypeAlias = Queued | Unqueued | Leaderboard | Profile
