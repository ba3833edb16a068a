"""What the table shows and offers is true."""

from itertools import pairwise

from playwright.async_api import expect

from samedeal_server.players.store import player_key
from samedeal_server.races.store.totals import Total
from tests.support.wire import race_between
from tests.web.browsing import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, button
from tests.web.playing import FOUR_SUITS, IN_ORDER, prompt, sit, stock

EDGES = """parts => parts.map(part => {
  const range = document.createRange();
  range.selectNodeContents(part);
  return range.getBoundingClientRect().toJSON();
})"""


def total(page):
    return page.locator(".stat", has_text="Total")


async def test_a_new_deal_is_of_the_variant_in_settings_whichever_tab_chose_it(node, ana, visit):
    race = await race_between(ana, mode="vegas-3")
    await ana.play(race, "finish")
    page = await visit(node, f"/r/{race}", player=ana, preferences={"deal": "any"})

    async def choose(tab, variant):
        await button(tab, "Settings for Ana").click()
        await tab.get_by_role("dialog").get_by_role("radio", name=variant).check()
        await tab.keyboard.press("Escape")

    await page.get_by_role("heading", name="Game over").wait_for()
    await choose(page, "Draw 1")
    await button(page, "New deal").click()
    await expect(stock(page)).to_have_accessible_name("Stock, 24 cards, pass 1 of 1")

    other = await page.context.new_page()
    await other.goto("/live")
    await choose(other, "Draw 3")
    await button(page, "New deal").click()
    await expect(stock(page)).to_have_accessible_name("Stock, 24 cards, pass 1 of 3")


async def test_a_resumed_game_shows_the_total_of_every_game(node, ana, visit):
    first = await race_between(ana, mode="vegas-3")
    await ana.ok("unwatch", race=first)
    page = await visit(node, player=ana)
    await page.get_by_role("heading", name="Carry on").wait_for()
    second = await race_between(ana, mode="vegas-1", deck=IN_ORDER)
    await ana.play(second, "d", "w>f", "d", "w>f", "finish")
    await ana.over(second)
    await page.locator(f'a[href="/r/{first}"]').click()
    await expect(total(page)).to_have_text("Total −$94")
    await page.reload()
    await expect(total(page)).to_have_text("Total −$94")


async def test_no_hint_is_offered_while_no_move_is_left(node, ana, visit):
    race = await race_between(ana, deck=FOUR_SUITS)
    await ana.play(race, *["d"] * 12)
    page = await sit(visit, node, ana, race)
    await expect(prompt(page)).to_contain_text("No moves left")
    await expect(button(page, "Hint")).to_be_hidden()
    await page.keyboard.press("h")
    assert not (await ana.ok("watch", race=race))["players"][0]["assisted"]
    await button(page, "Undo").click()
    await expect(button(page, "Hint")).to_be_visible()


async def test_a_long_total_runs_into_nothing(node, ana, visit):
    owed = Total(settled=-10_000).model_dump_json()
    await node.node.app.store.call("HSET", player_key(ana.id), "total", owed)
    page = await sit(visit, node, ana, await race_between(ana, mode="vegas-3"))
    await expect(total(page)).to_have_text("Total −$10,052")
    for width, height in (PHONE, PHONE_ON_ITS_SIDE, DESKTOP):
        await page.set_viewport_size({"width": width, "height": height})
        figures = await page.locator(".stat strong").evaluate_all(EDGES)
        for one, next in pairwise(figures):
            assert one["right"] + 4 <= next["left"] or one["bottom"] <= next["top"], width
        others = page.locator(".play > a, .aids, .board")
        for box in [await other.bounding_box() for other in await others.all()]:
            for figure in figures:
                across = figure["left"] < box["x"] + box["width"] and box["x"] < figure["right"]
                down = figure["top"] < box["y"] + box["height"] and box["y"] < figure["bottom"]
                assert not (across and down), width
