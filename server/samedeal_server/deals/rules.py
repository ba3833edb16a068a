"""A deal: the order of the cards, and where that came from."""

from math import ceil
from typing import Literal, NamedTuple, Self, TypeAlias

from samedeal_protocol.cards import Deck
from samedeal_protocol.events.races import Source
from samedeal_protocol.games import ModeName, Move
from samedeal_protocol.shuffle import deck_of, new_seed
from samedeal_server.values import Stored

ProvenKind: TypeAlias = Literal["winnable", "playable"]

PLAYABLE_SHARE = 4
"""A pool of playable deals is so many times smaller, since each takes far longer to find."""


class Pool(NamedTuple):
    mode: ModeName
    kind: ProvenKind = "winnable"

    def size(self, pool_size: int) -> int:
        """When it is full, given the operator's setting."""
        return ceil(pool_size / PLAYABLE_SHARE) if self.kind == "playable" else pool_size


class Deal(Stored):
    source: Source
    seed: str | None
    cards: str
    proof: tuple[Move, ...] = ()
    """A winning line, if one was found: the solver's, or on a playable deal the expert's."""

    @classmethod
    def from_seed(cls, seed: str, source: Source, proof: tuple[Move, ...] = ()) -> Self:
        return cls(source=source, seed=seed, cards=" ".join(deck_of(seed)), proof=proof)

    @classmethod
    def shuffled(cls) -> Self:
        return cls.from_seed(new_seed(), "server")

    @classmethod
    def proven(cls, seed: str, proof: tuple[Move, ...]) -> Self:
        return cls.from_seed(seed, "server", proof)

    @property
    def deck(self) -> Deck:
        return tuple(self.cards.split())
