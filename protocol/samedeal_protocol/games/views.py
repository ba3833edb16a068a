"""A board as its player sees it. No field here can hold a face-down card or the stock."""

from collections.abc import Sequence, Set
from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import ConfigDict, Field, field_validator
from pydantic.json_schema import SkipJsonSchema

from samedeal_protocol.cards import FOGGED, Card, Pile
from samedeal_protocol.wire import Part

_BETWEEN = '","'


def pile_json(pile: Sequence[str]) -> str:
    """Cards and moves hold nothing that JSON would escape."""
    return f'["{_BETWEEN.join(pile)}"]' if pile else "[]"


def fog(pile: Pile, clear: Set[Card]) -> Pile:
    return tuple(card if card in clear else FOGGED for card in pile)


class AcesUpView(Part):
    game: Literal["aces-up"] = "aces-up"
    columns: tuple[Pile, ...]
    stock: int

    def fogged(self, clear: Set[Card]) -> Self:
        return self.model_copy(update={"columns": tuple(fog(c, clear) for c in self.columns)})


class ColumnView(Part):
    down: int
    up: Pile


class VegasView(Part):
    game: Literal["vegas"] = "vegas"
    columns: tuple[ColumnView, ...]
    stock: int
    waste: Pile
    """The top three cards, or all of them if there are fewer."""
    waste_size: int
    foundations: dict[str, int]
    """How many cards of each suit are home."""
    pass_: int = Field(alias="pass")
    passes: int

    def fogged(self, clear: Set[Card]) -> Self:
        columns = tuple(ColumnView(down=c.down, up=fog(c.up, clear)) for c in self.columns)
        return self.model_copy(update={"columns": columns, "waste": fog(self.waste, clear)})


View: TypeAlias = Annotated[AcesUpView | VegasView, Field(discriminator="game")]


class UnknownView(Part):
    """The cards of a game that is newer than this package, with its fields as they came."""

    model_config = ConfigDict(extra="allow")

    game: str

    @field_validator("game")
    @classmethod
    def _is_new(cls, game: str) -> str:
        if game in GAMES:
            raise ValueError(f"this is not a whole view of {game}")
        return game


GAMES = {view.model_fields["game"].default for view in get_args(get_args(View)[0])}
AnyView: TypeAlias = View | SkipJsonSchema[UnknownView]
