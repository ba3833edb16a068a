"""A message serialised once, for everyone who gets it."""

from contextlib import suppress
from struct import Struct

from pydantic_core import to_json

from samedeal_protocol.wire import Event, RequestId
from samedeal_server.net import protocol1

TEXT = 0x81
_SHORT, _MEDIUM, _LONG = Struct("!BB").pack, Struct("!BBH").pack, Struct("!BBQ").pack


class Picture:
    __slots__ = ("_old", "frame", "json")

    def __init__(self, event: Event | str) -> None:
        """From a model, or from the JSON of a move's message, which every protocol reads."""
        self.json = event.encode()
        self.frame = text_frame(self.json)
        self._old = (self.json, self.frame) if isinstance(event, str) else None

    def old_json(self) -> bytes:
        """For protocol 1, or `TooNew`."""
        if self._old is None:
            json = protocol1.translated(self.json)
            self._old = json, self.frame if json is self.json else text_frame(json)
        return self._old[0]

    def old_frame(self) -> bytes:
        """For protocol 1. Empty if that cannot show it."""
        if self._old is None:
            with suppress(protocol1.TooNew):
                self.old_json()
        return self._old[1] if self._old else b""


def reply_frame(json: bytes, re: RequestId | None) -> bytes:
    if re is None:
        return text_frame(json)
    if type(re) is int:
        return text_frame(b'%b,"re":%d}' % (json[:-1], re))
    return text_frame(b'%b,"re":%b}' % (json[:-1], to_json(re)))


def text_frame(json: bytes) -> bytes:
    """A whole WebSocket text frame as a server sends it: its length in 7, 16 or 64 bits."""
    size = len(json)
    if size < 126:
        return _SHORT(TEXT, size) + json
    if size < 2**16:
        return _MEDIUM(TEXT, 126, size) + json
    return _LONG(TEXT, 127, size) + json
