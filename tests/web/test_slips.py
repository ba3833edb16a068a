"""One slip of a finger destroys nothing."""

import re

from playwright.async_api import expect

from tests.support.wire import race_between
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.playing import IN_ORDER, all_but_win, sit, stock

TOUCH = {"size": PHONE, "has_touch": True}


def crosses(page):
    return page.get_by_role("button", name=re.compile("^Give up ."))


async def double_tap(page, target, landed):
    """Two taps 400 ms apart by the page's clock. The second waits for what the first has drawn."""
    await target.tap(trial=True)
    box = await target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000") + 3)
    await page.touchscreen.tap(x, y)
    await page.clock.run_for(400)
    await landed()
    await page.touchscreen.tap(x + 6, y - 4)
    await page.clock.resume()


async def opened(visit, node, player, path):
    """The page, and a function that counts its requests of a type, once all so far have gone."""
    page, sent = await visit(node, "/static/icon.svg", player=player, **TOUCH), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    await page.clock.install()
    await page.goto(path)

    async def count(type):
        await expect(page.locator(".tap-shield")).to_have_count(0)
        return sum(f'"type":"{type}"' in frame for frame in sent)

    return page, count


async def test_a_double_tap_deals_once_though_the_second_lands_on_the_new_table(node, ana, visit):
    race = await race_between(ana, mode="vegas-3")
    page, count = await opened(visit, node, ana, f"/r/{race}")
    total = page.locator(".stat", has_text="Total")
    await double_tap(page, button(page, "Restart"), lambda: expect(total).to_contain_text("$104"))
    assert await count("leave") == 1

    await stock(page).tap()
    await double_tap(page, button(page, "New deal"), page.get_by_role("dialog").wait_for)
    assert await count("leave") == 1
    await expect(page.get_by_role("dialog")).to_be_visible()


async def test_a_double_tap_gives_up_one_game(node, ana, visit):
    for _ in range(2):
        await race_between(ana)
    page, count = await opened(visit, node, ana, "/")
    await expect(crosses(page)).to_have_count(2)
    await double_tap(page, crosses(page).first, lambda: expect(crosses(page)).to_have_count(1))
    assert await count("leave") == 1


async def test_neither_a_double_tap_nor_enter_twice_undoes_ready(node, ana, visit):
    race = (await ana.ok("create", mode="aces-up", deal="any"))["race"]
    page, count = await opened(visit, node, ana, f"/r/{race}")
    await double_tap(page, button(page, "Ready"), button(page, "Wait, not yet").wait_for)
    assert await count("ready") == 1
    await button(page, "Wait, not yet").tap()

    await button(page, "Ready").wait_for()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000") + 3)
    await button(page, "Ready").press("Enter")
    await page.clock.run_for(400)
    await button(page, "Wait, not yet").press("Enter")
    assert await count("ready") == 3


async def test_undo_may_be_tapped_as_fast_as_one_likes(node, ana, visit):
    race = await race_between(ana, mode="vegas-1", deck=IN_ORDER)
    await ana.play(race, "d", "d")
    page, count = await opened(visit, node, ana, f"/r/{race}")
    await double_tap(page, button(page, "Undo"), lambda: ana.wait("board", race=race, seq=3))
    await ana.wait("board", race=race, seq=4)
    assert await count("move") == 2


async def test_a_half_played_game_is_not_ended_unasked(node, ana, visit):
    race = await race_between(ana, mode="vegas-1", deck=IN_ORDER)
    await ana.play(race, "d", "w>f")
    page = await sit(visit, node, ana, race, **TOUCH)
    dialog = page.get_by_role("dialog")
    for name in ("Restart", "New deal"):
        await button(page, name).press("Enter")
        await expect(dialog).to_contain_text("ends at −$47")
        await expect(dialog).to_contain_text("costs $52")
        await page.keyboard.press("Enter")
        await expect(dialog).to_be_hidden()

    await page.get_by_role("link", name="Home").tap()
    await crosses(page).wait_for()
    await ana.play(race, "d", "w>f")
    await crosses(page).tap()
    await expect(dialog).to_contain_text("ends at −$42")
    await assert_accessible(page)
    assert (await ana.ok("watch", race=race))["phase"] == "running"
    await button(page, "Give up").tap()
    await ana.over(race)


async def test_a_game_that_needs_only_auto_finish_is_offered_it(node, ana, visit):
    races = [await race_between(ana, mode="vegas-1", deck=IN_ORDER) for _ in range(2)]
    for race in races:
        await all_but_win(ana, race)
    page = await sit(visit, node, ana, races[0], **TOUCH)
    offer = button(page.get_by_role("dialog"), "Auto-finish")
    for name in ("Cash in", "Restart"):
        await button(page, name).press("Enter")
        await offer.wait_for()
        await page.keyboard.press("Escape")
        await expect(button(page, name)).not_to_have_attribute("aria-busy", "true")
    await button(page, "New deal").tap()
    await offer.tap()
    await ana.wait("board", race=races[0], status="won")

    await page.goto("/")
    await expect(crosses(page)).to_have_count(1)
    await crosses(page).tap()
    await offer.tap()
    await ana.wait("board", race=races[1], status="won")
