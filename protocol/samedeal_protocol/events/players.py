"""Messages about the connection and its player."""

from typing import Literal, TypeAlias

from samedeal_protocol import VERSION
from samedeal_protocol.wire import Event, Part, Sparse


class Player(Part):
    id: str
    name: str
    bot: bool = False


class Welcome(Event):
    type: Literal["welcome"] = "welcome"
    player: Player
    token: str
    """The player's only credential. Keep it to come back as them."""
    now: int
    races: list[str]
    """The races where this player has a seat and that have not ended."""
    protocol: int = VERSION
    total: int = 0
    """The Vegas running total."""
    public_url: str | None = None
    """Where links for others should point. Null means the address that the client used."""
    local_only: bool = False
    """Whether the node listens on loopback alone, with no public address."""
    edition: Sparse[str] = None
    """Names the web client that the node serves. A page of another edition reloads."""
    moderator: Sparse[bool] = None
    """Only if true."""


class PlayerChanged(Event):
    """The caller's new name. Also pushed to their other connections."""

    type: Literal["player"] = "player"
    player: Player


class Token(Event):
    """Another credential of the caller's."""

    type: Literal["token"] = "token"
    token: str


class Pong(Event):
    type: Literal["pong"] = "pong"
    now: int


class Ok(Event):
    """The reply to a request that has nothing to show."""

    type: Literal["ok"] = "ok"


class Error(Event):
    """A refusal. It changes nothing, except that after `unavailable` the outcome is unknown."""

    type: Literal["error"] = "error"
    code: str
    message: str


PlayerEvent: TypeAlias = Welcome | PlayerChanged | Token | Pong | Ok | Error
