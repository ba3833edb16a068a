"""`samedeal admin`, as an operator runs it, beside a running node."""

import asyncio
import json
import random

import pytest
from redis.asyncio import Redis

from samedeal_protocol.events.races import Record
from samedeal_server.races.rules.record import faults_in
from samedeal_server.store.embedded import running_in
from tests.support.probes import contents_of
from tests.support.processes import samedeal
from tests.support.wire import Wire, column, race_between


@pytest.fixture
def admin(redis_url):
    async def run(*words, status=0, stdin=""):
        env = {"SAMEDEAL_REDIS": redis_url}
        done = await asyncio.to_thread(samedeal, "admin", *words, env=env, stdin=stdin)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    return run


async def won_by(winner, loser):
    race = await race_between(winner, loser)
    await winner.score(race, 2)
    await loser.play(race, "d", "finish")
    await winner.play(race, "finish")
    await winner.over(race)
    return race


async def tournament_of(organiser, *entrants, **settings):
    plan = {"name": "Cup", "format": "swiss", "mode": "aces-up", "deal": "any", "countdown": 0}
    code = (await organiser.ok("create_tournament", **plan, **settings))["tournament"]
    for entrant in entrants:
        await entrant.ok("join_tournament", tournament=code)
    await organiser.ok("start_tournament", tournament=code)
    await entrants[0].wait("race", tournament=code, phase="running")
    return code


async def winners(client):
    page = await client.ok("leaderboard", board="wins", mode="aces-up")
    return [row["player"]["name"] for row in page["rows"]]


async def test_status_and_find(admin, ana, bo, start_node):
    await start_node()
    await won_by(ana, bo)
    await race_between(ana)
    status = json.loads(await admin("status", "--json"))
    assert [status[name] for name in ("nodes", "players", "races", "open_races")] == [2, 2, 2, 1]
    days = [(day["players"], day["games"]) for day in status["days"]]
    assert (len(days), sorted(days)[-2:]) == (7, [(0, 0), (2, 2)])
    shown = await admin("status", "--days", "2")
    assert "2 stored, 1 open" in shown
    assert sorted(line.split()[1:] for line in shown.splitlines()[-2:]) == [["0", "0"], ["2", "2"]]
    assert (await admin("find", "AN")).split() == [ana.id, "Ana"]


async def test_a_new_name_shows_everywhere(admin, ana, bo, cy):
    past, present = await won_by(ana, bo), await race_between(ana, bo)
    cup = await tournament_of(cy, ana, bo)
    assert "Ana is now [b]Di" in await admin("rename", ana.id, " [b]Di ")
    await ana.until(lambda m: m.get("player") == {"id": ana.id, "name": "[b]Di", "bot": False})
    await bo.until(lambda m: m["type"] == "race" and m["race"] == present and "[b]Di" in str(m))
    assert column(await bo.ok("record", race=past), "name")[ana.id] == "[b]Di"
    assert "[b]Di" in str(await bo.ok("watch_tournament", tournament=cup))
    assert await winners(bo) == ["[b]Di"]
    await ana.play(present, "d")


async def test_a_ban_and_its_end(admin, node, connect, ana, bo):
    await won_by(ana, bo)
    await admin("ban", ana.id)
    assert await ana.closed() == 1008
    stranger = await Wire.open(node.url)
    await stranger.refused("not_allowed", "hello", token=ana.token)
    await stranger.close()
    assert await winners(bo) == []
    assert (await admin("find", "--banned")).split() == [ana.id, "banned", "Ana"]
    await admin("unban", ana.id)
    assert (await connect(node, token=ana.token)).id == ana.id


@pytest.mark.parametrize("words", [["ban"], ["erase", "--yes"]], ids=" ".join)
async def test_nobody_waits_at_a_tournament_table_for_a_player_who_is_put_out(
    admin, ana, bo, cy, words
):
    cup = await tournament_of(cy, ana, bo, time_limit=600, idle_limit=600)
    race = (await bo.wait("race", tournament=cup, phase="running"))["race"]
    await ana.play(race, "d")
    await admin(*words, ana.id)
    await bo.play(race, "d", "finish")
    await bo.over(race)
    assert faults_in(Record.model_validate(await bo.ok("record", race=race))) == []


async def test_erasing_leaves_no_name_and_records_still_verify(
    admin, node, connect, bo, cy, shared_redis
):
    ana = await connect(node, name="Anastasia")
    past, present = await won_by(ana, bo), await race_between(ana, bo)
    await tournament_of(cy, ana, bo)
    await ana.ok("create", mode="aces-up", deal="any")
    # As if a hundred newer races had pushed it out.
    shared_redis.say(f"DEL sd:player:{{{ana.id}}}:history")

    assert "Erase Anastasia" in await admin("erase", ana.id, stdin="n\n", status=1)
    await ana.play(present, "d", "finish")
    await admin("erase", ana.id, "--yes")
    await bo.play(present, "d", "finish")
    await bo.over(present)

    assert "Anastasia" not in str(await contents_of(shared_redis.url))
    assert shared_redis.say(f"TTL sd:race:{{{past}}}") != ":-1\r\n"
    await bo.refused("not_found", "profile", player=ana.id)
    for race in past, present:
        record = await bo.ok("record", race=race)
        assert column(record, "name")[ana.id] == "Erased player"
        assert faults_in(Record.model_validate(record)) == []


async def test_erasing_with_the_node_stopped_leaves_no_name_on_the_disk(admin, spawn_node, connect):
    node = spawn_node()
    ana = await connect(node, name="Anastasia")
    # Enough data that rewriting it takes longer than the command takes to finish.
    async with Redis.from_url(running_in(node.data_dir)) as redis:
        await redis.set("sd:filler", random.Random(1).randbytes(2**23).hex())
    await asyncio.to_thread(node.stop)
    await admin("erase", ana.id, "--yes", "--data-dir", node.data_dir)
    files = [path for path in node.data_dir.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"Anastasia" in path.read_bytes()] == []


async def test_erasing_says_if_redis_will_not_rewrite_its_file(
    admin, spawn_redis, start_node, connect
):
    redis = spawn_redis("--rename-command", "BGREWRITEAOF", "")
    ana = await connect(await start_node(redis=redis.url))
    assert "run BGREWRITEAOF" in await admin("erase", ana.id, "--yes", "--redis", redis.url)


async def test_mistakes_are_explained(admin, ana, tmp_path):
    assert "admin find" in await admin("ban", "Ana", status=1)
    assert "visible" in await admin("rename", ana.id, " ", status=2)
    assert "holds no data" in await admin("status", "--data-dir", tmp_path / "typo", status=1)
    assert not (tmp_path / "typo").exists()
