"""Play over a line that is slow, silent or cut."""

import random
import shutil

import pytest
from playwright.async_api import expect

from samedeal_protocol.cards import name_of
from tests.support.wire import eventually, race_between
from tests.web.browsing import PHONE
from tests.web.playing import SPADES, Line, card, moves_of, sit, stock


@pytest.mark.parametrize("mode", ["aces-up", "vegas-1"])
async def test_hurried_play_at_200_ms_ends_on_the_board_that_the_server_has(node, ana, visit, mode):
    race = await race_between(ana, mode=mode, seed="link7")
    page = await sit(visit, node, ana, race, reduced_motion="no-preference")
    line = await Line.tapped(page, delay=0.2)
    await stock(page).wait_for()
    keys = random.Random(1).choices("1234dd567wwu" if mode == "vegas-1" else "1234dd1234u", k=28)
    # The result replaces the table, which is kept to be read afterwards.
    await page.evaluate("() => { window.table = document.querySelector('.board') }")
    await page.keyboard.type("".join(keys))
    await page.keyboard.press("c")
    await page.keyboard.press("Enter")

    board = await ana.wait("board", race=race, status="finished")
    await page.get_by_role("heading", name="Game over").wait_for()
    shown = "[...table.querySelectorAll('[aria-label^=Column] .card[role]')].map(c => c.ariaLabel)"
    columns = [c["up"] if mode == "vegas-1" else c for c in board["board"]["columns"]]
    assert await page.evaluate(shown) == [name_of(code) for column in columns for code in column]
    assert board["seq"] > 6
    assert {m["code"] for m in line.heard if m["type"] == "error"} <= {"illegal_move"}


async def test_a_line_that_goes_silent_is_replaced(node, ana, visit):
    race = await race_between(ana, deck=SPADES)
    page = await sit(visit, node, ana, race)
    await page.clock.install()
    line = await Line.tapped(page)
    await card(page, "2S").wait_for()
    line.hold()
    await stock(page).click()

    async def replaced():
        await page.clock.fast_forward(3000)
        return len(line.sockets) > 1

    await eventually(replaced)
    await expect(card(page, "AS")).to_be_visible()
    assert await moves_of(ana, race) == ["d"]


async def test_moves_outlive_a_server_that_comes_back_without_them(
    spawn_redis, spawn_node, connect, visit, tmp_path
):
    redis = spawn_redis()
    node = spawn_node("--redis", redis.url)
    ana = await connect(node, name="Ana")
    race = await race_between(ana, deck=SPADES)
    page = await sit(visit, node, ana, race)
    shutil.copytree(redis.folder, tmp_path / "replica")
    await card(page, "2S").click()
    await stock(page).click()
    await card(page, "AS").wait_for()

    node.kill()
    redis.kill()
    await expect(page.get_by_text("No connection")).to_be_visible()
    await card(page, "6S").click()
    shutil.copytree(tmp_path / "replica", redis.folder, dirs_exist_ok=True)
    redis.start()
    node.start()

    ana = await connect(node, token=ana.token)
    await ana.ok("join", race=race)
    await ana.wait("board", seq=3)
    await expect(page.get_by_text("No connection")).to_be_hidden()
    assert await moves_of(ana, race) == ["x1", "d", "x2"]


async def test_the_notice_of_a_lost_line_leaves_a_phones_table_in_view(node, ana, visit):
    page = await sit(visit, node, ana, await race_between(ana, deck=SPADES), size=PHONE)
    await page.context.set_offline(True)
    notice = page.locator("#connection")
    await expect(notice).to_contain_text("No connection")
    box = await notice.bounding_box()
    for part in await page.locator(".stat:visible, .board, .tools").all():
        other = await part.bounding_box()
        assert box["y"] >= other["y"] + other["height"] or other["y"] >= box["y"] + box["height"]
