"""Quick matches, leaderboards and tournaments through the SDK."""

import asyncio
import math

import pytest

import samedeal
from tests.support.sdk import running, soon
from tests.support.wire import eventually

BRISK = {"pause": 0, "countdown": 0, "deal": "any"}


async def play_through(tournament):
    codes = []
    async for race in tournament.races():
        codes.append(race.code)
        await samedeal.play_out(race, speed=math.inf)
    return codes


async def test_a_wait_for_a_quick_match_outlives_its_connection(node, relay, sdk):
    ana, bo = await sdk(relay), await sdk(node)
    waiting = asyncio.create_task(ana.quick_match("aces-up"))
    await eventually(lambda: relay.sent("queue"))
    relay.cut()
    await eventually(lambda: len(relay.sent("queue")) > 1)
    his, hers = await soon(asyncio.gather(bo.quick_match("aces-up"), waiting))
    assert (his.code, his.info.kind) == (hers.code, "quick")
    assert (await soon(ana.quick_match("aces-up"))) is hers


async def test_a_wait_ends_when_it_is_cancelled_or_taken_over(node, relay, sdk):
    ana = await sdk(relay)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(ana.quick_match("aces-up"), 0.2)
    assert len(relay.sent("unqueue")) == 1
    first, heard = asyncio.create_task(ana.quick_match("aces-up")), []
    ana.listeners.append(heard.append)
    await eventually(lambda: heard)
    second = asyncio.create_task((await sdk(node, token=ana.token)).quick_match("vegas-1"))
    with pytest.raises(samedeal.Refusal, match="from elsewhere"):
        await soon(first)
    second.cancel()
    await asyncio.wait([second])


async def test_a_watched_leaderboard_follows_results_across_a_cut(node, relay, sdk):
    ana, cy = await sdk(node, name="Ana"), await sdk(relay)
    async with cy.watch_leaderboard("best", "aces-up", limit=5) as pages:
        assert (await anext(pages)).rows == []
        relay.cut()
        (race,) = await running(ana)
        score = (await samedeal.play_out(race, speed=math.inf)).score
        while not (page := await soon(anext(pages))).rows:
            pass
    assert [(row.player.name, row.value) for row in page.rows] == [("Ana", score)]
    assert relay.sent("unwatch_leaderboard")
    assert (await ana.leaderboard("best", "aces-up", around_me=True)).me.value == score
    assert (await cy.profile(ana.player.id)).races[0].race == race.code


async def test_an_entrant_plays_every_round_though_cut_off_in_the_lobby(node, relay, sdk):
    cup = await (await sdk(node)).create_tournament("Cup", "swiss", "aces-up", rounds=3, **BRISK)
    entries = [await (await sdk(n)).join_tournament(cup.code) for n in (relay, node, node, node)]
    relay.down = True
    relay.cut()
    await cup.start()
    relay.down = False
    played = await soon(asyncio.gather(*map(play_through, entries)))
    assert [len(set(codes)) for codes in played] == [3, 3, 3, 3]
    assert sum(row.points for row in (await soon(cup.result())).standings) == 6
    assert (await cup.round(3)).tables[0].decided


async def test_a_knocked_out_entrant_stops_while_the_tournament_goes_on(node, sdk):
    cup = await (await sdk(node)).create_tournament("Cup", "knockout", "aces-up", **BRISK)
    entries = [await (await sdk(node)).join_tournament(cup.code) for _ in range(4)]
    await cup.start()
    await cup.hold()
    loser = entries[0]
    others = asyncio.gather(*map(play_through, entries[1:]))
    async with asyncio.timeout(20):
        async for race in loser.races():
            await samedeal.play_out(race, lambda board: "finish", speed=math.inf)
    assert (loser.me.status, cup.ended) == ("eliminated", False)
    await cup.resume()
    await soon(others)
    assert (await soon(cup.result())).phase == "over"


async def test_the_organisers_powers(node, sdk):
    ana, bo, phone, deputy = [await sdk(node, name=name) for name in ("Ana", "Bo", "Tel", "Di")]
    cup = await ana.create_tournament("Cup", "swiss", "aces-up", **BRISK)
    await bo.join_tournament(cup.code)
    await (await (await sdk(node)).join_tournament(cup.code)).leave()
    await cup.add_bots(2, "easy")
    await cup.remove(next(row.player.id for row in cup.info.standings if row.player.bot))
    moved = await phone.claim_entry(cup.code, (await cup.entry_key(bo.player.id)).key)
    shared = await deputy.recover_tournament(cup.code, cup.recovery_key)
    await shared.start()
    watched = await deputy.watch_tournament(cup.code, tables=True)
    (table,) = (await soon(deputy.until(lambda: watched.live_round))).tables
    assert (await deputy.watch(table.race, key=cup.caster_key)).info.tournament == cup.code
    assert [featured.race for featured in (await cup.broadcast()).tables] == [table.race]
    await cup.set_caster_delay(600)
    assert (await cup.broadcast(cup.caster_key)).delay == cup.info.caster_delay == 600
    assert (await deputy.watch(table.race, key=cup.caster_key)).info.delay == 600
    points = {seat.id: int(seat.id == phone.player.id) for seat in table.seats}
    await cup.set_result(1, 1, points, "The bot was late")
    await cup.end()
    await soon(moved.result())
    assert (moved.me.rank, moved.me.points) == (1, 1)

    other = await ana.create_tournament("Rained off", "series", "vegas-1")
    await other.cancel()
    assert other.info.phase == "cancelled"
    assert [(t.name, t.phase) for t in (await ana.list_tournaments()).mine] == [("Cup", "over")]
    assert not ana.tournaments
