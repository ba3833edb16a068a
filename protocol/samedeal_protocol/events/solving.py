"""What the solver has to say."""

from typing import Literal, TypeAlias

from samedeal_protocol.games import Move
from samedeal_protocol.wire import Event


class Hint(Event):
    type: Literal["hint"] = "hint"
    move: Move | None
    winning: bool | None


SolvingEvent: TypeAlias = Hint
