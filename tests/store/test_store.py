"""The two ways to write and the one way to wait, against a real Redis."""

import asyncio

import pytest

from samedeal_server.players import store as players
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.store import races, seats
from samedeal_server.races.store.moves import REFUSED, MoveWriter
from samedeal_server.store import timers
from samedeal_server.store.commit import DUE, Commit
from samedeal_server.store.store import CLOCK, Store
from tests.support.tables import running
from tests.support.wire import eventually, race_between

DAY = 86_400_000


@pytest.fixture
async def store(redis_url):
    yield (store := Store(redis_url))
    await store.close()


@pytest.fixture
async def append(store):
    writer = MoveWriter(store)
    task = asyncio.create_task(writer.run())

    def append(tip, seat, seq, move):
        outcome = asyncio.Future()
        writer.append("K7M2QX", tip, JournalLine(0, seat, seq, move, 0), outcome.set_result)
        return outcome

    yield append
    task.cancel()


async def committed(store, fill):
    fill(commit := Commit())
    return await store.commit(commit)


async def open_race(store, **changes):
    race = running("ana", "bo").race.but(starts_at=await store.now(), closes_at=None)
    assert await committed(
        store, lambda commit: races.save(commit, None, race.but(**changes), None)
    )


async def test_a_commit_writes_all_or_nothing(store):
    await store.call("SET", "read", "new")
    for read, stored in ("old", [None, 0]), ("new", ["1", 1]):
        commit = Commit()
        commit.expect(None, "GET", "absent")
        commit.expect(read, "GET", "read")
        commit.write("SET", "written", 1)
        commit.schedule("job", "a", 5)
        assert await store.commit(commit) == (read == "new")
        assert await store.batch([("GET", "written"), ("ZCARD", DUE)]) == stored


async def test_contending_transactions_each_count_once(store):
    async def add_one(commit):
        count = await store.call("GET", "count")
        commit.expect(count, "GET", "count")
        commit.write("SET", "count", int(count or 0) + 1)

    await asyncio.gather(*(store.transact(add_one) for _ in range(20)))
    assert await store.call("GET", "count") == "20"


async def test_a_timer_is_claimed_by_one_node_and_kept_until_released(store):
    await committed(store, lambda commit: commit.schedule("job", "a:b", 0))
    (claim,) = (await timers.tick(store, 10)).claims
    assert (claim.timer, (await timers.tick(store, 10)).claims) == ("job:a:b", [])
    assert int(await store.call("ZSCORE", DUE, "job:a:b")) == claim.until
    await committed(store, lambda commit: commit.release(claim))
    assert await store.call("ZCARD", DUE) == 0


@pytest.mark.parametrize("later", [-DAY, DAY])
async def test_a_timer_that_is_rescheduled_while_claimed_survives_its_release(store, later):
    await committed(store, lambda commit: commit.schedule("job", "a", 0))
    (claim,) = (await timers.tick(store, 10)).claims
    await committed(store, lambda commit: commit.schedule("job", "a", claim.until + later))
    await committed(store, lambda commit: commit.release(claim))
    assert int(await store.call("ZSCORE", DUE, "job:a")) <= claim.until + later


async def test_the_race_clock_leaves_out_an_outage_and_not_a_pause(store):
    for gap, lost in (3000, range(1)), (60_000, range(59_000, 69_000)):
        await timers.tick(store, 0)
        await store.call("HINCRBY", CLOCK, "beat", -gap)
        assert (await timers.tick(store, 0)).moment.lost in lost


async def test_of_two_moves_with_one_number_only_the_first_is_stored(store, append):
    await open_race(store)
    first, second, other = await asyncio.gather(
        append("", 0, 1, "d"), append("", 0, 1, "finish"), append("", 1, 1, "d")
    )
    assert (first >= 0, second, other >= 0) == (True, REFUSED, True)
    assert await append(f"1:{first + 1}", 0, 2, "d") == REFUSED
    assert await append(f"1:{first}", 0, 2, "d") >= first
    stored = await races.load_journal(store, "K7M2QX")
    assert [entry[1:4] for entry in stored] == [(0, 1, "d"), (1, 1, "d"), (0, 2, "d")]


@pytest.mark.parametrize("changes", [{"closes_at": 1}, {"starts_at": 1}, {"phase": "countdown"}])
async def test_the_stores_own_clock_closes_the_gate_with_no_node_to_do_it(store, append, changes):
    await open_race(store, **changes)
    assert await append("", 0, 1, "d") == REFUSED


async def test_the_last_player_to_stop_makes_the_race_due(store, append):
    await open_race(store)
    await append("", 0, 1, "finish")
    assert (await timers.tick(store, 10)).claims == []
    await append("", 1, 1, "leave")
    assert [claim.timer for claim in (await timers.tick(store, 10)).claims] == ["race:K7M2QX"]


@pytest.mark.parametrize("countdown", [0, 0.2])
async def test_due_work_that_runs_again_changes_nothing(node, ana, countdown):
    app = node.node.app
    race = await race_between(ana, mode="vegas-1", countdown=countdown)
    for step in None, "finish":
        if step:
            await ana.play(race, step)
            await ana.over(race)
        before = (await races.load(app.store, race)).race
        await committed(app.store, lambda commit: commit.schedule("race", race, 0))

        async def is_handled():
            at = await app.store.call("ZSCORE", DUE, f"race:{race}")
            return at is None or int(at) > app.store.clock.now() + DAY

        await eventually(is_handled)
        assert (await races.load(app.store, race)).race == before
        assert await app.races.totals.of(ana.id) == -52


async def test_guests_and_records_expire_but_a_player_who_has_played_does_not(start_node, connect):
    node = await start_node(guest_days=2, record_days=5)
    store, ana, visitor = node.node.app.store, await connect(node), await connect(node)
    race = await race_between(ana)
    assert await store.call("PTTL", races.race_key(race)) == -1
    await ana.play(race, "d", "finish")
    await ana.over(race)
    lobby = (await visitor.ok("create", mode="aces-up", deal="any"))["race"]
    await visitor.ok("leave", race=lobby)

    async def days(key):
        return round(await store.call("PTTL", key) / DAY, 2)

    assert [await days(races.race_key(race)), await days(races.journal_key(race))] == [5, 5]
    assert await days(seats.history_key(ana.id)) == 5
    assert await days(races.race_key(lobby)) == round(1 / 24, 2)
    assert await store.call("PTTL", players.player_key(ana.id)) == -1
    await store.call("PEXPIRE", players.player_key(visitor.id), DAY)
    await connect(node, token=visitor.token)
    assert await store.call("KEYS", f"*{visitor.id}*") == [players.player_key(visitor.id)]
    assert await days(players.player_key(visitor.id)) == 2
