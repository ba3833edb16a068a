"""The terminal client on a bad line, and under a slip of the finger."""

import math
from contextlib import AsyncExitStack

import pytest

from tests.sdk.relay import Relay
from tests.support.clock import skip_ahead
from tests.support.sdk import running
from tests.terminal.test_client import ACES


@pytest.fixture
async def line(node):
    async with AsyncExitStack() as stack:
        yield await Relay(node.url).open(stack)


async def cut(line, seat):
    line.down = True
    line.cut()
    await seat.sees("Reconnecting")


async def test_keys_pressed_offline_never_land_on_other_cards(terminal, node, sdk, line):
    client = await sdk(line)
    (race,) = await running(client, deck=ACES)
    async with terminal(client=client, link=race.code) as ana:
        await ana.sees("K♥")
        await cut(line, ana)
        await ana.press("2", "3")
        elsewhere = await (await sdk(node, token=client.token)).join(race.code)
        await elsewhere.play("d")
        line.down = False
        await ana.sees("2 moves did not count")
        await race.leave()
        assert (await race.record()).players[0].moves == ["d"]


async def test_a_lost_line_shows_its_deadline_and_what_came_too_late(terminal, node, sdk, line):
    client, bo = await sdk(line, name="Ana"), await sdk(node, name="Bo")
    race, his = await running(client, bo, deck=ACES, idle_limit=600, time_limit=3600)
    async with (
        terminal(client=client, link=race.code) as ana,
        terminal(client=bo, link=race.code) as rival,
    ):
        await race.play("x2")
        await ana.sees("1 move")
        await cut(line, ana)
        await ana.sees("The race waits 2")
        await rival.sees("reconnecting")
        await ana.press("3")
        await skip_ahead(node, 1800)
        await his.result()
        line.down = False
        await ana.sees("You win!", "Your last move came too late to count.")


async def test_a_key_pressed_twice_deals_once_and_does_not_undo_ready(terminal, monkeypatch):
    monkeypatch.setattr("samedeal_cli.tui.app.DOUBLE_PRESS", math.inf)
    async with terminal("vegas-3") as ana:
        await ana.click("Solo")
        await ana.sees("-$52")
        await ana.press("n")
        await ana.sees("-$104")
        second = ana.race
        await ana.press("n", "d")
        await ana.moved(1)
        assert ana.race is second

        await ana.app.show(lobby := await ana.app.create("aces-up", 2))
        await ana.sees("1 of 2 seats")
        await ana.press("r")
        await ana.sees("Not ready")
        await ana.press("r")
        await ana.client.ping()
        assert lobby.me.ready
