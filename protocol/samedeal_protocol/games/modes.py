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
    game: str = ""
    """What it is a variant of, as its boards name it."""

    def format_score(self, score: int) -> str:
        if not self.dollars:
            return str(score)
        return f"-${-score}" if score < 0 else f"${score}"


def _aces_up(title: str, *, strict: bool) -> Mode:
    return Mode(title, partial(AcesUp.dealt, strict=strict), 300, 0, 48, game="aces-up")


def _vegas(title: str, *, draws: int, passes: int) -> Mode:
    deal = partial(Vegas.dealt, draws=draws, passes=passes)
    return Mode(title, deal, 600, -52, 208, dollars=True, game="vegas")


MODES: dict[ModeName, Mode] = {
    "aces-up": _aces_up("Aces Up", strict=False),
    "aces-up-strict": _aces_up("Aces Up, strict", strict=True),
    "vegas-3": _vegas("Vegas, draw 3", draws=3, passes=3),
    "vegas-1": _vegas("Vegas, draw 1", draws=1, passes=1),
}


def mode_of(name: str) -> Mode:
    """For a client, which may be told of a mode that is newer than this package."""
    return MODES.get(cast(ModeName, name)) or Mode(name, _cannot_deal, 0, 0, 0)


def _cannot_deal(deck: Deck) -> Position:
    raise ValueError("this mode needs a newer Same Deal")
