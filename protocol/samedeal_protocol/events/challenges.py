"""Messages about challenges: deals that stay open, with one attempt for each player."""

from typing import Literal, TypeAlias

from samedeal_protocol.events.players import Player
from samedeal_protocol.events.races import Unlisted
from samedeal_protocol.excerpts import Excerpt
from samedeal_protocol.games import ModeName
from samedeal_protocol.settings import Settings
from samedeal_protocol.wire import Event, Open, Part, Sparse

ChallengePhase: TypeAlias = Literal["open", "closed"]
ChallengeKind: TypeAlias = Literal["link", "daily", "quick", "league"]


class Attempt(Part):
    """A finished attempt."""

    rank: int | None
    """As in a race. Null for a daily game that is not on the day's board."""
    player: Player
    score: int
    time: int
    """Milliseconds until they first reached their score."""
    won: bool = False
    """Whether they played the deal out to the last card."""
    moved: bool = True
    """Whether they made a move. An attempt without one ranks below all that have one."""
    assisted: bool = False
    race: str | None = None
    """Where its replay is. Null until the deal is public, except in the reader's own."""
    unlisted: Sparse[Open[Unlisted]] = None
    """Why it has no `rank`."""


class HeadToHead(Part):
    """Two players' running tally, over this challenge and those that led to it."""

    players: tuple[Player, Player]
    """The reader is first, if they are one of the two."""
    wins: tuple[int, int]
    draws: int


class LeagueRound(Part):
    tournament: str
    name: str
    round: int


class Challenge(Event):
    """A challenge, as one reader sees it. It holds no card."""

    type: Literal["challenge"] = "challenge"
    challenge: str
    version: int
    """Never falls. Of two pictures, keep the later unless its version is lower."""
    phase: Open[ChallengePhase]
    kind: Open[ChallengeKind]
    """`link` is a player's own. The server opens the rest; `quick` is for quick match."""
    mode: Open[ModeName]
    settings: Settings
    """Those of each attempt."""
    by: Player | None
    """Who made it. Null if the server did, or if they have been removed."""
    closes_at: int
    opens_at: int | None
    """When its seed and replays are public at the latest. Null once they are."""
    commitment: str | None
    seed: str | None
    on_honour: bool
    """Whether the deal could be known beforehand, so that it counts on no leaderboard."""
    day: str | None
    """The UTC day of a daily deal."""
    league: Sparse[LeagueRound] = None
    """Set for a round of a league, which only its members can play."""
    ranked: int
    """How many rows the whole standings have."""
    playing: int
    """How many attempts are in play."""
    standings: list[Attempt]
    """Best first. Above 16 rows it is an excerpt, which has the maker's row too."""
    excerpt: Sparse[Excerpt] = None
    race: str | None = None
    """The reader's attempt, once they have begun it."""
    mine: Attempt | None = None
    """The reader's attempt, once it has ended."""
    against: Attempt | None = None
    """The other attempt in `tally`, or in quick match the recorded run, once it has ended."""
    tally: HeadToHead | None = None
    previous: str | None = None
    """The challenge that this one answers."""
    next: str | None = None
    """The challenge that answers this one, between the two in `tally`."""
    bot_score: int | None = None
    """The `hard` bot's score on a daily deal, once the reader's attempt or the day has ended."""


class Ghost(Part):
    player: Player
    points: list[tuple[int, int]]
    """Milliseconds since the start and the score from then on. The last is the final score."""
    rank: int | None = None
    challenger: bool = False
    """Whether this is the one to beat: the challenge's maker, or the recorded rival."""


class Ghosts(Event):
    """Finished attempts as score over time, best first.

    Of more than 16 it has the best three, the challenger's, and a spread of the rest. An attempt's
    player is pushed the others' before their first board, and on coming back to it.
    """

    type: Literal["ghosts"] = "ghosts"
    race: str | None
    """The attempt that they race beside. Null in the reply to `ghosts`."""
    challenge: str
    total: int
    """How many rows the whole standings have."""
    ghosts: list[Ghost]


class ChallengeNews(Part):
    """A challenge that the reader has made, played, opened or been sent."""

    challenge: str
    phase: Open[ChallengePhase]
    kind: Open[ChallengeKind]
    mode: Open[ModeName]
    by: Player | None
    closes_at: int
    league: Sparse[LeagueRound] = None
    ranked: int
    race: str | None
    """The reader's attempt, once they have begun it."""
    mine: Attempt | None
    invited: bool
    """Whether it was made for the reader, who has not opened it yet."""
    new: int
    """How many others have finished since the reader last watched it."""
    newest: list[Attempt]
    """The last three of them."""
    beaten_by: list[Attempt]
    """Up to three of them who rank above the reader."""


class DailyTry(Part):
    day: str
    mode: Open[ModeName]
    challenge: str
    ranked: int
    race: str | None
    """The reader's attempt, once they have begun it."""
    mine: Attempt | None
    public: bool
    """Whether it can be practised, and its games analysed."""


class Challenges(Event):
    """What has happened since the reader last looked."""

    type: Literal["challenges"] = "challenges"
    challenges: list[ChallengeNews]
    """Those with news first, and then the soonest to close. A closed one comes only with news."""
    today: str
    """The UTC day."""
    dailies: list[DailyTry]
    """Newest first. A day has a deal in a mode only once somebody has asked for it."""


ChallengeEvent: TypeAlias = Challenge | Ghosts | Challenges
