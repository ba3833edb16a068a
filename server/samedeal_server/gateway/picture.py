"""A message serialised once, for everyone who gets it."""

from pydantic_core import to_json
from websockets.frames import Frame, Opcode

from samedeal_protocol.wire import Event, RequestId


class Picture:
    __slots__ = ("frame", "json")

    def __init__(self, event: Event) -> None:
        self.json = event.encode()
        self.frame = text_frame(self.json)


def reply_frame(reply: Event | Picture, re: RequestId | None) -> bytes:
    json = reply.json if isinstance(reply, Picture) else reply.encode()
    return text_frame(json if re is None else b'%b,"re":%b}' % (json[:-1], to_json(re)))


def text_frame(json: bytes) -> bytes:
    return Frame(Opcode.TEXT, json).serialize(mask=False)
