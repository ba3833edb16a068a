"""Requests that make, fill and play a race."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, ValidationInfo, model_validator

from samedeal_protocol.codes import Code
from samedeal_protocol.games import ModeName, Move
from samedeal_protocol.layouts import read_deal
from samedeal_protocol.links import LONGEST, read_player
from samedeal_protocol.settings import Choices, Seats, Strength
from samedeal_protocol.wire import Request, Sparse


def _in_dealing_order(text: str, info: ValidationInfo) -> str:
    """A request with no valid mode is refused for that, whatever its deck."""
    return " ".join(read_deal(text, (info.data or {}).get("mode", "vegas-3")))


DeckText = Annotated[str, AfterValidator(_in_dealing_order)]
Seed = Annotated[str, Field(min_length=1, max_length=64)]
PlayerId = Annotated[str, Field(max_length=LONGEST), AfterValidator(read_player)]


class Create(Request, Choices):
    """Opens a lobby with the caller seated as host. Answered by `race`."""

    type: Literal["create"] = "create"
    mode: ModeName
    seats: Seats = 2
    running_total: bool = True
    seed: Seed | None = None
    deck: DeckText | None = None
    """52 cards in the order of dealing, or a Vegas deal as another solver writes it."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.seed is not None and self.deck is not None:
            raise ValueError("give a seed or a deck, not both")
        return self


class AboutRace(Request):
    race: Code


class Join(AboutRace):
    """Takes a seat, or resumes one; the player's `board` then follows. Answered by `race`."""

    type: Literal["join"] = "join"


class Ready(AboutRace):
    """The countdown starts when every seat is taken and ready. Answered by `race`."""

    type: Literal["ready"] = "ready"
    ready: bool = True


class Start(AboutRace):
    """The host starts with whoever is seated or, in a rematch, has accepted. Answered by `race`."""

    type: Literal["start"] = "start"


class Leave(AboutRace):
    """Frees a seat in the lobby, or stops at the present score. Answered by `race`.

    From a player who has stopped already, it skips to the result if only house bots are playing.
    """

    type: Literal["leave"] = "leave"


class AddBot(AboutRace):
    """The host seats a house bot. Answered by `race`."""

    type: Literal["add_bot"] = "add_bot"
    strength: Strength = "medium"


class RemovePlayer(AboutRace):
    """The host removes a player from the lobby, for good. Answered by `race`."""

    type: Literal["remove_player"] = "remove_player"
    player: PlayerId


class Play(AboutRace):
    """Makes a move. Answered by `board`, once the move is stored."""

    type: Literal["move"] = "move"
    seq: Annotated[int, Field(ge=1)]
    """Numbers the player's moves from 1. A move that is sent again is not played twice."""
    move: Move
    after: Sparse[Annotated[list[Move], Field(max_length=64)]] = None
    """The moves just before it, such as unanswered ones. After any others it is `out_of_order`."""


class Rematch(AboutRace):
    """Offers or accepts a new deal for the same players and settings. Answered by `race`."""

    type: Literal["rematch"] = "rematch"


class Replay(AboutRace):
    """Opens a lobby on a finished race's deal, which counts for nothing. Answered by `race`."""

    type: Literal["replay"] = "replay"
    seats: Seats = 1
    running_total: bool = True


class GetRecord(AboutRace):
    """Answered by `record`, once the race is over."""

    type: Literal["record"] = "record"


class GetDeal(AboutRace):
    """Answered by `deal`, once the record is public."""

    type: Literal["deal"] = "deal"


RaceRequest: TypeAlias = (
    Create
    | Join
    | Ready
    | Start
    | Leave
    | AddBot
    | RemovePlayer
    | Play
    | Rematch
    | Replay
    | GetRecord
    | GetDeal
)
