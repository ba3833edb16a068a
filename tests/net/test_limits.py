"""Each limit refuses quickly, clearly, and only the one who went past it."""

import asyncio

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus

from samedeal_server.config import Config
from samedeal_server.net.peers import address_of
from samedeal_server.net.websocket import WebSocket
from tests.support.wire import Wire, eventually, race_between


@pytest.fixture
def limited(start_node):
    return lambda **settings: start_node(no_rate_limits=False, **settings)


async def turned_away(node, **options):
    with pytest.raises(InvalidStatus) as refused:
        await Wire.open(node.url, **options)
    return refused.value.response.status_code, bytes(refused.value.response.body).decode()


async def test_a_flood_is_refused_in_order_on_that_connection_alone(limited, connect):
    node = await limited(message_rate=2)
    flooder, bo = await connect(node), await connect(node)
    ids = [await flooder.send("ping") for _ in range(2000)]
    await flooder.reply(ids[-1])
    assert [message["re"] for message in flooder.seen[1:]] == ids
    assert {m["type"] for m in flooder.seen[1:200]} == {"pong"}
    assert len(flooder.all("error", code="rate_limited")) > 500
    await bo.ok("ping")

    async def served():
        return (await flooder.ask("ping"))["type"] == "pong"

    await eventually(served)


async def test_the_defaults_let_500_people_on_one_address_play(limited, connect):
    node = await limited()
    host, *room = await asyncio.gather(*(connect(node) for _ in range(500)))
    races = await asyncio.gather(*map(race_between, room[:250], room[250:]))
    boards = await asyncio.gather(*map(Wire.play, room, races, ["d"] * 249))
    assert {board["seq"] for board in boards} == {1}
    race = await race_between(host)
    moves = enumerate(["d", "undo"] * 60, 1)
    ids = [await host.send("move", race=race, seq=seq, move=move) for seq, move in moves]
    assert (await host.reply(ids[-1]))["seq"] == 120


@pytest.mark.parametrize(
    ("setting", "status", "words"),
    [("max_connections", 503, "server is full"), ("address_connections", 429, "this address")],
)
async def test_connections_are_limited_and_a_place_is_freed(
    limited, connect, setting, status, words
):
    node = await limited(**{setting: 2})
    first, _ = await connect(node), await connect(node)
    refused = await turned_away(node)
    assert (refused[0], words in refused[1]) == (status, True)
    await first.close()
    await eventually(lambda: len(node.node.net.connections) == 1)
    await connect(node)


async def test_a_connection_that_does_not_say_hello_is_closed(limited, connect):
    node = await limited(hello_timeout=600)
    silent, ana = await Wire.open(node.url), await connect(node)
    reader, writer = await asyncio.open_connection(*node.url.removeprefix("http://").split(":"))
    writer.write(b"GET /ws HT")
    await eventually(lambda: len(node.node.net.sockets) == 3)
    for socket in node.node.net.sockets:
        if isinstance(socket, WebSocket):
            socket.receiver.opened_at -= 600
        else:
            socket.heard_at -= 600
    assert await silent.closed() == 1008
    assert await asyncio.wait_for(reader.read(), 20) == b""
    await ana.ok("ping")
    writer.close()


async def test_new_guests_are_limited_and_returning_ones_are_not(limited, connect):
    node = await limited(guests_per_hour=2)
    ana, _, third = await connect(node), await connect(node), await Wire.open(node.url)
    assert "new guests" in await third.refused("rate_limited", "hello")
    await third.hello(token=ana.token)
    await third.close()


async def test_open_races_are_limited_until_one_is_left(limited, connect):
    node = await limited(open_races=2)
    ana, bo = await connect(node), await connect(node)
    first, _ = await race_between(ana), await race_between(ana)
    lobby = (await bo.ok("create", mode="aces-up", deal="any"))["race"]
    await ana.refused("rate_limited", "create", mode="aces-up", deal="any")
    assert "2 unfinished races" in await ana.refused("rate_limited", "join", race=lobby)
    await ana.ok("join", race=first)
    await ana.ok("leave", race=first)
    await ana.ok("join", race=lobby)


async def test_watching_is_limited_until_one_is_dropped(limited, connect):
    node = await limited(watched=2)
    ana, fan = await connect(node), await connect(node)
    races = [await race_between(ana) for _ in range(3)]
    for race in races[0], races[1], races[1]:
        await fan.ok("watch", race=race)
    await fan.refused("rate_limited", "watch", race=races[2])
    await fan.ok("unwatch", race=races[0])
    await fan.ok("watch", race=races[2])


async def test_guessing_codes_stops_lookups_but_not_ones_own_races(limited, connect):
    node = await limited(guesses_per_minute=1)
    ana, bo = await connect(node), await connect(node)
    hers, his = await race_between(ana), await race_between(bo)
    await ana.refused("not_found", "watch", race="ZZZZZZ")
    assert "unknown codes" in await ana.refused("rate_limited", "watch", race=his)
    await ana.play(hers, "d")
    await bo.ok("watch", race=hers)

    async def address_is_stopped():
        reply = await (await connect(node)).ask("join", race="ZZZZZZ")
        return reply["code"] == "rate_limited"

    await eventually(address_is_stopped)
    await (await connect(node, token=bo.token)).ok("join", race=his)


async def test_only_pages_of_this_site_may_connect(start_node):
    node = await start_node(public_url="https://cards.example/", origins="https://club.example")
    for origin in node.url, "https://cards.example", "https://CLUB.example":
        await (await Wire.open(node.url, origin=origin)).close()
    for origin in "https://other.example", "null", "http://127.0.0.1:1", "http://[":
        assert (await turned_away(node, origin=origin))[0] == 403


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.2", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.2", "192.0.2.7, 198.51.100.1, 10.0.0.3", "198.51.100.1"),
        ("::ffff:10.0.0.2", "2001:db8::1:2", "2001:db8::/64"),
        ("10.0.0.2", "nonsense", "10.0.0.2"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_proxy(peer, forwarded, address):
    config = Config(trusted_proxies="10.0.0.0/8, 127.0.0.1")
    assert address_of(peer, Headers({"X-Forwarded-For": forwarded}), config) == address
