"""The table of modes. The architecture guide lists what else a new game takes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeAlias, cast

from samedeal_protocol.cards import Deck
from samedeal_protocol.games.aces_up import AcesUp
from samedeal_protocol.games.position import Position
from samedeal_protocol.games.vegas import Vegas

ModeName: TypeAlias = Literal["aces-up", "aces-up-strict", "vegas-3", "vegas-1"]


@dataclass(frozen=True, slots=True)
class Mode:
    title: str
    deal: Callable[[Deck], Position]
    time_limit: int
    """A race's default, in seconds."""
    opening_score: int
    winning_score: int
    dollars: bool = False

    def format_score(self, score: int) -> str:
        if not self.dollars:
            return str(score)
        return f"-${-score}" if score < 0 else f"${score}"


MODES: dict[ModeName, Mode] = {
    "aces-up": Mode("Aces Up", partial(AcesUp.dealt, strict=False), 300, 0, 48),
    "aces-up-strict": Mode("Aces Up, strict", partial(AcesUp.dealt, strict=True), 300, 0, 48),
    "vegas-3": Mode("Vegas, draw 3", partial(Vegas.dealt, draws=3, passes=3), 600, -52, 208, True),
    "vegas-1": Mode("Vegas, draw 1", partial(Vegas.dealt, draws=1, passes=1), 600, -52, 208, True),
}


def mode_of(name: str) -> Mode:
    """For a client, which may be told of a mode that is newer than this package."""
    return MODES.get(cast(ModeName, name)) or Mode(name, _cannot_deal, 0, 0, 0)


def _cannot_deal(deck: Deck) -> Position:
    raise ValueError("this mode needs a newer Same Deal")
