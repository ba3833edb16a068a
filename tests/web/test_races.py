"""Two browsers race from the lobby to the result."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.web.browsing import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, button
from tests.web.playing import by_drag, by_keyboard, by_tap, obvious_move, stock


@pytest.mark.parametrize("mode", ["aces-up", "vegas-3"])
@pytest.mark.parametrize(
    ("play", "size"), [(by_tap, PHONE), (by_drag, PHONE_ON_ITS_SIDE), (by_keyboard, DESKTOP)]
)
async def test_two_browsers_race(node, ana, bo, visit, mode, play, size):
    race = (await ana.ok("create", mode=mode, seed="link7", countdown=0, idle_limit=600))["race"]
    options = {"size": size, "has_touch": True, "preferences": {"autoplay": play is by_tap}}
    await bo.ok("watch", race=race)

    async def press(page, name):
        await (
            button(page, name).press("Enter") if play is by_keyboard else button(page, name).tap()
        )

    async def take_part(player, moves):
        page = await visit(node, f"/r/{race}", player=player, **options)
        await press(page, "Ready")
        await stock(page).wait_for()
        await expect(page.locator(".tap-shield")).to_have_count(0)
        board, made = await player.board(race), []
        for seq in range(1, moves + 1):
            made.append(obvious_move(board))
            await play(page, made[-1], board["board"])
            board = await player.wait("board", player=player.id, seq=seq)
        await press(page, "Cash in")
        await page.keyboard.press("Enter")
        return page, [*made, "finish"]

    (first, long), (second, short) = await asyncio.gather(take_part(ana, 16), take_part(bo, 1))
    await expect(first.get_by_role("heading", name="You win")).to_be_visible()
    await expect(second.get_by_role("heading", name="Ana wins")).to_be_visible()
    record = await ana.ok("record", race=race)
    assert [player["moves"] for player in record["players"]] == [long, short]
