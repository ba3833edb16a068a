"""Leagues, arenas and the organiser's control of entries, through the SDK."""

import asyncio

import pytest

import samedeal
from tests.support.clock import skip_ahead
from tests.support.sdk import soon

BRISK = {"countdown": 0, "deal": "any", "idle_limit": 3600}
DAY = 24 * 3600


async def deal_and_stop(race):
    async for turn in race.turns():
        await race.play("finish" if turn.seq else "d")
    await race.result()


async def test_an_applicant_plays_a_season_once_let_in_and_it_is_run_again(node, relay, sdk):
    host, ana, bo, cy = [await sdk(n) for n in (node, relay, node, node)]
    league = await host.create_tournament(
        "Winter", "league", "aces-up", rounds=2, round_length=DAY, approval=True, **BRISK
    )
    assert league.info.pause == 0
    hers, his, declined = [await client.join_tournament(league.code) for client in (ana, bo, cy)]
    races = hers.races()
    first = asyncio.ensure_future(anext(races))
    assert [p.id for p in await league.applicants()] == [c.player.id for c in (ana, bo, cy)]
    assert hers.applying and not first.done()
    for client in ana, bo, cy:
        await league.decide_entry(client.player.id, admit=client is not cy)
    assert [await soon(entry.admission()) for entry in (his, declined)] == [True, False]
    assert [race async for race in declined.races()] == []

    await league.start()
    attempt = await soon(first)
    assert (attempt.info.kind, attempt.info.tournament) == ("challenge", league.code)
    await soon(deal_and_stop(attempt))
    relay.cut()
    await skip_ahead(node, DAY)
    await soon(deal_and_stop(await soon(anext(races))))
    await skip_ahead(node, DAY)
    assert await soon(anext(races, None)) is None
    assert (hers.info.phase, hers.me.rank, hers.me.missed) == ("over", 1, None)

    again = await league.run_again()
    assert [(s.tournament, s.champions) for s in await again.seasons()] == [
        (league.code, [ana.player])
    ]
    leaked = again.recovery_key
    await again.replace_key("recovery")
    with pytest.raises(samedeal.Refusal):
        await bo.recover_tournament(again.code, leaked)
    await bo.recover_tournament(again.code, again.recovery_key)


async def test_an_arenas_races_end_at_a_pause_but_not_before_one_that_is_paired(node, sdk):
    ana, bo = await sdk(node), await sdk(node)
    arena = await ana.create_tournament("Lunch", "arena", "aces-up", duration=3600, **BRISK)
    entries = [await client.join_tournament(arena.code) for client in (ana, bo)]
    await arena.start()
    await soon(ana.until(lambda: arena.race))
    await arena.pause()
    hers, his = (entry.races() for entry in entries)

    async def race_each_other():
        races = await soon(asyncio.gather(anext(hers), anext(his)))
        await soon(asyncio.gather(*map(deal_and_stop, races)))

    await race_each_other()
    assert await soon(anext(hers, None)) is None
    hers = (await ana.join_tournament(arena.code)).races()
    await soon(ana.until(lambda: arena.race))
    await arena.hold()
    await race_each_other()
    await skip_ahead(node, 3600)
    assert await soon(asyncio.gather(anext(hers, None), anext(his, None))) == [None, None]
    assert (arena.info.phase, arena.me.races) == ("over", 2)
