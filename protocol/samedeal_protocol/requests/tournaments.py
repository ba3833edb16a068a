"""Requests about tournaments. Each is answered by `tournament`, unless it says otherwise."""

from functools import partial
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from samedeal_protocol.codes import Code
from samedeal_protocol.events.tournaments import FormatName
from samedeal_protocol.excerpts import Window
from samedeal_protocol.games import ModeName
from samedeal_protocol.names import clean_text
from samedeal_protocol.requests.races import PlayerId
from samedeal_protocol.settings import MAX_SEATS, Choices, Seconds, Strength
from samedeal_protocol.wire import Request, Sparse

MAX_ROUNDS = 30
MAX_BOTS = 64
LONGEST_DELAY = 900
OWN_FIELDS = {"league": ("round_length", "drop", "repeat"), "arena": ("duration",)}

Title = Annotated[str, AfterValidator(partial(clean_text, longest=60))]
Note = Annotated[str, AfterValidator(partial(clean_text, longest=200))]
Key = Annotated[str, Field(max_length=256)]
Ordinal = Annotated[int, Field(ge=1)]
Delay = Annotated[Seconds, Field(ge=0, le=LONGEST_DELAY)]


class CreateTournament(Request, Choices):
    """The caller organises it and is not entered. Answered by `tournament`, with its two keys."""

    type: Literal["create_tournament"] = "create_tournament"
    name: Title
    format: FormatName
    mode: ModeName
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 5
    """For a series, a Swiss or a league. A knockout has as many as its field needs."""
    pause: Annotated[Seconds, Field(ge=0, le=24 * 3600)] = 30
    """Between rounds, or a player's races in an arena. A league's or an arena's default is 0."""
    starts_at: int | None = None
    """When it starts by itself, at most a year ahead. Left out, the organiser starts it."""
    seats: Annotated[int, Field(ge=2, le=MAX_SEATS)] = MAX_SEATS
    """How many may enter."""
    approval: bool = False
    """Whether `join_tournament` only applies, until the organiser answers with `decide_entry`."""
    round_length: Sparse[Annotated[Seconds, Field(ge=1, le=30 * 24 * 3600)]] = None
    """A league needs it: the seconds for which each round is open."""
    drop: Annotated[int, Field(ge=0, lt=MAX_ROUNDS)] = 0
    """League: how many of each player's worst rounds do not count."""
    repeat: bool = False
    """League: whether a new season follows each in which somebody played."""
    duration: Sparse[Annotated[Seconds, Field(ge=1, le=12 * 3600)]] = None
    """An arena needs it: the seconds for which it pairs players."""
    caster_delay: Delay = 0
    """The seconds by which whoever watches with the caster's key is kept behind."""

    @model_validator(mode="after")
    def _fits_its_format(self) -> Self:
        for format, (needed, *others) in OWN_FIELDS.items():
            if self.format == format and getattr(self, needed) is None:
                raise ValueError(f"{needed}: is required for this format")
            for field in (needed, *others) if self.format != format else ():
                if getattr(self, field):
                    raise ValueError(f"{field}: is only for the format {format}")
        if self.caster_delay and self.format == "league":
            raise ValueError("caster_delay: a league shows a caster no boards")
        if self.drop >= self.rounds:
            raise ValueError("drop: must leave at least one round to count")
        return self


class AboutTournament(Request):
    tournament: Code


class JoinTournament(AboutTournament):
    """Enters or applies, or comes back after a pause or withdrawing.

    Safe to repeat. Answered by `tournament`."""

    type: Literal["join_tournament"] = "join_tournament"


class LeaveTournament(AboutTournament):
    """Withdraws, and stops the caller's present race. Answered by `tournament`."""

    type: Literal["leave_tournament"] = "leave_tournament"


class WatchTournament(AboutTournament):
    """Answered by `tournament`, which is then pushed on each change."""

    type: Literal["watch_tournament"] = "watch_tournament"
    tables: bool = False
    """Also push the present `tournament_round`, with live scores."""
    window: Window | None = None
    """The standings to send of a large field."""
    tables_window: Window | None = None
    """Its tables to send, or of a single table the seats. Left out, those of the standings sent."""


class UnwatchTournament(AboutTournament):
    """Stops a tournament's pushes on this connection, but not its races'. Answered by `ok`."""

    type: Literal["unwatch_tournament"] = "unwatch_tournament"


class GetTournamentRound(AboutTournament):
    """Answered by `tournament_round`, for any round that has been paired."""

    type: Literal["tournament_round"] = "tournament_round"
    round: Ordinal
    window: Window | None = None
    """The tables to send of a large field, or of a single table the seats."""


class ListTournaments(Request):
    """Answered by `tournaments`."""

    type: Literal["tournaments"] = "tournaments"
    only_scheduled: bool = False
    """Leave `listed` and `mine` empty."""


class StartTournament(AboutTournament):
    """The organiser starts it, with two entrants or more. Answered by `tournament`."""

    type: Literal["start_tournament"] = "start_tournament"


class HoldTournament(AboutTournament):
    """The organiser keeps the next round from starting. Answered by `tournament`."""

    type: Literal["hold_tournament"] = "hold_tournament"


class ResumeTournament(AboutTournament):
    """The organiser lets the next round start once its pause is up. Answered by `tournament`."""

    type: Literal["resume_tournament"] = "resume_tournament"


class EndTournament(AboutTournament):
    """The organiser ends it early; races stop at their present scores. Answered by `tournament`."""

    type: Literal["end_tournament"] = "end_tournament"


class CancelTournament(AboutTournament):
    """The organiser calls it off, with no winner. Answered by `tournament`."""

    type: Literal["cancel_tournament"] = "cancel_tournament"


class AddTournamentBots(AboutTournament):
    """The organiser enters house bots. Answered by `tournament`."""

    type: Literal["add_tournament_bots"] = "add_tournament_bots"
    count: Annotated[int, Field(ge=1, le=MAX_BOTS)] = 1
    strength: Strength = "medium"


class RemoveEntrant(AboutTournament):
    """The organiser removes a player, for good. Answered by `tournament`."""

    type: Literal["remove_entrant"] = "remove_entrant"
    player: PlayerId


class SetResult(AboutTournament):
    """The organiser sets a table's result, and stops its race. Answered by `tournament`."""

    type: Literal["set_result"] = "set_result"
    round: Ordinal
    table: Ordinal
    points: dict[PlayerId, float]
    """By player: 1, 0.5 or 0 for both of a pair, or in a series the scores to be replaced."""
    note: Note
    """Shown to everyone."""


class IssueEntryKey(AboutTournament):
    """The organiser asks for a key that moves an entry to a new device. Answered by `entry_key`."""

    type: Literal["entry_key"] = "entry_key"
    player: PlayerId
    link: Annotated[str, Field(max_length=300, pattern=r"^[!-~]+$")] | None = None
    """The start of a link that the key completes, for the reply's `qr`."""


class ClaimEntry(AboutTournament):
    """Takes over an entry, and its seat in the present race. Answered by `tournament`."""

    type: Literal["claim_entry"] = "claim_entry"
    key: Key | None = None
    """Left out, the caller takes back the entry that they made, from the device that holds it."""
    check: bool = False
    """Move nothing, but be refused if the claim would be."""


class RecoverTournament(AboutTournament):
    """Makes the caller an organiser, by the recovery key. Answered by `tournament`."""

    type: Literal["recover_tournament"] = "recover_tournament"
    key: Key


class RerunTournament(AboutTournament):
    """Opens a lobby like a finished tournament's. Answered by the new `tournament`, with its keys.

    For its organiser there is only ever one, which the finished one then names as `next`.
    """

    type: Literal["rerun_tournament"] = "rerun_tournament"
    starts_at: int | None = None


class PauseEntry(AboutTournament):
    """Arena: is not paired again until `join_tournament`. Answered by `tournament`."""

    type: Literal["pause_entry"] = "pause_entry"


class SetApproval(AboutTournament):
    """The organiser starts or stops approving each entry. Answered by `tournament`."""

    type: Literal["set_approval"] = "set_approval"
    required: bool


class ListApplicants(AboutTournament):
    """The organiser asks who waits for approval. Answered by `applicants`."""

    type: Literal["applicants"] = "applicants"


class DecideEntry(AboutTournament):
    """The organiser lets an applicant in, or declines them for good. Answered by `tournament`."""

    type: Literal["decide_entry"] = "decide_entry"
    player: PlayerId
    admit: bool


class ReplaceKey(AboutTournament):
    """The organiser replaces a key that has leaked. Answered by `tournament`, with the new one.

    A new recovery key also leaves the caller as the only organiser.
    """

    type: Literal["replace_key"] = "replace_key"
    which: Literal["recovery", "caster"]


class ListSeasons(AboutTournament):
    """Answered by `seasons`."""

    type: Literal["seasons"] = "seasons"


class SetCasterDelay(AboutTournament):
    """The organiser keeps the caster behind, also in races in play. Answered by `tournament`."""

    type: Literal["set_caster_delay"] = "set_caster_delay"
    delay: Delay
    """In seconds. 0 is live."""


class GetBroadcast(AboutTournament):
    """Answered by `broadcast`. Nothing is pushed, so ask about once a second."""

    type: Literal["broadcast"] = "broadcast"
    key: Key | None = None
    """The caster's key. With it the answer is as far behind as the caster's races."""


TournamentRequest: TypeAlias = (
    CreateTournament
    | JoinTournament
    | LeaveTournament
    | WatchTournament
    | UnwatchTournament
    | GetTournamentRound
    | ListTournaments
    | StartTournament
    | HoldTournament
    | ResumeTournament
    | EndTournament
    | CancelTournament
    | AddTournamentBots
    | RemoveEntrant
    | SetResult
    | IssueEntryKey
    | ClaimEntry
    | RecoverTournament
    | RerunTournament
    | PauseEntry
    | SetApproval
    | ListApplicants
    | DecideEntry
    | ReplaceKey
    | ListSeasons
    | SetCasterDelay
    | GetBroadcast
)
