import asyncio
import gc
import math

import pytest
from websockets.asyncio.server import serve

import samedeal
from samedeal.subject import ENDED_KEPT
from tests.support.processes import free_port
from tests.support.sdk import running, soon


async def simple_bot(race, before_each_move=None):
    async for turn in race.turns():
        if before_each_move:
            await before_each_move()
        discards = [move for move in turn.legal if move.startswith("x")]
        await race.play(discards[0] if discards else "d" if "d" in turn.legal else "finish")


async def test_two_simple_bots_tie_on_score(node, sdk):
    hers = await (await sdk(node)).create("aces-up", deal="any", countdown=0)
    his = await (await sdk(node)).join(hers.code.lower())
    await soon(asyncio.gather(simple_bot(hers), simple_bot(his)))
    first, second = (await soon(hers.result())).players
    assert first.score == second.score == hers.board.score > 0


async def test_a_race_that_ends_while_a_move_is_being_chosen_ends_the_loop(node, sdk):
    (race,) = await running(await sdk(node), time_limit=1)
    await soon(simple_bot(race, race.result))
    assert (race.board.seq, race.board.status) == (0, "finished")


async def test_a_move_between_the_time_limit_and_its_announcement_ends_the_loop(node, sdk):
    client = await sdk(node)
    (race,) = await running(client, time_limit=1)
    async with asyncio.timeout(20):
        async for turn in race.turns():
            await race.play("undo" if "undo" in turn.legal else "d")
    assert (await race.result()).ending == "time_limit"
    assert len((await race.record()).players[0].moves) == race.board.seq


async def test_moves_that_are_known_to_be_too_early_or_too_late_are_refused(node, sdk):
    race = await (await sdk(node)).create("aces-up", deal="any", seats=1)
    with pytest.raises(samedeal.Refusal) as early:
        await race.play("d")
    await soon(simple_bot(race))
    with pytest.raises(samedeal.Refusal) as late:
        await race.play("d")
    assert early.value.code == late.value.code == samedeal.ErrorCode.WRONG_PHASE


async def test_an_illegal_move_says_why_and_uses_no_number(node, sdk):
    (race,) = await running(await sdk(node))
    with pytest.raises(samedeal.Refusal, match="only move to an empty column"):
        await race.play("t1>t2")
    assert (await race.play("d")).seq == 1


async def test_moves_made_together_are_played_in_order(node, sdk):
    (race,) = await running(await sdk(node))
    boards = await asyncio.gather(*(race.play(move) for move in ("d", "d", "undo")))
    assert [(board.seq, board.board.stock) for board in boards] == [(1, 44), (2, 40), (3, 44)]


async def test_turns_end_for_a_player_who_is_removed_from_the_lobby(node, sdk):
    lobby = await (await sdk(node)).create("aces-up", deal="any")
    guest = await sdk(node)
    playing = asyncio.create_task(samedeal.play_out(await guest.join(lobby.code)))
    await guest.until(lambda: guest.races[lobby.code].me.ready)
    await lobby.remove(guest.player.id)
    assert await soon(playing) is None


async def test_waiting_on_a_race_that_was_left_fails_rather_than_hangs(node, sdk):
    lobby = await (await sdk(node)).create("aces-up", deal="any")
    guest = await sdk(node)
    race = await guest.join(lobby.code)
    await race.leave()
    assert not guest.races
    with pytest.raises(samedeal.Refusal, match="no longer follows"):
        await soon(race.result())


async def test_ended_races_are_let_go(node, sdk):
    client = await sdk(node)
    for _ in range(ENDED_KEPT + 10):
        (race,) = await running(client)
        await race.leave()
        await soon(race.result())
    gc.collect()
    held = [o for o in gc.get_objects() if type(o) is samedeal.Race and o._client is client]
    assert not client.races
    assert len(held) == ENDED_KEPT


async def test_a_finished_race_can_be_watched_stepped_through_and_replayed(node, sdk):
    ana, cy = await sdk(node), await sdk(node)
    (race,) = await running(ana, mode="vegas-3", seed="a seed")
    last = await samedeal.play_out(race, "hard", speed=math.inf)
    await soon(race.result())
    watched = await cy.watch(race.code)
    frames = await watched.frames(ana.player.id)
    assert [frame.seq for frame in frames] == list(range(last.seq + 1))
    assert (await watched.progress()).players[0].points[-1][1] == last.score
    again = await watched.replay()
    assert (await anext(again.turns())).board == frames[0].board


async def test_a_strategy_may_be_an_async_function(node, sdk):
    async def deal_out(board):
        return "d" if "d" in board.legal else "finish"

    (race,) = await running(await sdk(node))
    assert (await samedeal.play_out(race, deal_out, speed=math.inf)).seq == 13


async def test_what_a_listener_raises_reaches_the_caller(node, sdk):
    client = await sdk(node)
    client.listeners.append(lambda event: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await soon(client.ping())


@pytest.mark.parametrize("address", ["", "ftp://localhost", "localhost:port", "http://[", "a b"])
async def test_a_faulty_address_is_named(address):
    with pytest.raises(ValueError, match="is not a server's address"):
        await samedeal.connect(address).__aenter__()


async def test_a_server_that_is_missing_or_is_something_else_is_said_to_be():
    with pytest.raises(samedeal.ConnectionLost, match="nothing is listening"):
        await samedeal.connect(f"127.0.0.1:{free_port()}").__aenter__()

    async def other(socket):
        await socket.send(f"you said {await socket.recv()}")

    async with serve(other, "127.0.0.1", 0) as server:
        with pytest.raises(samedeal.ConnectionLost, match="not a Same Deal server"):
            await samedeal.connect(f"127.0.0.1:{server.sockets[0].getsockname()[1]}").__aenter__()
