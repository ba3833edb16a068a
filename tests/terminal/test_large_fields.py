"""The terminal client in a field that does not fit on its screen."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from textual.events import Key

from samedeal_server.players.api import requests
from tests.sdk.relay import Relay
from tests.support.fields import crowd
from tests.support.processes import samedeal
from tests.support.tournaments import next_race, organise
from tests.support.wire import eventually

NAMES = ["[b]Zoë[/]", *(f"P{number:02}" for number in range(1, 40))]


@pytest.fixture
async def field(node, connect):
    return await crowd(connect, node, len(NAMES), NAMES)


@pytest.fixture
async def relay(node):
    async with AsyncExitStack() as stack:
        yield await Relay(node.url).open(stack)


async def search(seat, text):
    """In one burst, as keys come over a slow line."""
    for key in ("slash", "/"), *zip(text, text, strict=True), ("enter", "\r"):
        seat.app.post_message(Key(*key))
    await eventually(lambda: seat.app.page.pager.search == text)


@pytest.mark.parametrize("protocol", [1, 2])
async def test_a_race_is_paged_and_searched_from_its_lobby_to_its_result(
    terminal, field, relay, sdk, monkeypatch, protocol
):
    monkeypatch.setattr(requests, "VERSION", protocol)
    race = (await field[0].ok("create", mode="aces-up", deal="any", seats=50, countdown=0))["race"]
    for player in field[1:]:
        await player.ok("join", race=race)
    async with terminal(client=await sdk(relay, name="Ana", whole_field=False), link=race) as ana:
        await ana.sees("41 of 50 seats", "1–17 of 41", "P16", "Ana", "PgUp  PgDn  / search")
        assert len(ana.race.info.players) == {1: 41, 2: 19}[protocol]
        await ana.press("end", "pagedown")
        await ana.sees("35–41 of 41", "P39")
        await search(ana, "ZOE")
        await ana.sees("1–1 of 1: ZOE", NAMES[0])
        await field[0].ok("start", race=race)
        await field[30].score(race, 1)
        await ana.sees("1–17 of 41", "P30", "2. Ana", "Cash in")
        await ana.press("c", "enter")
        await ana.sees("The others play on")
        await search(ana, "p25")
        await eventually(lambda: ana.text.count("P25") == 2 and field[25].id in ana.race.boards)
        assert len(ana.race.boards) <= 4
        await asyncio.gather(*(player.play(race, "finish") for player in field))
        await ana.sees("P30 wins.", "you made no", "1–6 of 41", "Seed ", "more")
        await ana.click("PgDn")
        await ana.sees("7–12 of 41", "P30 wins.")
        await search(ana, "nobody")
        await ana.sees("Nobody: nobody", "P30 wins.")
        await ana.press("escape")
        await ana.sees("1–6 of 41")
    assert any("window" in request for request in relay.requests) == (protocol == 2)


async def test_standings_keep_their_page_through_a_resize_and_a_cut(
    terminal, field, relay, sdk, bo
):
    code = (await organise(bo, field))["tournament"]
    async with terminal(
        client=await sdk(relay, whole_field=False), link=code, watching=True
    ) as ana:
        await ana.sees("40 entered", "1–14 of 40", "playing")
        await ana.press("pagedown")
        await ana.sees("15–28 of 40")
        await ana.press("up")
        await ana.sees("1–14 of 40")
        await ana.press("end")
        await ana.pilot.resize_terminal(80, 30)
        await ana.sees("21–40 of 40")
        relay.cut()
        await field[39].ok("rename", name="Renamed")
        await ana.sees("21–40 of 40", "Renamed")
        await search(ana, "p33")
        await ana.sees("1–1 of 1: p33", "playing")
        await ana.press("enter")
        await ana.sees(f"Tournament race {await next_race(field[33])}", "P33")
        await eventually(lambda: not relay.sent("watch_tournament")[-1]["tables"])
        await ana.press("escape")
        await ana.sees("1–1 of 1: p33")
        await eventually(lambda: relay.sent("watch_tournament")[-1]["tables"])


async def test_commands_count_and_print_everyone(node, field, bo, config_folder):
    code = (await organise(bo, field))["tournament"]
    await bo.ok("end_tournament", tournament=code)
    await bo.wait("tournament", phase="over")
    env = {"SAMEDEAL_CONFIG_DIR": str(config_folder), "SAMEDEAL_SERVER": node.url}
    exported, followed = await asyncio.gather(
        asyncio.to_thread(samedeal, "tournament", "export", code, env=env),
        asyncio.to_thread(samedeal, "tournament", "follow", code, env={**env, "FORCE_COLOR": "1"}),
    )
    assert all(name in exported.stdout and name in followed.stdout for name in NAMES)
    assert "40 players" in followed.stdout
