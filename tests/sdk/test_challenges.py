"""Challenges through the SDK."""

import asyncio

import samedeal
from tests.support.clock import skip_ahead
from tests.support.sdk import soon
from tests.support.wire import eventually

INSTANT = float("inf")


async def test_a_challenge_from_its_making_to_its_answer(node, sdk, relay):
    ana, bo = await sdk(relay, name="Ana"), await sdk(node, name="Bo")
    lobby = await ana.create("aces-up", deal="any", countdown=0)
    hers = await ana.lobby_to_challenge(lobby.code)
    board = await soon(samedeal.play_out(await hers.play(), "hard", speed=INSTANT))
    await soon(ana.until(lambda: hers.info.mine))
    relay.cut()

    his = await bo.watch_challenge(hers.code)
    race = await his.play()
    await soon(samedeal.play_out(race, "easy", speed=INSTANT))
    assert [ghost.points[-1][1] for ghost in race.ghosts] == [board.score]
    await soon(ana.until(lambda: hers.info.ranked == 2))
    assert len(await hers.ghosts()) == 2

    answer = await his.back()
    assert [row.challenge for row in (await ana.list_challenges()).challenges if row.invited] == [
        answer.code
    ]
    await hers.close()
    assert (await soon(his.result())).seed
    assert set(bo.challenges) == {answer.code}
    assert (await his.practise()).info.source == "replay"
    assert (await bo.create_challenge(race=race.code)).info.on_honour


async def test_quick_match_can_take_a_recorded_run(node, sdk):
    ana = await sdk(node)
    waiting = asyncio.create_task(ana.quick_match("aces-up", or_run=True, or_bot="easy"))
    await eventually(lambda: node.node.app.store.call("HLEN", "sd:queue"))
    await skip_ahead(node, 4)
    assert (await soon(waiting)).info.kind == "challenge"
    assert (await ana.watch_daily("aces-up")).info.kind == "daily"
