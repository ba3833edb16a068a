"""A player's name and `bot` label, wherever they are shown."""

import asyncio

from samedeal_server.players import store as players
from samedeal_server.store.commit import DUE
from tests.support.tournaments import by_player, organise
from tests.support.wire import column, eventually, race_between


async def test_a_rename_and_a_bot_flag_sent_at_once_both_stand(node, start_node, connect):
    other = await start_node()
    for _ in range(20):
        ana = await connect(node, name="Ana")
        race = await race_between(ana)
        await asyncio.gather(
            ana.ok("rename", name="Ann"), connect(other, token=ana.token, bot=True)
        )
        later = await connect(other, token=ana.token)
        assert later.welcome["player"] == {"id": ana.id, "name": "Ann", "bot": True}
        (seat,) = (await later.ok("join", race=race))["players"]
        assert (seat["name"], seat["bot"]) == ("Ann", True)


async def test_a_rename_on_a_connection_that_missed_the_bot_flag_keeps_it(node, connect, ana):
    await node.node.app.store.call("HSET", players.player_key(ana.id), "bot", 1)
    assert (await ana.ok("rename", name="Ann"))["player"]["bot"] is True


async def test_another_node_finishes_the_rename_of_one_that_died(start_node, connect):
    doomed = await start_node()
    ana, bo = await connect(doomed, name="Ana"), await connect(doomed)
    race = await race_between(ana, bo)
    code = (await organise(bo, [ana], start=False))["tournament"]
    app, died = doomed.node.app, asyncio.Event()

    async def hang(*_):
        await asyncio.Future()

    async def die(player, past):
        app.store._exchange = hang
        died.set()
        await hang()

    app.accounts.relabel_steps = (die,)
    await ana.send("rename", name="Ann")
    await died.wait()

    heir = await start_node()

    async def the_job_is_done():
        return not await heir.node.app.store.call("ZSCORE", DUE, f"relabel:{ana.id}")

    await eventually(the_job_is_done)
    reader = await connect(heir)
    assert column(await reader.ok("watch", race=race), "name")[ana.id] == "Ann"
    cup = await reader.ok("watch_tournament", tournament=code)
    assert by_player(cup, "player")[ana.id]["name"] == "Ann"


async def test_of_two_renames_that_overlap_the_later_is_shown(node, start_node, connect, ana):
    race, accounts = await race_between(ana), node.node.app.accounts
    elsewhere = await connect(await start_node(), token=ana.token)

    async def be_overtaken(player, past):
        if player.name == "First":
            await elsewhere.ok("rename", name="Second")

    accounts.relabel_steps = (be_overtaken, *accounts.relabel_steps)
    assert (await ana.ok("rename", name="First"))["player"]["name"] == "Second"
    assert column(await ana.ok("watch", race=race), "name") == {ana.id: "Second"}
