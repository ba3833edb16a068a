"""Messages about tournaments."""

from typing import Literal, TypeAlias

from samedeal_protocol.events.players import Player
from samedeal_protocol.excerpts import Excerpt
from samedeal_protocol.games import ModeName
from samedeal_protocol.settings import Seconds, Settings
from samedeal_protocol.wire import Event, Open, Part, Sparse, StoredPart

FormatName: TypeAlias = Literal["series", "swiss", "knockout"]
TournamentPhase: TypeAlias = Literal["lobby", "running", "over", "cancelled"]
Tiebreak: TypeAlias = Literal["time", "buchholz", "sonneborn_berger"]
EntryStatus: TypeAlias = Literal["active", "absent", "withdrawn", "eliminated", "removed"]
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
    """`absent` is withdrawn for missing two races in a row. `removed` players rank last."""
    seeding: int
    """From 1: by rating once the tournament has started, and before that by order of entry."""
    namesake: Sparse[bool] = None
    """In an excerpt, and only if true: another entrant has this very name."""
    unplayed: Sparse[bool] = None
    """Once over, and only if true: they made no move in any race, and so take no place."""
    missed: Sparse[int] = None
    """In a series: the rounds in which they made no move, if any. Fewer wins a tie on points."""
    moved_from: Sparse[str] = None
    """The id of the player who made this entry, while another device holds it."""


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
    """The present round's. In an excerpt: the reader's own, or else the first."""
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
    standing. In an excerpt, only the reader's own."""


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
    """A round's tables. The present round is pushed to those who watch with `tables`."""

    type: Literal["tournament_round"] = "tournament_round"
    tournament: str
    round: int
    tables: list[TournamentTable]
    excerpt: Sparse[Excerpt] = None
    """Set if `tables` is a part of the round."""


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


class Tournaments(Event):
    type: Literal["tournaments"] = "tournaments"
    listed: list[TournamentSummary]
    """Public ones: the newest that are open or running, then the latest to finish."""
    mine: list[TournamentSummary]
    """The newest that the caller has organised or entered."""


TournamentEvent: TypeAlias = Tournament | TournamentRound | EntryKey | Tournaments
