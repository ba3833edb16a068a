"""A deal: the order of the cards, and where that came from."""

from typing import Self

from samedeal_protocol.cards import Deck
from samedeal_protocol.events.races import Source
from samedeal_protocol.games import Move
from samedeal_protocol.shuffle import deck_of, new_seed
from samedeal_server.values import Stored


class Deal(Stored):
    source: Source
    seed: str | None
    cards: str
    proof: tuple[Move, ...] = ()
    """A winning line, if the solver has found one."""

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
