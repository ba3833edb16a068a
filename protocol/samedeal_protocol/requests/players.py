"""Requests about the caller."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from samedeal_protocol.names import Name
from samedeal_protocol.wire import Request


class Hello(Request):
    """Comes first. Without a token it makes a guest. Answered by `welcome`."""

    type: Literal["hello"] = "hello"
    name: Name | None = None
    """With a token, this renames the player."""
    token: Annotated[str, Field(max_length=256)] | None = None
    bot: bool = False
    """Declares this player a program, for good."""
    protocol: int | None = None
    """1 or 2. Left out, 1."""
    whole_field: bool = False
    """On protocol 2: be sent every row of a large field, as on 1, and never an excerpt."""


class Rename(Request):
    """Changes the caller's name, also in their open races. Answered by `player`."""

    type: Literal["rename"] = "rename"
    name: Name


class Ping(Request):
    """A heartbeat for clients that cannot send a WebSocket ping. Answered by `pong`."""

    type: Literal["ping"] = "ping"


class NewToken(Request):
    """Makes another token for the caller. The old ones still work. Answered by `token`."""

    type: Literal["new_token"] = "new_token"


class SignOutOthers(Request):
    """Ends every token but one, and closes the connections that used them. Answered by `ok`."""

    type: Literal["sign_out_others"] = "sign_out_others"
    keep: Annotated[str, Field(max_length=256)]
    """One from `new_token`. Store it first, and a lost reply cannot lock you out."""


class DownloadData(Request):
    """What the server keeps about the caller. Answered by `own_data`."""

    type: Literal["download_data"] = "download_data"


class EraseMe(Request):
    """Erases the caller for good. Answered by `ok`, and then their connections close."""

    type: Literal["erase_me"] = "erase_me"
    confirm: Annotated[str, Field(max_length=64)]
    """The caller's own id."""


PlayerRequest: TypeAlias = Hello | Rename | Ping | NewToken | SignOutOthers | DownloadData | EraseMe
