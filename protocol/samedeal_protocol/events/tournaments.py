"""Messages about tournaments."""

from typing import Literal, TypeAlias

from pydantic import Field

from samedeal_protocol.events.players import Player
from samedeal_protocol.excerpts import Excerpt
from samedeal_protocol.games import ModeName
from samedeal_protocol.settings import Seconds, Settings
from samedeal_protocol.wire import Event, Open, Part, Sparse, StoredPart

FormatName: TypeAlias = Literal["series", "swiss", "knockout", "league", "arena"]
TournamentPhase: TypeAlias = Literal["lobby", "running", "over", "cancelled"]
Tiebreak: TypeAlias = Literal["time", "buchholz", "sonneborn_berger", "wins"]
EntryStatus: TypeAlias = Literal["active", "paused", "absent", "withdrawn", "eliminated", "removed"]
Points: TypeAlias = int | float


class Standing(Part):
    rank: int
    """Players who are level on points and on every tie-break share one. Once it is over, whoever
    has not played ranks fourth at best, and whoever was knocked out second at best."""
    player: Player
    points: Points
    tiebreaks: list[Points]
    """One value for each of the tournament's `tiebreaks`."""
    status: Open[EntryStatus]
    """`absent` is withdrawn for missing two races in a row. `removed` players rank last. An arena
    does not pair the `paused`."""
    seeding: int
    """From 1: by rating once the tournament has started, and before that by order of entry."""
    namesake: Sparse[bool] = None
    """Only if true: another entrant's name looks like this one, or in an excerpt is the same."""
    unplayed: Sparse[bool] = None
    """Once over, and only if true: they made no move in any race, and so take no place."""
    missed: Sparse[int] = None
    """Series or league: the rounds in which they made no move, if any. Fewer wins a tie."""
    moved_from: Sparse[str] = None
    """The id of the player who made this entry, while another device holds it."""
    scores: Sparse[list[int | None]] = None
    """League: one for each round so far. Null if they have not played it."""
    dropped: Sparse[list[int]] = None
    """League: the rounds, from 1, that do not count for them as things stand."""
    climbed: Sparse[int] = None
    """League: the places that they have gained in the newest round with a result."""
    to_play: Sparse[bool] = None
    """League, and only if true: they have not begun the open round."""
    races: Sparse[int] = None
    """Arena: how many they have finished."""
    form: Sparse[str] = None
    """Arena: their last ten, oldest first: `w`on, `d`rawn, `l`ost, or `n`o move."""
    streak: Sparse[int] = None
    """Arena: wins in a row. From two on, their next race counts double."""


class Ruling(StoredPart):
    """A result that the organiser has set."""

    round: int
    table: int
    note: str


class Tournament(Event):
    """Pushed on each change to the organiser, the entrants and the watchers."""

    type: Literal["tournament"] = "tournament"
    tournament: str
    version: int
    name: str
    format: Open[FormatName]
    mode: Open[ModeName]
    settings: Settings
    """Those of its races, except that `seats` is how many may enter."""
    organisers: list[str]
    """The ids of its creator, and of whoever has used the recovery key."""
    phase: Open[TournamentPhase]
    round: int
    """The round being played, or in a pause the one just played. 0 before the first."""
    rounds: int
    """How many are planned. In a knockout's lobby it grows with the field."""
    pause: Seconds
    starts_at: int | None
    """The set time of the start, or once started, when that was."""
    next_round_at: int | None
    """When the next round is due. Null during a round, and while waiting for the organiser."""
    held: bool
    """Whether the next round waits until the organiser resumes."""
    ended_early: bool
    races: list[str]
    """The present round's. In an excerpt: the reader's own, or else the first. An arena has one
    round, and lists the races in play."""
    tiebreaks: list[Open[Tiebreak]]
    """In the order in which they apply. Less `time` is better; it is in milliseconds."""
    standings: list[Standing]
    """Best first."""
    rulings: list[Ruling]
    caster_key: str | None = None
    """For `watch`, to see the boards open. Only in a reply to an organiser."""
    recovery_key: str | None = None
    """For `recover_tournament`. Only in the reply to `create_tournament`."""
    excerpt: Sparse[Excerpt] = None
    """Set if `standings` is a part of the field."""
    podium: Sparse[list[int]] = None
    """In an excerpt, once over: how many came first, second and third. Four of each are sent."""
    byes: Sparse[list[str]] = None
    """The ids of those with a bye in the present round. In an excerpt, only the reader's own."""
    removed: Sparse[list[str]] = None
    """The ids of the last 16 whom the organiser removed before the start, and who so have no
    standing. In an excerpt, only the reader's own. Declined applicants are among them."""
    challenge: str | None = None
    """League: the present round, for `play_challenge`."""
    closes_at: Sparse[int] = None
    """When a league's present round closes, or an arena stops pairing."""
    open: Sparse[bool] = None
    """Whether that is yet to happen. Afterwards, games in play still finish and count."""
    round_length: Sparse[Seconds] = None
    drop: Sparse[int] = None
    repeat: Sparse[bool] = None
    to_play: Sparse[int] = None
    """League: how many members have not begun the open round."""
    duration: Sparse[Seconds] = None
    season: Sparse[int] = None
    """From 2, if it follows an earlier season or run."""
    previous: Sparse[str] = None
    next: str | None = None
    """Once over: the next season, or the tournament that its organiser has made to run it again."""
    taken_down: Sparse[bool] = None
    """True if a moderator has removed it. It is then shown as cancelled, and empty."""
    approval: Sparse[bool] = None
    """True if the organiser must approve each entry."""
    applicants: Sparse[list[str]] = None
    """The ids of those who wait for that. In an excerpt, only the reader's own."""
    waiting: Sparse[int] = None
    """How many they are."""
    caster_delay: Sparse[Seconds] = None
    """The seconds by which whoever watches with the caster's key is kept behind, if any."""


class TableSeat(Part):
    id: str
    score: int | None
    """Live while the race runs. Null for a bye."""
    points: Points | None
    """What the table has earned this player, once it is decided."""
    playing: bool
    moved: bool
    player: Sparse[Player] = None
    """In a large field, where the standings sent may not have them."""
    namesake: Sparse[bool] = None


class TournamentTable(Part):
    table: int
    """From 1. In a knockout, the winners of tables 1 and 2 meet at the next round's table 1."""
    race: str | None
    """Null for a bye, which has one seat, and for a place in a bracket that nobody is left in."""
    seats: list[TableSeat]
    decided: bool
    drawn: list[str]
    """Knockout: this table's earlier races, which were drawn."""
    note: str | None
    """Why the organiser set the result."""
    excerpt: Sparse[Excerpt] = None
    """Set if `seats` is a part of a table of everyone, best first."""


class TournamentRound(Event):
    """A round's tables. The present round is pushed to those who watch with `tables`.

    An arena's come newest first. A push has each player's last, and a reply at least the last 100.
    """

    type: Literal["tournament_round"] = "tournament_round"
    tournament: str
    round: int
    tables: list[TournamentTable]
    excerpt: Sparse[Excerpt] = None
    """Set if `tables` is a part of the round."""
    challenge: Sparse[str] = None
    """League: this round's. Each table is one member's attempt at it."""


class EntryKey(Event):
    """Works once, in `claim_entry`. A newer key for the same entry replaces it."""

    type: Literal["entry_key"] = "entry_key"
    tournament: str
    player: str
    key: str
    qr: list[str] | None
    """The QR code of the request's `link` with the key after it: rows of `1` (dark) and `0`."""


class TournamentSummary(Part):
    tournament: str
    name: str
    format: Open[FormatName]
    mode: Open[ModeName]
    phase: Open[TournamentPhase]
    players: int
    round: int
    rounds: int
    starts_at: int | None
    duration: Sparse[Seconds] = None
    season: Sparse[int] = None
    champions: Sparse[list[Player]] = None
    """Once over: who came first, four at most."""


class Tournaments(Event):
    type: Literal["tournaments"] = "tournaments"
    listed: list[TournamentSummary]
    """Public ones: the newest that are open or running, then the latest to finish."""
    mine: list[TournamentSummary]
    """The newest that the caller has organised or entered."""
    scheduled: list[TournamentSummary] = Field(default_factory=list)
    """The server's own arenas that are running or to come, soonest first."""


class Seasons(Event):
    type: Literal["seasons"] = "seasons"
    tournament: str
    seasons: list[TournamentSummary]
    """The last 50 before this one, newest first."""


class Applicants(Event):
    type: Literal["applicants"] = "applicants"
    tournament: str
    players: list[Player]
    """Longest waiting first."""


class FeaturedTable(Part):
    table: int
    race: str
    players: list[Standing]
    """Those of a pair, by seat. Empty for a table of any other size."""


class Broadcast(Event):
    """A tournament as it stood `delay` seconds ago, with its times put back by as much."""

    type: Literal["broadcast"] = "broadcast"
    tournament: str
    delay: Seconds
    info: Tournament
    """An excerpt with the first ten of the standings."""
    tables: list[FeaturedTable]
    """Up to four that are in play. Those of people come before those of house bots, and then
    those whose players stand highest. A league has none."""


TournamentEvent: TypeAlias = (
    Tournament | TournamentRound | EntryKey | Tournaments | Seasons | Applicants | Broadcast
)
