"""The terminal client says what a deed costs and why a result is what it is."""

import math

import pytest

from tests.support.clock import skip_ahead
from tests.support.sdk import running, soon
from tests.support.wire import eventually
from tests.terminal.test_client import ACES
from tests.web.playing import IN_ORDER


def prose(seat):
    """The words left of the scores, whatever their line breaks."""
    return " ".join(word for line in seat.lines for word in line[:56].split())


async def test_a_hint_is_said_to_keep_its_stake_and_the_result_says_why_it_is_unlisted(terminal):
    async with terminal("vegas-3") as ana:
        await ana.click("Solo")
        await ana.sees("Cash in")
        await ana.press("d", "h")
        await ana.sees("off the leaderboards", "stays on Bankroll")
        await ana.press("enter")
        await ana.sees("assisted")
        await ana.race.leave()
        await ana.sees("The game is over.")
        assert "you took a hint. Its $52 still counts on Bankroll." in prose(ana)


async def test_a_race_against_a_bot_is_skipped_to_its_result_which_is_unrated(
    terminal, monkeypatch
):
    monkeypatch.setattr("samedeal_cli.tui.app.DOUBLE_PRESS", math.inf)
    async with terminal() as ana:
        await ana.click("Race a bot")
        await ana.click("Easy")
        await ana.sees("Cash in")
        assert "Skip" not in ana.text
        await ana.press("d", "c", "enter")
        await ana.click("Skip to result")
        await ana.sees("Not rated: ")
        await ana.press("s")
        await ana.client.ping()
        assert (ana.race.ended, ana.client.races) == (True, {})


@pytest.mark.parametrize("key", ["c", "n"])
async def test_a_game_that_needs_only_auto_finish_is_offered_it(terminal, node, sdk, key):
    client = await sdk(node)
    (race,) = await running(client, mode="vegas-1", deck=IN_ORDER)
    for move in ["d", "w>f"] * 24:
        board = await race.play(move)
    while any(column.down for column in board.board.columns):
        board = await race.play(next(move for move in board.legal if move.endswith(">f")))
    async with terminal(client=client, link=race.code) as ana:
        await ana.sees("Press a to send every card home")
        await ana.press(key)
        await ana.sees("Auto-finish wins it at $208.")
        await ana.press("enter")
        await ana.sees("Solved!")
        assert ana.race is race


async def test_the_solo_clock_leaves_out_time_away(terminal, node, sdk):
    first = await sdk(node)
    (race,) = await running(first, deck=ACES)
    await skip_ahead(node, 7200)
    await race.play("x2")
    await skip_ahead(node, 7200)
    store = node.node.app.store
    await eventually(lambda: store.clock.lost <= -14_400_000)
    async with terminal(client=await sdk(node, token=first.token), link=race.code) as ana:
        await ana.sees("1 move", " 1:00 ")
        await ana.press("3")
        await ana.moved(2)
        assert 60_000 <= ana.race.elapsed <= 90_000
        ana.client._link.clock_offset += 7_200_000
        await ana.sees(" 1:30 ")


@pytest.mark.parametrize(("chosen", "dealt"), [("vegas-1", "vegas-1"), ("aces-up", "vegas-3")])
async def test_a_new_deal_is_of_the_variant_chosen_in_the_menu(terminal, node, sdk, chosen, dealt):
    client = await sdk(node)
    (race,) = await running(client, mode="vegas-3")
    async with terminal(chosen, client=client) as ana:
        await ana.click("Resume")
        await ana.sees("Cash in")
        await ana.press("n")
        await eventually(lambda: ana.race is not race)
        assert ana.race.info.mode == dealt


async def test_going_back_to_a_game_withdraws_an_offer(terminal, node, sdk):
    client, bo = await sdk(node), await sdk(node)
    (unfinished,) = await running(client)
    hers, his = await running(client, bo)
    for race in hers, his:
        await race.play("finish")
    await hers.rematch()
    async with terminal(client=client) as ana:
        await ana.click(f"Solo {unfinished.code}")
        await soon(bo.until(lambda: his.info.offer and his.info.offer.state == "withdrawn"))
