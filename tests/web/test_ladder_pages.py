import re

import pytest
from playwright.async_api import expect

from samedeal_server.ladder.api import queue_feed
from samedeal_server.ladder.rules.leaderboards import LeaderboardId, merit_of
from samedeal_server.ladder.store import queue
from samedeal_server.values import DAY, day_of
from tests.support.ladder import dealt, listed, play_out, put, store_of
from tests.support.wire import eventually
from tests.web.browsing import PHONE, assert_accessible, button

RACE = re.compile(r"/r/\w{6}$")


def rows(page):
    return page.locator("tbody tr")


async def test_two_browsers_meet_by_quick_match_and_find_themselves_on_the_board(
    node, ana, bo, visit
):
    pages = [await visit(node, "/quick", player=ana), await visit(node, "/quick", player=bo)]
    for page in pages:
        await page.get_by_role("link", name="Aces Up Not rated yet").click()
    for page in pages:
        await expect(page).to_have_url(RACE)
    assert pages[0].url == pages[1].url

    await play_out(pages[0].url[-6:], {ana: 5, bo: 1})
    for page, points in zip(pages, ("1669", "1331"), strict=True):
        await expect(page.get_by_text(points).first).to_be_visible()
    for page, name, place in zip(pages, ("Ana", "Bo"), ("1st", "2nd"), strict=True):
        await page.goto("/leaderboards")
        await expect(rows(page)).to_have_count(2)
        await expect(page.locator("tr.mine")).to_contain_text(name)
        await expect(page.locator("tr.mine")).to_contain_text("provisional")
        await expect(page.get_by_text(f"You are {place}")).to_be_visible()


async def test_a_search_can_be_cancelled_or_left_and_offers_a_bot(node, visit, monkeypatch):
    monkeypatch.setattr(queue_feed, "BOT_AFTER", 300)

    async def waiting(count):
        return len(await queue.tickets(store_of(node))) == count

    page = await visit(node, "/quick?mode=vegas-1", size=PHONE)
    await expect(button(page, "Race a bot")).to_be_visible()
    await assert_accessible(page)
    await button(page, "Cancel").click()
    await expect(page.get_by_role("heading", name="Quick match")).to_be_visible()
    assert await waiting(0)

    await page.get_by_role("link", name="Vegas, draw 3").click()
    await eventually(lambda: waiting(1))
    await page.go_back()
    await eventually(lambda: waiting(0))

    await page.get_by_role("link", name="Aces Up, strict").click()
    await button(page, "Race a bot").click()
    await expect(page).to_have_url(RACE)


async def test_a_board_pages_finds_me_and_changes_while_it_is_open(node, ana, visit):
    board = LeaderboardId("wins", "aces-up")
    names = ["<b>Kim</b>", "<b>Kim</b>", *(f"Player {number}" for number in range(58))]
    ids = await listed(node, board, range(100, 40, -1), names)
    await put(node, board, {ana.id: 1})
    page = await visit(node, "/leaderboards?board=wins&period=junk&from=x", size=PHONE, player=ana)
    for number in 0, 1:
        await expect(rows(page).nth(number)).to_contain_text(f"<b>Kim</b>#{ids[number][-6:]}")
    await assert_accessible(page)

    await button(page, "Next page").click()
    await expect(rows(page).first).to_contain_text("Player 18")
    await button(page, "Around me").click()
    await expect(rows(page).last).to_contain_text("Ana")
    await expect(rows(page).last).to_be_in_viewport(ratio=1)
    await page.reload()
    await expect(rows(page).last).to_contain_text("Ana")
    await expect(rows(page).last).to_be_in_viewport(ratio=1)

    await put(node, board, {ana.id: 500})
    await ana.ok("rename", name="Anabel")
    await expect(rows(page).first).to_contain_text("Anabel")

    await page.get_by_role("radio", name="Bankroll").check()
    await expect(page.get_by_role("heading", name="Vegas, draw 3")).to_be_visible()
    await expect(page.get_by_text("Nobody is on this board")).to_be_visible()


async def test_yesterdays_daily_board_is_a_step_back(node, visit):
    yesterday = day_of(store_of(node).clock.unix() - DAY)
    await listed(
        node, LeaderboardId.on(yesterday, "daily", "vegas-1"), [merit_of(-7, 61_250)], ["Kim"]
    )
    page = await visit(node, "/leaderboards?board=daily&mode=vegas-1")
    await expect(page.get_by_text("rests on honour")).to_be_visible()
    await button(page, "Earlier day").click()
    await expect(rows(page)).to_have_text(["1Kim−$71:01.2"])
    assert page.url.endswith(f"day={yesterday}")
    past, today = (page.get_by_role("link", name=name) for name in ("See the deal", "Today's deal"))
    await expect(past).to_have_attribute("href", f"/daily/vegas-1/{yesterday}")
    await expect(today).to_be_hidden()
    await button(page, "Later day").click()
    await expect(today).to_have_attribute("href", "/daily/vegas-1")


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_a_players_page_links_to_replays_that_are_public(node, ana, bo, visit, scheme):
    clock = store_of(node).clock
    await play_out(race := await dealt(node, ana, bo, kind="quick"), {ana: 5, bo: 1})
    today = {"day": str(day_of(clock.unix())), "secret_until": clock.now() + DAY}
    await play_out(await dealt(node, ana, kind="daily", **today), {ana: 3})

    page = await visit(node, f"/p/{ana.id}", size=PHONE, color_scheme=scheme)
    await expect(page.get_by_role("heading", name="Ana")).to_be_visible()
    await expect(page.locator("header.felt")).to_contain_text("Daily streak1 day")
    await expect(page.get_by_role("listitem").filter(has_text="Bo")).to_contain_text("+169")
    replays = page.get_by_role("link", name="Replay")
    await expect(replays).to_have_attribute("href", f"/r/{race}/replay")
    await assert_accessible(page)

    await page.goto("/p/nobody")
    await expect(page.get_by_text("There is no such player")).to_be_visible()
