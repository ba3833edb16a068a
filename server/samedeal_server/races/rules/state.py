"""A race as it is stored, apart from its moves.

Times are race time: Unix milliseconds less every outage so far, so that a deadline needs no
rewriting when the service has been down.
"""

from typing import Any, Self

from samedeal_protocol.events.players import Player
from samedeal_protocol.events.races import (
    Ending,
    Kind,
    OfferState,
    Phase,
    RatingChange,
    Ruled,
    Unlisted,
    Unrated,
)
from samedeal_protocol.games import ModeName
from samedeal_protocol.settings import Settings, Strength
from samedeal_server.deals.rules import Deal
from samedeal_server.values import Stored


class Result(Stored):
    rank: int
    score: int
    won: bool
    time: int
    """From the start until the final score was first reached, less `waited`."""
    moved: bool
    assisted: bool
    entries: int
    """How many lines the seat has in the journal. By it a cache knows that it has them all."""
    rating: RatingChange | None = None
    waited: int = 0
    unlisted: Unlisted | None = None
    held: bool = False
    struck: bool = False
    off_best: bool = False
    win_capped: bool = False
    rating_capped: bool = False
    rating_withdrawn: RatingChange | None = None
    """What `rating` was, while a moderator has taken it back."""
    replaced: tuple[tuple[str, int], ...] = ()
    """By period, the merit that this game pushed off the `best` board."""

    @property
    def stands(self) -> bool:
        return not (self.held or self.struck)


class Entrant(Stored):
    id: str
    name: str
    bot: bool = False
    strength: Strength | None = None
    """Set for a house bot, which the server itself plays."""
    ready: bool = False
    hinted: bool = False
    wins: int = 0
    """The tally of the races that this one is a rematch of."""
    result: Result | None = None
    declined: bool = False
    """Whether they gave up their seat in a rematch themselves."""
    borrowed: bool = False
    """Whether `name` is that of a tournament entry which was moved to this player's device."""
    ruled: Ruled | None = None

    @classmethod
    def of(cls, player: Player, *, ready: bool = False) -> Self:
        return cls(id=player.id, name=player.name, bot=player.bot, ready=ready)

    @property
    def tally(self) -> int:
        return self.wins + bool(self.result and self.result.moved and self.result.rank == 1)


class StoredOffer(Stored):
    by: str
    state: OfferState
    declined: tuple[str, ...] = ()


class RaceState(Stored):
    code: str
    mode: ModeName
    settings: Settings
    deal: Deal
    entrants: tuple[Entrant, ...]
    """Longest seated first. From the countdown on, an index here is a seat's number for good."""
    host: str | None
    touched_at: int
    version: int = 0
    phase: Phase = "lobby"
    kind: Kind = "casual"
    quorum: int | None = None
    """How many ready players start the race, if fewer than its seats."""
    barred: tuple[str, ...] = ()
    starts_at: int | None = None
    closes_at: int | None = None
    stopped: bool = False
    """Whether `closes_at` is an organiser's doing, and not the time limit."""
    offline: tuple[str, ...] = ()
    """The racers who have moved and then lost their line."""
    grace_until: int = 0
    """One of them has come back, and the idle limit falls no sooner than this."""
    ended_at: int | None = None
    ending: Ending | None = None
    unrated: Unrated | None = None
    staked_on: str | None = None
    """Once over: the day whose bankroll paid for a Vegas deal."""
    lost: int | None = None
    """Once over: what to add to these times to get Unix time."""
    carried: int | None = None
    """Solo Vegas: the running total without this game, while the game counts towards it."""
    rematch: str | None = None
    next_offer: StoredOffer | None = None
    """How the newest offer of a rematch stands."""
    previous: str | None = None
    maker: str | None = None
    """Who offered this rematch. The first release did not say, and its offers have no roll call."""
    lapse: OfferState | None = None
    former: tuple[Entrant, ...] = ()
    """Those who have given up a seat in this rematch, or have wins from before it and no seat."""
    tournament: str | None = None
    overlaps: bool = False
    """Whether one of its players was still in another rated race when it was dealt."""
    caster: str | None = None
    """The SHA-256 of the key that shows this race's boards open."""
    caster_delay: int = 0
    """The milliseconds by which whoever watches with that key is kept behind."""
    day: str | None = None
    challenge: str | None = None
    """That of an attempt or a practice game; or the one that this lobby became."""
    recorded: bool = False
    """Whether this attempt is a quick match, to be raced by whoever comes next."""
    rival: str | None = None
    """Whose recorded run it is against."""
    given: int | None = None
    """Set in a trial, which counts for nothing: the moves of another game that it starts with."""
    secret_until: int | None = None
    """Others may be playing this deal until then, so it stays closed after the race is over."""

    @property
    def solo(self) -> bool:
        return self.settings.seats == 1

    @property
    def is_attempt(self) -> bool:
        return self.kind in ("daily", "challenge")

    @property
    def is_trial(self) -> bool:
        return self.given is not None

    @property
    def ended(self) -> bool:
        return self.phase in ("over", "cancelled")

    @property
    def dealt(self) -> bool:
        return self.phase in ("running", "over")

    @property
    def played_by(self) -> list[str]:
        """Once over: the players who made a move. House bots are not players."""
        return [e.id for e in self.entrants if e.result and e.result.moved and not e.strength]

    def is_public(self, now: int) -> bool:
        """Whether nobody can still play this deal for a result."""
        return self.phase == "over" and now >= (self.secret_until or 0)

    def entrant(self, player: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.id == player), None)

    def with_entrant(self, player: str, **changes: Any) -> Self:
        entrants = tuple(e.but(**changes) if e.id == player else e for e in self.entrants)
        return self.but(entrants=entrants)
