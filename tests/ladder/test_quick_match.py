import asyncio
from collections import Counter

from samedeal_server.ladder.api import queue_feed
from samedeal_server.ladder.commands.quick_match import TIMER
from samedeal_server.ladder.rules import pairing
from samedeal_server.ladder.rules.rating import Rating
from samedeal_server.ladder.store import queue, ratings
from samedeal_server.store.commit import DUE, Commit
from tests.support.ladder import store_of, values
from tests.support.wire import column, eventually


async def match_of(player):
    return await player.wait("race", kind="quick")


async def waiting(node):
    return {ticket.player for ticket in await queue.tickets(store_of(node))}


async def until_waiting(node, *players):
    async def holds():
        return await waiting(node) == {player.id for player in players}

    await eventually(holds)


async def pair_now(node):
    await node.node.app.runtime.scheduler.handlers[TIMER]("aces-up")


async def test_players_on_two_nodes_meet_and_a_walkover_moves_nothing(
    node, start_node, connect, ana, cy
):
    bo = await connect(await start_node())
    await cy.ok("queue", mode="vegas-3")
    for player in ana, bo:
        assert (await player.ok("queue", mode="aces-up"))["rating"] == 1500
    race = (await match_of(ana))["race"]
    assert set(column(await match_of(bo), "id")) == {ana.id, bo.id}
    await ana.score(race, 2)
    assert [live["race"] for live in (await cy.ok("live_races"))["races"]] == [race]
    for player in ana, bo:
        await player.play(race, "finish")
    assert set(column(await ana.over(race), "rating").values()) == {None}
    assert await values(ana, "rating") == await values(ana, "wins") == {}
    assert await waiting(node) == {cy.id}
    assert ana.all("unqueued") == bo.all("unqueued") == []


async def test_a_crowd_that_asks_twice_on_two_nodes_gets_one_race_each(node, start_node, connect):
    nodes = node, await start_node()
    crowd = [await connect(nodes[number % 2]) for number in range(12)]
    twins = [await connect(nodes[1 - n % 2], token=p.token) for n, p in enumerate(crowd)]
    await asyncio.gather(*(wire.ok("queue", mode="aces-up") for wire in crowd + twins))
    await asyncio.gather(*map(pair_now, nodes))
    races = Counter([(await match_of(player))["race"] for player in crowd])
    assert list(races.values()) == [2] * 6
    assert await waiting(node) == set()
    assert len(await store_of(node).call("KEYS", "sd:race:{??????}")) == 6


async def test_nobody_meets_themselves_and_the_newer_connection_takes_the_wait(node, connect, ana):
    twin = await connect(node, token=ana.token)
    since = (await ana.ok("queue", mode="aces-up"))["since"]
    assert (await twin.ok("queue", mode="aces-up"))["since"] == since
    await ana.wait("unqueued")
    await ana.close()
    await pair_now(node)
    assert (await waiting(node), twin.all("race")) == ({ana.id}, [])


async def test_a_player_can_wait_again_only_once_their_own_game_has_ended(node, ana, bo):
    for player in ana, bo:
        await player.ok("queue", mode="aces-up")
    race = (await match_of(ana))["race"]
    assert (await ana.ok("queue", mode="vegas-1"))["race"] == race
    assert (await ana.ok("unqueue"))["race"] == (await ana.ok("accept_bot"))["race"] == race
    await ana.ok("leave", race=race)
    assert (await ana.ok("queue", mode="vegas-1"))["race"] is None
    assert await waiting(node) == {ana.id}


async def test_the_nearest_rating_is_chosen_and_a_far_one_after_waiting(
    node, connect, ana, bo, cy, monkeypatch
):
    monkeypatch.setattr(pairing, "WIDENING", 0)
    commit = Commit()
    for player, mu in (ana, 40), (bo, 10), (cy, 39):
        ratings.save(commit, player.id, "aces-up", Rating(mu=mu))
    await store_of(node).commit(commit)
    di = await connect(node)
    for player in ana, bo, di, cy:
        await player.ok("queue", mode="aces-up")
    assert cy.id in column(await match_of(ana), "id")
    await pair_now(node)
    assert await waiting(node) == {bo.id, di.id}
    monkeypatch.setattr(pairing, "WIDENING", 2000)
    assert di.id in column(await match_of(bo), "id")


async def test_one_who_cancels_or_disconnects_is_not_paired(node, ana, bo, cy):
    await ana.ok("queue", mode="aces-up")
    await ana.ok("unqueue")
    await ana.ok("unqueue")
    await bo.ok("queue", mode="aces-up")
    await bo.close()
    await until_waiting(node)
    await cy.ok("queue", mode="aces-up")
    await pair_now(node)
    assert await waiting(node) == {cy.id}
    await cy.ok("unqueue")

    async def nothing_is_due():
        return await store_of(node).call("ZSCORE", DUE, f"{TIMER}:aces-up") is None

    await eventually(nothing_is_due)


async def test_a_killed_nodes_player_is_not_paired_and_then_lapses(
    node, redis_url, spawn_node, connect, ana
):
    doomed, store = await asyncio.to_thread(spawn_node, "--redis", redis_url), store_of(node)
    ghost = await connect(doomed)
    await ghost.ok("queue", mode="aces-up")
    doomed.kill()
    await ana.ok("queue", mode="aces-up")
    await pair_now(node)
    assert await waiting(node) == {ana.id, ghost.id}

    first = float(await store.call("ZSCORE", queue.LEASES, ana.id))
    await store.call("ZINCRBY", queue.LEASES, -queue.LEASE, ghost.id)
    await until_waiting(node, ana)
    assert ana.all("race") == []

    async def renewed():
        return float(await store.call("ZSCORE", queue.LEASES, ana.id)) > first

    await eventually(renewed)


async def test_a_bot_is_offered_after_a_wait_and_never_forced(node, ana, monkeypatch):
    await ana.refused("wrong_phase", "accept_bot")
    assert not (await ana.ok("queue", mode="aces-up"))["bot_offered"]
    monkeypatch.setattr(queue_feed, "BOT_AFTER", 100)
    await ana.wait("queued", bot_offered=True)
    assert ana.all("race") == []
    race = await ana.ok("accept_bot", strength="hard")
    assert [player["strength"] for player in race["players"]] == [None, "hard"]
    assert await waiting(node) == set()


async def test_a_declared_bot_meets_only_a_person_who_asked(node, connect, ana, bo):
    await bo.ok("queue", mode="aces-up")
    program = await connect(node, token=bo.token, bot=True)
    await ana.ok("queue", mode="aces-up")
    await bo.wait("unqueued")
    await program.ok("queue", mode="aces-up")
    await pair_now(node)
    assert await waiting(node) == {ana.id, bo.id}
    await ana.ok("queue", mode="aces-up", bots=True)
    assert column(await match_of(ana), "bot") == {ana.id: False, bo.id: True}
