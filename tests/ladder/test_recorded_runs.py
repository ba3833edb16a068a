"""Quick match against somebody who was here earlier."""

from samedeal_server.ladder.rules.rating import POINTS_PER_MU, Rating
from samedeal_server.ladder.store import ratings
from samedeal_server.store.commit import Commit
from tests.support.challenges import play_to, seen_by
from tests.support.clock import skip_ahead
from tests.support.ladder import store_of, values


async def accept(node, player):
    await player.ok("queue", mode="aces-up")
    race = await player.ok("accept_run")
    await skip_ahead(node, 3)
    ghosts = (await player.wait("ghosts", race=race["race"]))["ghosts"]
    return race["race"], race["challenge"], [ghost["player"]["id"] for ghost in ghosts]


async def test_the_first_to_come_plays_for_the_next_and_neither_counts(node, connect):
    ana, bo = [await connect(node, name=name, protocol=2) for name in ("Ana", "Bo")]
    await ana.refused("wrong_phase", "accept_run")
    hers, code, rivals = await accept(node, ana)
    assert rivals == []
    await play_to(ana, hers, 3)
    await bo.refused("not_allowed", "play_challenge", challenge=code)

    await bo.ok("queue", mode="aces-up")
    await skip_ahead(node, 4)
    offer = (await bo.until(lambda m: m["type"] == "queued" and "run" in m))["run"]
    assert (offer["player"]["id"], offer["rating"]) == (ana.id, 1500)
    his, same, rivals = await accept(node, bo)
    assert (same, rivals) == (code, [ana.id])
    assert (
        (await bo.ok("accept_run"))["race"] == (await bo.ok("queue", mode="aces-up"))["race"] == his
    )
    await play_to(bo, his, 5)
    assert (await bo.over(his))["players"][0]["unlisted"] == "recorded"
    assert (await seen_by(bo, code))["against"]["score"] == 3
    assert await values(bo, "best") == await values(bo, "rating") == {}

    _, another, rivals = await accept(node, ana)
    assert (another != code, rivals) == (True, [])


async def test_the_run_is_the_nearest_in_rating_of_a_person_who_moved(node, connect):
    async def rated(points):
        player, commit = await connect(node, protocol=2), Commit()
        ratings.save(
            commit, player.id, "aces-up", Rating(mu=Rating().mu + (points - 1500) / POINTS_PER_MU)
        )
        await store_of(node).commit(commit)
        return player

    far, near, banned, idle = [await rated(points) for points in (1900, 1300, 1480, 1500)]
    for player in far, near, banned:
        await play_to(player, (await accept(node, player))[0], 1)
    race, *_ = await accept(node, idle)
    await idle.play(race, "finish")
    await idle.over(race)
    await node.node.app.moderation.ban(banned.id)
    assert (await accept(node, await rated(1500)))[2] == [near.id]
    assert (await accept(node, await rated(1650)))[2] == [far.id]
    assert (await accept(node, await rated(2400)))[2] == []


async def test_protocol_1_and_bots_are_offered_only_the_bot(node, connect):
    old, bot = await connect(node, protocol=1), await connect(node, protocol=2, bot=True)
    await old.ok("queue", mode="aces-up")
    await bot.ok("queue", mode="vegas-1")
    await skip_ahead(node, 8)
    for player in old, bot:
        await player.wait("queued", bot_offered=True)
        assert ["run" in queued for queued in player.all("queued")] == [False, False]
    await bot.refused("not_allowed", "accept_run")
