"""The coach and "Try from here", over the wire."""

import asyncio

import pytest

import samedeal
from samedeal_protocol.events.races import Record
from samedeal_server.coaching import store as findings
from samedeal_server.coaching.commands import lessons
from samedeal_server.races.rules.record import faults_in
from samedeal_server.runtime.workers import Urgency
from samedeal_server.solver import budgets
from samedeal_server.values import DAY
from tests.support.clock import skip_ahead
from tests.support.solver import solver_held
from tests.support.wire import cards_in, eventually, race_between

CARELESS = (*["d"] * 10, "finish")


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(budgets, "COACH", 32)


async def played(player, *moves, **settings):
    race = await race_between(player, **settings)
    await player.play(race, *moves)
    await player.over(race)
    return race


async def lesson_of(asker, race, **fields):
    await asker.ok("coach", race=race, **fields)
    found = await asker.until(lambda m: m["type"] == "coach" and m["race"] == race and m["lesson"])
    return found["lesson"]


async def charted(player):
    return (await player.ok("profile"))["coached"]


async def test_a_lesson_is_worked_out_once_charted_once_and_kept_as_long_as_its_race(
    node, start_node, connect, ana, bo
):
    race, far = await played(ana, *CARELESS), await connect(await start_node())
    hers, same = await asyncio.gather(lesson_of(ana, race), lesson_of(far, race, player=ana.id))
    assert hers == same
    losses = [mistake["loss"] for mistake in hers["mistakes"]]
    assert losses == sorted(losses, reverse=True) and 1 <= len(losses) <= 3
    assert (hers["judged"], hers["faulted"][-1]) == (11, 11)
    assert hers["expected"] - hers["given_away"] + hers["luck"] == pytest.approx(0, abs=0.01)
    assert (await bo.ok("coach", race=race, player=ana.id))["lesson"] == hers
    await bo.refused("not_found", "coach", race=race)

    (game,) = await charted(ana)
    assert (game["race"], game["given_away"]) == (race, hers["given_away"])
    key, call = f"sd:race:{{{race}}}", node.node.app.store.call
    assert await call("PEXPIRETIME", f"{key}:analysis") == await call("PEXPIRETIME", key) > 0


async def test_the_chart_is_bounded_exported_and_erased(node, ana, monkeypatch):
    monkeypatch.setattr(findings, "CHARTED", 2)
    races = [await played(ana, *CARELESS) for _ in range(3)]
    known, short = await played(ana, *CARELESS, seed="known"), await played(ana, "d", "finish")
    peeked = await played(ana, "d", "undo", *CARELESS)
    for race in *reversed(races), known, short, peeked:
        await lesson_of(ana, race)
    assert [game["race"] for game in await charted(ana)] == races[1:]
    assert (await ana.ok("download_data"))["profile"]["coached"] == await charted(ana)

    app, late = node.node.app, await played(ana, *CARELESS)
    await app.moderation.forget(ana.id, past=False)
    assert await findings.charted(app.store, ana.id) == []
    table = await app.races.records.public_table(late)
    told = asyncio.Future()
    app.lessons.order(table.race, table.seats[0], 1, lessons.Pupil(lambda: True, told.set_result))
    assert (await told).faulted
    assert await findings.charted(app.store, ana.id) == []


async def test_a_player_who_never_moved_has_nothing_held_against_them(ana):
    found = await lesson_of(ana, await played(ana, "finish"))
    assert (found["judged"], found["mistakes"], found["given_away"], found["luck"]) == (0, [], 0, 0)


async def test_a_secret_deal_has_no_coach_and_no_trial(node, ana):
    race = (await ana.ok("daily", mode="aces-up"))["race"]
    await ana.refused("not_allowed", "coach", race=race)
    await ana.refused("not_allowed", "try_from", race=race, seq=0)
    await ana.play(race, "d", "finish")
    await ana.over(race)
    await ana.refused("not_allowed", "coach", race=race)
    await ana.refused("not_allowed", "try_from", race=race, seq=1)
    await skip_ahead(node, DAY / 1000 + 601)
    await node.node.app.runtime.scheduler.beat()
    assert (await lesson_of(ana, race))["faulted"][-1] == 2
    trial = await ana.ok("try_from", race=race, seq=1)
    assert (trial["kind"], trial["day"], trial["phase"]) == ("casual", None, "running")


async def test_the_coach_holds_up_no_move_and_waits_behind_everything_but_the_pool(
    node, ana, tmp_path, monkeypatch
):
    monkeypatch.setattr(lessons, "MOST_FOR_ONE", 1)
    first, second = await played(ana, *CARELESS), await played(ana, *CARELESS)
    solver = node.node.app.solver
    async with solver_held(node.node.app, tmp_path):
        assert (await ana.ok("coach", race=first))["lesson"] is None
        assert (await ana.ok("coach", race=first))["lesson"] is None
        await ana.refused("rate_limited", "coach", race=second)
        await eventually(lambda: solver.ahead_of(Urgency.COACH))
        assert solver.ahead_of(Urgency.FORECAST) == solver.waiting == 0
        await played(ana, "d", "finish")
    await ana.until(lambda message: message["type"] == "coach" and message["lesson"])


async def test_new_work_is_charged_to_the_one_who_asks(start_node, connect):
    ana = await connect(await start_node(no_rate_limits=False, download_mb_per_minute=0.002))
    race = await played(ana, *CARELESS)
    await ana.ok("coach", race=race)
    await ana.refused("rate_limited", "coach", race=race)
    await ana.refused("rate_limited", "try_from", race=race, seq=0)


@pytest.mark.parametrize("seq", [0, 4])
async def test_a_trial_plays_on_from_the_position_and_counts_for_nothing(
    start_node, connect, ana, bo, seq
):
    race = await played(ana, "d", "d", "undo", "d", "d", "finish", mode="vegas-3")
    await played(bo, "d", "finish", mode="vegas-3")
    before = await bo.ok("download_data")
    frames = (await ana.ok("frames", race=race, player=ana.id))["frames"]

    trial = await bo.ok("try_from", race=race, player=ana.id, seq=seq)
    code, given = trial["race"], min(seq, 2)
    board = await bo.board(code)
    assert (trial["given"], board["seq"], board["total"]) == (given, given, None)
    assert board["board"] == frames[seq]["board"]
    elsewhere = await connect(await start_node(), token=bo.token, protocol=2)
    await elsewhere.ok("join", race=code)
    await elsewhere.play(code, "d", "finish")
    await bo.over(code)

    after = await bo.ok("download_data")
    assert [after[part] for part in ("profile", "total")] == [before["profile"], before["total"]]
    assert faults_in(Record.model_validate(await bo.ok("record", race=code))) == []
    assert (await lesson_of(bo, code))["judged"] == 2
    await elsewhere.refused("not_allowed", "create_challenge", race=code)


async def test_a_trial_needs_a_position_that_can_be_played_on(ana, bo):
    race = await race_between(ana, deal="winnable")
    while (await ana.board(race))["status"] == "playing":
        board = await ana.play(race, (await ana.ok("hint", race=race))["move"])
    await ana.refused("not_allowed", "try_from", race=race, seq=board["seq"])
    assert "only" in await ana.refused("bad_message", "try_from", race=race, seq=board["seq"] + 1)
    await ana.refused("bad_message", "try_from", race=race, seq=-1)
    await bo.refused("not_found", "try_from", race=race, seq=0)
    assert not cards_in(bo.seen)


async def test_the_sdk_waits_for_a_lesson_and_plays_the_better_move(node, ana):
    code = await played(ana, *CARELESS, seed="careless")
    async with samedeal.connect(node.url, token=ana.token) as client:
        race = await client.watch(code)
        worst = (await race.coach()).mistakes[0]
        trial = await race.try_from(worst.seq - 1)
        async for turn in trial.turns():
            assert turn.board == worst.board
            assert (await trial.play(worst.better)).seq == worst.seq
            break
        assert trial.board.seq == worst.seq
