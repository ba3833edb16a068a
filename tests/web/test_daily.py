"""The daily deal, as somebody new to it finds it."""

import re

import pytest
from playwright.async_api import expect

from samedeal_server.store import store, timers
from samedeal_server.values import DAY, Moment, day_of
from tests.support.clock import skip_ahead
from tests.support.ladder import dealt
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.challenging import cash_in, finish, heading, link, shared
from tests.web.playing import sit, stock


@pytest.fixture
async def evening(node, monkeypatch):
    """It is five to midnight, UTC. `await evening(seconds)` lets time pass, by the calendar too."""
    app = node.node.app
    ahead = 2 * DAY - 300_000 - (await app.store.moment()).unix % DAY

    async def wait(seconds):
        nonlocal ahead
        ahead += seconds * 1000
        await skip_ahead(node, seconds)
        await app.runtime.scheduler.beat()

    for module in store, timers:
        monkeypatch.setattr(module, "Moment", lambda now, lost, n: Moment(now, lost + ahead, n))
    await wait(0)
    return wait


async def begin(player):
    return (await player.ok("daily", mode="aces-up"))["race"]


async def test_the_limit_is_told_first_and_home_knows_of_the_try(node, evening, ana, visit):
    page = await visit(node, player=ana, size=PHONE)
    await expect(link(page, "Today's deal").first).to_contain_text("One try, ten minutes")
    await link(page, "One try, ten minutes").click()
    warning = page.get_by_text("One attempt, 10 minutes. The clock keeps running if you leave.")
    await expect(warning).to_be_in_viewport(ratio=1)
    await expect(button(page, "Play")).to_be_in_viewport(ratio=1)
    await assert_accessible(page)
    await button(page, "Play").click()
    await stock(page).wait_for()
    await expect(heading(page)).to_contain_text("Today's deal")
    await expect(button(page, "Hint")).to_be_visible()
    await expect(button(page, "Restart")).to_be_hidden()

    await link(page, "Home").click()
    await expect(page.locator(".carry-on")).to_contain_text(re.compile(r"running: \d+:\d\d left"))
    await expect(link(page, "In play")).to_be_visible()
    race = await begin(ana)
    await finish(ana, race, 2)
    await page.reload()
    await link(page, "Try used: 2").click()
    await expect(page.get_by_text("You are the first on the day's board")).to_be_visible()
    await expect(button(page, "Play")).to_be_hidden()


async def test_the_result_of_the_third_best_says_third(node, evening, ana, bo, cy, visit):
    for player, score in (ana, 6), (bo, 4), (cy, 2):
        race = await finish(player, await begin(player), score)
    page = await visit(node, f"/r/{race}", player=cy, size=PHONE)
    await expect(heading(page)).to_have_text("You are 3rd of 3")
    await expect(page.locator("tr.mine td").first).to_have_text("3")
    deal = await cy.ok("watch_daily", mode="aces-up")
    figures = f"Streak1 dayHard bot{deal['bot_score']}"
    await expect(page.locator(".challenge-figures")).to_have_text(figures)
    await assert_accessible(page)

    _, score, facts, address = (await shared(page, "Share your result")).split("\n")
    assert re.fullmatch(r"⬜{10} 2 in \d+:\d\d", score)
    assert facts == f"3rd of 3 · bot {deal['bot_score']}"
    assert address == f"{node.url}/c/{deal['challenge']}"


async def test_a_game_across_midnight_keeps_its_day(node, evening, ana, visit):
    day = day_of(node.node.app.store.clock.unix()).isoformat()
    race = await begin(ana)
    await ana.score(race, 2)
    await evening(310)
    page = await sit(visit, node, ana, race)
    await expect(heading(page)).to_contain_text("The deal of")
    await cash_in(page)
    await link(page, "That day's leaderboard").click()
    await expect(page.locator("tr.mine")).to_contain_text("Ana")
    assert page.url.endswith(f"day={day}")

    await evening(600)
    await page.goto("/")
    await expect(link(page, "One try, ten minutes")).to_be_visible()
    await link(page, "Yesterday's analysis").click()
    await expect(page.get_by_role("heading", name="Analysis")).to_be_in_viewport()
    await expect(page.get_by_text("Seed verified")).to_be_visible()
    await link(page, "Today's deal").click()
    await expect(heading(page)).to_have_text("Today's deal")
    await page.get_by_role("button", name=re.compile("^Practise")).click()
    await expect(heading(page)).to_contain_text("Practice")
    await expect(page.get_by_role("list", name="Live scores")).to_contain_text("recorded")

    await page.goto("/daily/aces-up/2020-01-01")
    await expect(heading(page)).to_contain_text("No deal for")


async def test_an_unlisted_player_is_told_why_and_not_sent_round_again(node, evening, ana, visit):
    race = await begin(ana)
    await ana.ok("hint", race=race)
    await finish(ana, race, 2)
    page = await visit(node, f"/r/{race}", player=ana)
    await expect(page.get_by_text("not on the day's board: you took a hint")).to_be_visible()
    await link(page, "Today's leaderboard").click()
    note = page.locator(".ladder-own")
    await expect(note).to_contain_text("You scored 2, which is not listed: you took a hint")
    await expect(note.locator("a, button")).to_have_count(0)


async def test_a_game_that_has_only_its_day_finds_the_days_standings(node, evening, ana, bo, visit):
    """As one does that the first release began."""
    await finish(bo, await begin(bo), 4)
    clock = node.node.app.store.clock
    today = {"day": day_of(clock.unix()).isoformat(), "secret_until": clock.now() + DAY}
    race = await finish(ana, await dealt(node, ana, kind="daily", **today), 2)
    page = await visit(node, f"/r/{race}", player=ana)
    await expect(heading(page)).to_have_text("You are 2nd of 2")
