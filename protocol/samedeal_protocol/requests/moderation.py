"""Reporting, and what only a moderator may ask."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from samedeal_protocol.codes import Code
from samedeal_protocol.events.moderation import Deed
from samedeal_protocol.requests.races import AboutRace, PlayerId
from samedeal_protocol.requests.tournaments import Note
from samedeal_protocol.wire import Request

NEEDS: dict[Deed, tuple[str, ...]] = {
    "release": ("player", "race"),
    "strike": ("player", "race"),
    "lock_name": ("player",),
    "ban": ("player",),
    "remove_tournament": ("tournament",),
    "dismiss": (),
}


class AboutCase(Request):
    """Names a `player`, one of their games with `race` too, or a `tournament`."""

    player: PlayerId | None = None
    race: Code | None = None
    tournament: Code | None = None

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if (self.player is None) == (self.tournament is None) or (self.race and self.tournament):
            raise ValueError("give a player, a player and a race, or a tournament")
        return self


class Report(AboutCase):
    """Tells the moderators of a name, a finished game, or a tournament. Answered by `ok`."""

    type: Literal["report"] = "report"
    reason: Note | None = None


class Moderate(AboutCase):
    """A moderator acts, which closes the case if there is one. Answered by `acts`."""

    type: Literal["moderate"] = "moderate"
    deed: Deed
    """`lock_name` gives the player a guest's name that they cannot change. It leaves a game's
    case open."""
    only_queued: bool = False
    """Refuse with `wrong_phase` unless the case is in the queue, as when another has decided it."""

    @model_validator(mode="after")
    def _has_its_subject(self) -> Self:
        for field in NEEDS[self.deed]:
            if getattr(self, field) is None:
                raise ValueError(f"{field}: is required for this deed")
        return self


class UndoAct(Request):
    """A moderator takes back an act, and its case is open again. Answered by `acts`."""

    type: Literal["undo_act"] = "undo_act"
    act: Annotated[int, Field(ge=1, le=2**53)]


class ListCases(Request):
    """For a moderator. Answered by `cases`, 20 at a time."""

    type: Literal["cases"] = "cases"
    offset: Annotated[int, Field(ge=0, le=2**31)] = 0


class ListActs(Request):
    """For a moderator. Answered by `acts`, 20 at a time."""

    type: Literal["acts"] = "acts"
    offset: Annotated[int, Field(ge=0, le=2**31)] = 0


class GetSealedFrames(AboutRace):
    """For a moderator: `frames` of a finished game, unless they can still play its deal."""

    type: Literal["sealed_frames"] = "sealed_frames"
    player: PlayerId
    offset: Annotated[int, Field(ge=0, le=2**31)] = 0


ModerationRequest: TypeAlias = Report | Moderate | UndoAct | ListCases | ListActs | GetSealedFrames
