"""A tournament as it is stored. Times are race time, except `starts_at`."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from samedeal_protocol.events.players import Player
from samedeal_protocol.events.tournaments import FormatName, Ruling, TournamentPhase
from samedeal_protocol.games import ModeName
from samedeal_protocol.settings import Settings, Strength
from samedeal_protocol.wire import Sparse
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.values import Stored

StoredStatus: TypeAlias = Literal["active", "paused", "absent", "withdrawn", "removed"]


class Entry(Stored):
    id: str
    """The player who holds it now."""
    name: str
    bot: bool = False
    strength: Strength | None = None
    """Set for a house bot."""
    status: StoredStatus = "active"
    before_ban: StoredStatus | None = None
    missed: int = 0
    """How many races in a row they have not turned up to."""
    key: str | None = None
    """The SHA-256 of the key that moves this entry to another player."""
    former: tuple[str, ...] = ()
    """The players who held it before."""
    maker: str | None = None
    """The first of those, whom `former` may have let go of."""
    past: str = ""
    """In an arena: a letter for each of its races whose table has been let go."""

    @property
    def owner(self) -> str:
        """Who made the entry. It bears their name, whoever's device it is on."""
        return self.maker or next(iter(self.former), self.id)

    @property
    def borrowed(self) -> bool:
        return self.owner != self.id

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def player(self) -> Player:
        return Player(id=self.id, name=self.name, bot=self.bot)

    @property
    def entrant(self) -> Entrant:
        return Entrant.of(self.player, ready=True).but(
            strength=self.strength, borrowed=self.borrowed
        )


class SeatResult(NamedTuple):
    """How one seat did in its race."""

    rank: int
    score: int
    time: int
    moved: bool
    came: bool
    """Whether they did anything at all, if only to finish."""


def marks_of(race: RaceState) -> tuple[SeatResult, ...]:
    results = (entrant.result for entrant in race.entrants if entrant.result)
    return tuple(SeatResult(r.rank, r.score, r.time, r.moved, r.entries > 0) for r in results)


class Match(Stored):
    """One table of a round."""

    seats: tuple[int, ...]
    """Entries by number, in the order of the race's seats."""
    race: str | None = None
    """None for a bye."""
    marks: tuple[SeatResult, ...] | None = None
    """Set when the race is over."""
    points: tuple[float, ...] | None = None
    """Set when the table is decided, which the organiser can do before the race is over."""
    drawn: tuple[str, ...] = ()
    """Earlier races at this table."""
    notes: tuple[str | None, ...] = ()
    """Once there is a ruling: for each seat, why the organiser last set its points."""
    ended_at: int | None = None
    """In an arena: when its result was taken."""
    dealt_at: Sparse[tuple[int, ...]] = None
    """This and the next are noted for a caster's delay. One for each of `drawn`, and for `race`."""
    decided_at: Sparse[int] = None

    @property
    def racing(self) -> bool:
        return self.race is not None and self.marks is None

    @property
    def undecided(self) -> bool:
        """Whether its race is over and has settled nothing."""
        return self.marks is not None and self.points is None


class Round(Stored):
    """Of a league, it has a table for each attempt. An arena's one round has all of its tables."""

    matches: tuple[Match, ...]
    open: bool = False
    """Whether it can still gain tables."""
    closes_at: int | None = None
    challenge: str | None = None
    forgotten: int = 0
    """How many tables came before these."""


class TakenDown(Stored):
    """How a tournament was when a moderator removed it."""

    name: str
    phase: TournamentPhase
    held: bool


class TournamentState(Stored):
    code: str
    name: str
    format: FormatName
    mode: ModeName
    settings: Settings
    """Those of its races, except that `seats` is how many may enter."""
    planned: int
    """The rounds that were asked for."""
    pause: float
    organisers: tuple[str, ...]
    recovery: str
    """The SHA-256 of the key that makes an organiser."""
    caster_key: str
    touched_at: int
    version: int = 0
    phase: TournamentPhase = "lobby"
    starts_at: int | None = None
    """Unix time, since people turn up by their own clocks, which no outage stops."""
    next_round_at: int | None = None
    held: bool = False
    ended_early: bool = False
    entries: tuple[Entry, ...] = ()
    """From the start on, the top seed is first, and an index here is an entry's number for good."""
    barred: tuple[str, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    rulings_posted: int = 0
    """How many of them their races have been told of."""
    rounds: tuple[Round, ...] = ()
    sealed: tuple[tuple[str, ...], ...] = ()
    """For each deal that tables have shared, its races that are yet to be opened."""
    approval: bool = False
    applicants: tuple[str, ...] = ()
    round_length: float | None = None
    drop: int = 0
    repeat: bool = False
    duration: float | None = None
    season: int = 1
    earlier: tuple[str, ...] = ()
    """The seasons or runs before this one, oldest first."""
    next: str | None = None
    next_expired: bool = False
    """`next` is then shown to nobody. It stays set, or a league would begin that season again."""
    taken_down: TakenDown | None = None
    caster_delay: float = 0
    """In seconds."""
    began_at: int | None = None
    """This and the next are noted for that delay."""
    ended_at: int | None = None

    @property
    def round_is_open(self) -> bool:
        return bool(self.rounds) and self.rounds[-1].open

    @property
    def time_is_up(self) -> bool:
        """Of an arena."""
        return bool(self.rounds) and not self.rounds[-1].open

    @property
    def ended(self) -> bool:
        return self.phase in ("over", "cancelled")

    @property
    def present(self) -> tuple[Match, ...]:
        """The newest round's tables."""
        return self.rounds[-1].matches if self.rounds else ()

    @property
    def active(self) -> list[int]:
        return [number for number, entry in enumerate(self.entries) if entry.active]

    def decided(self) -> Iterator[tuple[Match, tuple[float, ...]]]:
        """Every table that has a result, with its points."""
        for round in self.rounds:
            for match in round.matches:
                if match.points is not None:
                    yield match, match.points

    def number_of(self, player: str) -> int | None:
        return next((n for n, entry in enumerate(self.entries) if entry.id == player), None)

    def number_owned_by(self, player: str) -> int | None:
        return next((n for n, entry in enumerate(self.entries) if entry.owner == player), None)

    def race_of(self, number: int | None) -> str | None:
        """The race that an entry is in right now."""
        return next((m.race for m in self.present if m.racing and number in m.seats), None)

    def with_entry(self, number: int, **changes: Any) -> Self:
        entries = list(self.entries)
        entries[number] = entries[number].but(**changes)
        return self.but(entries=tuple(entries))

    def match_at(self, round: int, table: int) -> Match | None:
        """Both are counted from 1."""
        if round > len(self.rounds):
            return None
        matches, index = (
            self.rounds[round - 1].matches,
            table - 1 - self.rounds[round - 1].forgotten,
        )
        return matches[index] if 0 <= index < len(matches) else None

    def with_round(self, round: Round) -> Self:
        """Replace the newest."""
        return self.but(rounds=(*self.rounds[:-1], round))

    def with_matches(self, matches: dict[int, Match], round: int = -1) -> Self:
        """Replace some of a round's tables. Both are counted from 0."""
        rounds = list(self.rounds)
        merged = (matches.get(index, old) for index, old in enumerate(rounds[round].matches))
        rounds[round] = rounds[round].but(matches=tuple(merged))
        return self.but(rounds=tuple(rounds))
