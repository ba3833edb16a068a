"""Requests about tournaments. Each is answered by `tournament`, unless it says otherwise."""

from functools import partial
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from samedeal_protocol.codes import Code
from samedeal_protocol.events.tournaments import FormatName
from samedeal_protocol.excerpts import Window
from samedeal_protocol.games import ModeName
from samedeal_protocol.names import clean_text
from samedeal_protocol.requests.races import PlayerId
from samedeal_protocol.settings import MAX_SEATS, Choices, Seconds, Strength
from samedeal_protocol.wire import Request

MAX_ROUNDS = 30
MAX_BOTS = 64

Title = Annotated[str, AfterValidator(partial(clean_text, longest=60))]
Note = Annotated[str, AfterValidator(partial(clean_text, longest=200))]
Key = Annotated[str, Field(max_length=256)]
Ordinal = Annotated[int, Field(ge=1)]


class CreateTournament(Request, Choices):
    """The caller organises it and is not entered. Answered by `tournament`, with its two keys."""

    type: Literal["create_tournament"] = "create_tournament"
    name: Title
    format: FormatName
    mode: ModeName
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 5
    """For a series or a Swiss. A knockout has as many as its field needs."""
    pause: Annotated[Seconds, Field(ge=0, le=24 * 3600)] = 30
    """Between rounds."""
    starts_at: int | None = None
    """When it starts by itself, at most a year ahead. Left out, the organiser starts it."""
    seats: Annotated[int, Field(ge=2, le=MAX_SEATS)] = MAX_SEATS
    """How many may enter."""


class AboutTournament(Request):
    tournament: Code


class JoinTournament(AboutTournament):
    """Enters, or comes back after withdrawing. Safe to repeat. Answered by `tournament`."""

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
)
