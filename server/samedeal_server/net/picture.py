"""A message serialised once, for everyone who gets it."""

from pydantic_core import to_json

from samedeal_protocol.wire import Event, RequestId


class Picture:
    __slots__ = ("frame", "json")

    def __init__(self, event: Event | str) -> None:
        """From a model, or from its JSON."""
        self.json = event.encode()
        self.frame = text_frame(self.json)


def reply_frame(reply: Event | Picture | str, re: RequestId | None) -> bytes:
    json = reply.json if isinstance(reply, Picture) else reply.encode()
    return text_frame(json if re is None else b'%b,"re":%b}' % (json[:-1], to_json(re)))


def text_frame(json: bytes) -> bytes:
    """A whole WebSocket text frame as a server sends it: its length in 7, 16 or 64 bits."""
    size = len(json)
    if size < 126:
        return b"\x81%c%b" % (size, json)
    if size < 2**16:
        return b"\x81\x7e%b%b" % (size.to_bytes(2), json)
    return b"\x81\x7f%b%b" % (size.to_bytes(8), json)
