"""Whatever breaks between a client and the store, each move is made exactly once."""

import asyncio
import shutil

import pytest
from websockets.asyncio.client import connect

import samedeal
from bench.chaos.relay import Relay
from samedeal.link import ANSWER_WITHIN
from tests.support.sdk import running, soon
from tests.support.wire import eventually


async def moves_of(race):
    await race.play("finish")
    await soon(race.result())
    return (await race.record()).players[0].moves


@pytest.mark.parametrize("cut", ["cut_before", "cut_after"])
async def test_a_move_that_is_cut_off_is_made_once(relay, sdk, cut):
    (race,) = await running(await sdk(relay))
    await race.play("d")
    setattr(relay, cut, "move")
    assert (await soon(race.play("d"))).seq == 2
    assert [move["seq"] for move in relay.sent("move")] == [1, 2, 2]
    assert await moves_of(race) == ["d", "d", "finish"]


async def test_a_create_whose_answer_is_lost_is_not_repeated_and_its_seat_is_found(relay, sdk):
    client = await sdk(relay)
    relay.cut_after = "create"
    with pytest.raises(samedeal.ConnectionLost):
        await client.create("aces-up", deal="any")
    assert len(await soon(client.until(lambda: client.races))) == 1
    assert len(relay.sent("create")) == 1


async def test_a_start_whose_answer_is_lost_succeeds(relay, sdk):
    race = await (await sdk(relay)).create("aces-up", deal="any", countdown=30)
    relay.cut_after = "start"
    await soon(race.start())
    assert race.info.phase == "countdown"


async def test_players_and_spectators_learn_what_happened_while_they_were_away(node, relay, sdk):
    ana, bo, cy = await sdk(relay, name="Ana"), await sdk(node), await sdk(relay)
    hers, his = await running(ana, bo, watch="open")
    watched = await cy.watch(hers.code, players=[bo.player.id])
    await hers.play("finish")
    relay.down = True
    relay.cut()
    await soon(ana.until(lambda: not ana.connected))
    await his.play("d")
    await his.play("finish")
    relay.down = False
    assert (await soon(hers.result())).phase == (await soon(watched.result())).phase == "over"
    await soon(cy.until(lambda: watched.boards[bo.player.id].seq == 2))
    assert (ana.player.name, hers.me.rank) == ("Ana", 2)


async def test_a_rematch_offered_during_an_absence_is_heard_of(node, relay, sdk):
    ana = await sdk(relay)
    hers, his = await running(ana, await sdk(node))
    await hers.play("finish"), await his.play("finish"), await soon(hers.result())
    relay.down = True
    relay.cut()
    offer = await his.rematch()
    relay.down = False
    assert await soon(ana.until(lambda: hers.info.rematch)) == offer.code


async def test_a_seat_given_up_elsewhere_is_not_taken_back_on_reconnecting(node, relay, sdk):
    host, ana = await sdk(node), await sdk(relay)
    lobby = await host.create("aces-up", deal="any", seats=3)
    hers = await ana.join(lobby.code)
    relay.down = True
    relay.cut()
    await (await (await sdk(node, token=ana.token)).join(lobby.code)).leave()
    relay.down = False
    await soon(ana.until(lambda: hers.me is None))
    assert [player.id for player in hers.info.players] == [host.player.id]


async def test_patience_runs_out_for_calls_and_waits_alike(relay, sdk):
    (race,) = await running(await sdk(relay, patience=0.3))
    relay.down = True
    relay.cut()
    for call in race.play("d"), race.result():
        with pytest.raises(samedeal.ConnectionLost):
            await soon(call)


async def test_a_game_goes_on_through_a_killed_node(spawn_node, sdk):
    node = await asyncio.to_thread(spawn_node)
    (race,) = await running(await sdk(node))
    await race.play("d")
    node.kill()
    move = asyncio.create_task(race.play("d"))
    await asyncio.to_thread(node.start)
    assert (await soon(move)).seq == 2
    assert await moves_of(race) == ["d", "d", "finish"]


async def test_a_move_waits_out_an_unavailable_store(spawn_redis, start_node, sdk):
    redis = spawn_redis()
    client, heard = await sdk(await start_node(redis=redis.url)), []
    client.listeners.append(heard.append)
    (race,) = await running(client)
    redis.kill()
    move = asyncio.create_task(race.play("d"))
    await eventually(lambda: any(getattr(event, "code", "") == "unavailable" for event in heard))
    await asyncio.to_thread(redis.start)
    assert (await soon(move)).seq == 1
    assert await moves_of(race) == ["d", "finish"]


@pytest.mark.parametrize("moving", [False, True])
async def test_acknowledged_moves_that_the_store_lost_are_put_back(
    spawn_redis, start_node, sdk, tmp_path, moving
):
    redis = spawn_redis()
    client, heard = await sdk(await start_node(redis=redis.url)), []
    (race,) = await running(client)
    await race.play("d")
    replica = shutil.copytree(redis.folder, tmp_path / "a replica that lags")
    await race.play("d"), await race.play("d")
    client.listeners.append(lambda event: heard.append((getattr(event, "seq", 0), race.board.seq)))
    redis.kill()
    redis.folder = replica
    await asyncio.to_thread(redis.start)
    if not moving:
        await eventually(lambda: (1, 3) in heard and heard[-1] == (3, 3))
    assert (await soon(race.play("d"))).seq == 4
    assert min(shown for _, shown in heard) == 3, "the board that the user sees never goes back"
    assert await moves_of(race) == ["d", "d", "d", "d", "finish"]


async def test_a_wait_on_a_race_that_the_store_no_longer_has_fails(
    spawn_redis, start_node, relay, sdk
):
    redis = spawn_redis()
    relay.target = samedeal.link.socket_url((await start_node(redis=redis.url)).url)
    race = await (await sdk(relay)).create("aces-up", deal="any")
    redis.say(f"DEL sd:race:{{{race.code}}}")
    relay.target = samedeal.link.socket_url((await start_node(redis=redis.url)).url)
    relay.cut()
    with pytest.raises(samedeal.Refusal, match="no race"):
        await soon(race.result())


async def test_a_bot_that_does_not_pause_is_slowed_by_the_rate_limit_not_stopped(start_node, sdk):
    node = await start_node(no_rate_limits=False, message_burst=4, message_rate=20)
    (race,) = await running(await sdk(node))
    for _ in range(12):
        await race.play("d")
    assert await moves_of(race) == ["d"] * 12 + ["finish"]


@pytest.fixture
async def line(node, monkeypatch):
    """One whose stalls the keepalive never finds."""
    monkeypatch.setattr(
        "samedeal.link.connect",
        lambda *url, **options: connect(*url, **options | {"ping_interval": None}),
    )
    async with Relay(int(node.url.rsplit(":", 1)[1])) as relay:
        yield relay


async def test_a_line_that_stalls_under_a_move_is_replaced(line, sdk, monkeypatch):
    (race,) = await running(await sdk(line))
    monkeypatch.setattr("samedeal.link.ANSWER_WITHIN", 0.1)
    line.stall()
    await soon(race.play("d"))
    assert await moves_of(race) == ["d", "finish"]


async def test_a_line_is_kept_while_only_the_server_is_slow(node, sdk):
    client = await sdk(node)
    (race,), welcome = await running(client), client.welcome
    (connection,) = node.node.net.connections
    connection.answering = True
    move = asyncio.create_task(race.play("d"))
    await asyncio.sleep(2.2 * ANSWER_WITHIN)
    connection.answered(b"")
    assert (await soon(move)).seq == 1
    assert client.welcome is welcome
