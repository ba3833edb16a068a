"""Who is sent a forecast, and when one is worked out."""

import asyncio

import pytest

from samedeal_server.coaching.api import forecasts
from samedeal_server.coaching.commands.forecasts import Forecaster
from samedeal_server.runtime.workers import Urgency
from tests.support.clock import skip_ahead
from tests.support.solver import solver_held
from tests.support.tournaments import next_race, organise
from tests.support.wire import column, eventually, race_between


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(forecasts, "LOOK_EVERY", 0.05)
    monkeypatch.setattr(forecasts, "SMALL_PACE", 0.05)


@pytest.fixture
def asked(monkeypatch):
    """The situations that have been put to the engine."""
    situations, foresee = [], Forecaster.foresee

    def note(self, some):
        situations.extend(some)
        return foresee(self, some)

    monkeypatch.setattr(Forecaster, "foresee", note)
    return situations


async def clients(node, connect, count):
    return [await connect(node, protocol=2) for _ in range(count)]


async def test_it_goes_to_those_who_may_see_the_boards_and_to_nobody_else(node, connect):
    ana, bo, cy, di, fan, other = await clients(node, connect, 6)
    race = await race_between(ana, bo, cy, watch="open", seed="link7", idle_limit=600)
    sealed = await race_between(di, other, watch="sealed", idle_limit=600)
    second_tab, old = await connect(node, protocol=2, token=bo.token), await connect(node)
    for viewer in fan, other, second_tab, old, cy:
        await viewer.ok("watch", race=race, players=[ana.id])
    await fan.ok("watch", race=sealed)
    await cy.play(race, "finish")
    await bo.play(race, *"d" * 11)
    await ana.score(race, 20)

    for viewer in fan, other, cy:
        found = await viewer.until(
            lambda m: m["type"] == "forecast" and column(m, "first")[ana.id] > 0.8
        )
        assert column(found, "score")[cy.id] == column(found, "first")[cy.id] == 0
    for viewer in ana, bo, second_tab, old, di:
        await viewer.ok("ping")
        assert not viewer.all("forecast")
    assert not fan.all("forecast", race=sealed)


async def test_it_is_worked_out_once_for_all_and_only_while_they_watch(
    node, connect, asked, monkeypatch
):
    monkeypatch.setattr(forecasts, "STILL_PACE", 600)
    ana, bo, *fans = await clients(node, connect, 5)
    race = await race_between(ana, bo, idle_limit=600)
    await ana.play(race, "d", "d")
    await asyncio.sleep(0.2)
    assert not asked
    for fan in fans:
        await fan.ok("watch", race=race)
        await fan.wait("forecast")
    (situation,) = asked
    assert [column[1:] for column in situation.boards[0].columns] == [("??", "??")] * 4

    for fan in fans:
        await fan.ok("unwatch", race=race)
    await asyncio.sleep(0.2)
    await ana.play(race, "d")
    await asyncio.sleep(0.2)
    assert len(asked) == 1


async def test_it_stands_still_with_the_race_while_redis_is_dead(
    spawn_redis, start_node, connect, asked, monkeypatch
):
    monkeypatch.setattr(forecasts, "STILL_PACE", 0.05)
    redis = spawn_redis()
    ana, bo, fan = await clients(await start_node(redis=redis.url), connect, 3)
    race = await race_between(ana, bo, idle_limit=600)
    await fan.ok("watch", race=race)
    await fan.wait("forecast")
    redis.kill()
    await ana.refused("unavailable", "move", race=race, seq=1, move="d")
    before = len(asked)
    await asyncio.sleep(0.5)
    assert len(asked) <= before + 1
    redis.start()
    await eventually(lambda: len(asked) > before + 1)


async def test_it_waits_behind_everything_that_a_player_waits_for(node, connect, tmp_path):
    ana, bo, fan = await clients(node, connect, 3)
    race, app = await race_between(ana, bo, idle_limit=600), node.node.app
    async with solver_held(app, tmp_path):
        await fan.ok("watch", race=race)
        await eventually(lambda: app.solver.ahead_of(Urgency.FORECAST))
        assert app.solver.ahead_of(Urgency.BULK) == app.solver.waiting == 0
        await ana.play(race, "d")
    await fan.wait("forecast")


async def test_a_replays_is_worked_out_once_and_kept_for_every_node(
    node, start_node, connect, asked
):
    ana, bo = await clients(node, connect, 2)
    race = await race_between(ana, bo, watch="sealed", seed="link7")
    await ana.refused("wrong_phase", "forecasts", race=race)
    scores = {ana.id: (await ana.score(race, 9))["score"], bo.id: 0}
    for player in ana, bo:
        await player.play(race, "finish")
    await ana.over(race)

    async def whole():
        replies = [await player.ok("forecasts", race=race) for player in (ana, bo)]
        return replies[0]["moments"]

    moments = await eventually(whole)
    assert (moments[0]["time"], column(moments[-1], "score")) == (0, scores)
    assert column(moments[-1], "first") == {ana.id: 1, bo.id: 0}
    late = await connect(await start_node(), protocol=2)
    assert (await late.ok("forecasts", race=race))["moments"] == moments
    assert len(asked) == len(moments) - 1


async def test_a_delayed_caster_gets_none_that_is_ahead_of_their_boards(node, connect):
    host, ana, bo, caster = await clients(node, connect, 4)
    patient = {"time_limit": 3600, "idle_limit": 3600, "watch": "sealed"}
    made = await organise(host, [ana, bo], format="knockout", caster_delay=600, **patient)
    race = await next_race(ana)
    await caster.ok("watch", race=race, key=made["caster_key"])
    await skip_ahead(node, 300)
    await bo.play(race, "finish")
    await ana.play(race, "d", "finish")
    await ana.over(race)

    await skip_ahead(node, 310)
    assert column(await caster.wait("forecast"), "first") == {ana.id: 0.5, bo.id: 0.5}
    await caster.refused("wrong_phase", "forecasts", race=race)
