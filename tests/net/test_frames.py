"""Frames as clients and networks really send them."""

import json

import pytest
from websockets.utils import apply_mask

from samedeal_server.net.websocket import WebSocket
from tests.support.wire import Wire, eventually


@pytest.mark.parametrize(
    ("frame", "re"),
    [
        ('{"type": "join", "id": "a"}', "a"),
        ('{"type": "join", "id": 1.5, "race": 7}', 1.5),
        ('{"type": "ping", "id": true}', None),
        ("[" * 3000, None),
        ('{"type": "rename", "name": "\\ud800"}', None),
        (b"{}", None),
    ],
)
async def test_a_faulty_frame_is_answered_with_its_id_and_harms_nothing(ana, frame, re):
    await ana.socket.send(frame)
    assert (await ana.wait("error", code="bad_message")).get("re") == re
    await ana.ok("ping")


async def test_a_message_may_come_in_fragments_up_to_the_size_limit(ana):
    await ana.socket.send(['{"type": ', "", '"ping", "id": "split"}'])
    await ana.wait("pong", re="split")
    await ana.socket.send(json.dumps({"type": "ping", "id": "full"}).ljust(4096))
    await ana.wait("pong", re="full")
    await ana.socket.send("x" * 4097)
    assert await ana.closed() == 1009


def rename(name):
    return b'{"type":"rename","id":"r","name":"%b"}' % name


@pytest.mark.parametrize(
    "sent",
    [
        rename("Zoë".encode("latin-1")),
        rename(b"\xed\xa0\x80"),
        rename(b"\xc0\xaf").ljust(200),
        [rename(b"Zo\xc3")[:-2], b'"}'],
        [rename(b"Zo"), b"\xc3"],
    ],
    ids=["latin-1", "surrogate", "overlong", "fragments", "cut short"],
)
async def test_text_that_is_not_utf8_closes_the_connection(ana, sent):
    await ana.socket.send(sent, text=True)
    assert await ana.closed() == 1007
    assert ana.seen == [ana.welcome]


async def test_nothing_after_such_text_is_carried_out(node, ana, connect):
    texts = b"\xff", rename(b"Late")
    ana.socket.transport.write(
        b"".join(bytes([0x81, 0x80 + len(t), 0, 0, 0, 0]) + t for t in texts)
    )
    assert await ana.closed() == 1007
    assert (await connect(node, token=ana.token)).welcome["player"]["name"] == "Ana"


async def test_a_fragment_may_end_within_a_character_and_binary_is_not_text(ana):
    await ana.socket.send([bytes([byte]) for byte in rename("Zoë".encode())], text=True)
    assert (await ana.reply("r"))["player"]["name"] == "Zoë"
    await ana.socket.send(b"\xff")
    await ana.wait("error", code="bad_message")
    assert (await ana.ok("ping"))["type"] == "pong"


async def test_hello_comes_first_and_once_in_a_known_version(node, ana):
    stranger = await Wire.open(node.url)
    await stranger.refused("hello_first", "ping")
    for token in "", ana.id, f"{ana.id}.wrong", "}{*":
        await stranger.refused("bad_token", "hello", token=token)
    assert "1 to 2" in await stranger.refused("bad_message", "hello", protocol=3)
    await stranger.hello(protocol=1)
    await stranger.refused("wrong_phase", "hello")
    await stranger.close()


async def test_frames_are_read_however_the_network_cuts_them(ana, monkeypatch):
    def frame(id, mask=b"\0\0\0\0", padding=b""):
        data = b'{"type":"ping","id":%d}%b' % (id, padding)
        return bytes([0x81, 0x80 + len(data)]) + mask + apply_mask(data, mask)

    # The end of the third frame, taken alone, looks like a whole frame. With the byte before them,
    # its first two are a character.
    lookalike = frame(9)
    third = frame(3, padding=b"\xe1" + b" " * len(lookalike))[: -len(lookalike)]
    reads, parse = [], WebSocket.data_received
    monkeypatch.setattr(WebSocket, "data_received", lambda s, d: reads.append(d) or parse(s, d))
    pieces = [frame(1, b"mask") + frame(2)[:3], frame(2)[3:], third, lookalike, frame(4)]
    for count, piece in enumerate(pieces, 1):
        ana.socket.transport.write(piece)
        await eventually(lambda count=count: len(reads) == count)
    assert reads == pieces
    await ana.reply(4)
    assert [(m["type"], m.get("re")) for m in ana.seen[1:]] == [
        ("pong", 1),
        ("pong", 2),
        ("error", None),
        ("pong", 4),
    ]
