"""Skipping to the result of a race in which only house bots are still playing."""

import asyncio
import json
from random import Random

import pytest

from samedeal_server.races.rules.skipping import played_out
from samedeal_server.races.rules.table import Table
from tests.support.processes import samedeal
from tests.support.wire import column


async def against_a_bot(*players, mode="aces-up", **settings):
    host, settings = players[0], {"deal": "any", "countdown": 0, **settings}
    race = (await host.ok("create", mode=mode, seats=len(players) + 1, **settings))["race"]
    await host.ok("add_bot", race=race, strength="hard")
    for player in players:
        await player.ok("join", race=race)
        await player.ok("ready", race=race)
    return race


@pytest.mark.parametrize("mode", ["aces-up", "vegas-3"])
async def test_the_bot_plays_out_at_its_own_pace_and_the_record_verifies(ana, tmp_path, mode):
    race = await against_a_bot(ana, mode=mode, time_limit=3600)
    await ana.play(race, "d", "finish")
    over = await ana.ok("leave", race=race)
    assert (over["phase"], over["ending"]) == ("over", "all_stopped")
    record = await ana.ok("record", race=race)
    times = record["players"][1]["times"]
    assert times[-1] == over["ends_at"] - over["starts_at"] >= 400 * len(times)
    record.pop("re")
    (file := tmp_path / "record.json").write_text(json.dumps(record))
    assert (await asyncio.to_thread(samedeal, "verify", file)).returncode == 0


async def test_the_bot_gets_no_more_time_than_the_clock_has_left(node, ana):
    race = await against_a_bot(ana, mode="vegas-3", time_limit=600, idle_limit=900)
    await ana.play(race, "finish")
    table = (await node.node.app.races.cache.current(race, ana.id)).table
    copy = Table(table.race, [line for seat in table.seats for line in seat.journal])
    over, lines = played_out(copy, table.race.closes_at - 100, Random(1))
    assert (over.ending, over.ended_at, lines) == ("time_limit", table.race.closes_at, [])


async def test_a_person_who_is_still_playing_is_not_skipped(ana, bo):
    race = await against_a_bot(ana, bo)
    await ana.play(race, "finish")
    assert column(await ana.ok("leave", race=race), "status")[bo.id] == "playing"
