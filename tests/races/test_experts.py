"""House experts, whose thinking is done in the solver's workers."""

import asyncio
from random import Random

import pytest

from samedeal_protocol.games import MODES, seen_of
from samedeal_protocol.shuffle import deck_of
from samedeal_server.races.commands.house_bots import TIMER
from samedeal_server.races.rules.skipping import Overtaken, played_out
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import plans
from samedeal_server.runtime import scheduler
from samedeal_server.runtime.workers import Urgency
from samedeal_server.solver import budgets, engine
from tests.support.clock import skip_ahead
from tests.support.solver import solver_held
from tests.support.wire import column, eventually

SEED = "experts"


@pytest.fixture(autouse=True)
def little_thought(monkeypatch):
    monkeypatch.setattr(budgets, "EXPERT", min(budgets.EXPERT, 32))
    monkeypatch.setattr("samedeal_server.races.commands.house_bots.STILL_THINKING", 10)


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr("samedeal_server.races.commands.house_bots.thinking_time", lambda *_: 0)


def engines_game(mode):
    return list(engine.play(MODES[mode].deal(deck_of(SEED)), budgets.EXPERT)[0])


async def against_experts(host, count=1, mode="aces-up", **settings):
    made = await host.ok("create", mode=mode, seats=count + 1, seed=SEED, countdown=0, **settings)
    for _ in range(count):
        await host.ok("add_bot", race=made["race"], strength="expert")
    await host.ok("ready", race=made["race"])
    await host.board(made["race"])
    return made["race"]


async def bots_games(player, race):
    return [each["moves"] for each in (await player.ok("record", race=race))["players"][1:]]


async def table_of(node, race):
    return (await node.node.app.races.cache.open(race)).table


async def test_it_plays_the_engines_game_as_nodes_take_turns_and_a_worker_dies(
    node, start_node, connect, no_pauses
):
    apps, killed = [node.node.app, (await start_node()).node.app], []

    async def take_turn(subject):
        code, bot = subject.split(":")
        seq = (await apps[0].races.cache.current(code, bot)).table.seats[1].seq
        if seq == 1 and not killed:
            killed.append(apps[0].solver.workers[0].process)
            killed[0].kill()
        return await apps[seq % 2].races.bots.on_due(subject)

    for app in apps:
        app.runtime.scheduler.handlers[TIMER] = take_turn
    ana = await connect(node, protocol=2)
    race = await against_experts(ana, mode="vegas-3")
    await ana.play(race, "finish")
    assert (await ana.over(race))["players"][1]["strength"] == "expert"
    assert await bots_games(ana, race) == [engines_game("vegas-3")]
    assert apps[0].solver.workers[0].process not in killed


async def test_a_skip_plays_the_same_game_as_waiting_would(ana):
    race = await against_experts(ana, 3, time_limit=3600)
    await ana.play(race, "finish")
    over = await ana.ok("leave", race=race)
    assert (over["phase"], over["ending"]) == ("over", "all_stopped")
    assert await bots_games(ana, race) == [engines_game("aces-up")] * 3


async def test_a_skip_does_not_use_a_game_that_the_expert_has_left(node, ana, no_pauses):
    race = await against_experts(ana, mode="vegas-3")
    await ana.until(lambda m: m["type"] == "scores" and any(column(m, "seq").values()))
    table = await table_of(node, race)
    copy = Table(table.race, table.seats[1].journal[:1])
    with pytest.raises(Overtaken):
        played_out(copy, table.race.starts_at, Random(0), [("finish",)])


async def test_a_plan_holds_only_while_the_seat_has_kept_to_it(node, ana):
    race = await against_experts(ana)
    await ana.play(race, "d", "d")
    store, seat = node.node.app.store, (await table_of(node, race)).seats[0]
    for start, moves, rest in [
        (1, ("d", "x1", "d"), ["x1", "d"]),
        (1, ("x1", "d"), []),
        (0, ("d", "d"), []),
        (3, ("d",), []),
    ]:
        await plans.save(store, race, ana.id, start, moves)
        assert await plans.still_to_make(store, race, ana.id, seat) == rest


async def test_experts_that_wait_for_the_solver_hold_up_no_move_and_no_timer(
    node, ana, tmp_path, monkeypatch, no_pauses
):
    monkeypatch.setattr(scheduler, "AT_ONCE", 4)
    app = node.node.app
    async with solver_held(app, tmp_path):
        race = await against_experts(ana, 8, time_limit=600, idle_limit=900)

        async def queued():
            return app.solver.ahead_of(Urgency.BOT)

        assert await eventually(queued) == 1
        await ana.play(race, "d")
        await skip_ahead(node, 601)
        assert (await ana.over(race))["ending"] == "time_limit"
        assert (app.solver.ahead_of(Urgency.PLAYER), app.solver.ahead_of(Urgency.BOT)) == (0, 1)


async def test_a_crowd_of_experts_shares_a_job_and_its_samples(node, monkeypatch):
    app, jobs = node.node.app, []

    async def call(job, urgency):
        jobs.append((len(job.args[0]), job.args[1]))
        await asyncio.sleep(0)
        return job()

    monkeypatch.setattr(app.solver, "call", call)
    positions = [seen_of(MODES["vegas-3"].deal(deck_of(f"crowd {n}"))) for n in range(40)]
    found = await asyncio.gather(*map(app.races.bots._experts._plan, positions * 2))
    assert jobs == [(1, budgets.EXPERT), (39, 0)]
    assert found[1:40] == found[41:] == [engine.plan(seen, 0) for seen in positions[1:]]
