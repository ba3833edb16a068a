"""Recorded runs beside the table."""

import asyncio

from playwright.async_api import expect

from samedeal_server.ladder.api import queue_feed
from tests.support.clock import skip_ahead
from tests.support.fields import crowd
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.challenging import attempt, cash_in, challenge_by, finish, heading, link
from tests.web.playing import sit, stock


def rows(page):
    return page.get_by_role("list", name="Live scores").get_by_role("listitem")


def score_of(page, name):
    return rows(page).filter(has_text=name).locator("strong")


async def test_a_ghost_keeps_time_through_a_reload_and_a_late_one_moves_no_card(
    node, ana, bo, cy, visit
):
    code = (await challenge_by(ana, time_limit=3600, idle_limit=3600))["challenge"]
    hers = (await ana.ok("play_challenge", challenge=code))["race"]
    await ana.score(hers, 1)
    await skip_ahead(node, 600)
    await finish(ana, hers, 3)

    his = (await bo.ok("play_challenge", challenge=code))["race"]
    page = await sit(visit, node, bo, his, size=PHONE)
    await expect(score_of(page, "Ana")).to_have_text("1")
    await assert_accessible(page)
    before = await stock(page).bounding_box()
    await attempt(cy, code, 2)
    await expect(button(page, "Cash in")).to_be_visible()
    await expect(rows(page).filter(has_text="Bo").locator(".place")).to_have_text("3")
    assert await stock(page).bounding_box() == before

    await skip_ahead(node, 900)
    await page.reload()
    await expect(score_of(page, "Ana")).to_have_text("3")
    await expect(score_of(page, "Cy")).to_have_text("2")


async def test_a_crowd_is_sampled_at_the_table_and_paged_afterwards(node, ana, bo, connect, visit):
    code = (await challenge_by(ana))["challenge"]
    best, *others = await crowd(connect, node, 19, ["Zed"])
    await attempt(best, code, 4)
    await attempt(ana, code, 2)
    await asyncio.gather(*(attempt(player, code, 1) for player in others))

    page = await visit(node, f"/c/{code}", player=bo, size=PHONE)
    await expect(page.locator(".challenge-target")).to_contain_text("Zed leads with 4")
    await button(page, "Play").click()
    await expect(rows(page)).to_have_count(4)
    await expect(score_of(page, "Zed")).to_have_text("4")
    await expect(score_of(page, "Ana")).to_have_text("2")
    await expect(page.get_by_text("of 20 runs")).to_be_visible()
    await cash_in(page)

    await expect(heading(page)).to_have_text("You are 21st of 21")
    await expect(page.get_by_text("1\u201310 of 21")).to_be_visible()
    await expect(page.get_by_text("of 21 attempts")).to_be_visible()
    await assert_accessible(page)
    await page.get_by_label("Find a player").fill("p07")
    await expect(page.locator("tbody tr")).to_contain_text(["P07"])
    await expect(page.locator("tbody tr")).to_have_count(1)


async def test_quick_match_says_what_a_recorded_run_is_before_the_tap(
    node, ana, bo, visit, monkeypatch
):
    monkeypatch.setattr(queue_feed, "RUN_AFTER", 0)
    first = await visit(node, "/quick?mode=aces-up", player=ana)
    await expect(first.get_by_text("there is no recording to race")).to_be_visible()
    await button(first, "Play first").click()
    await stock(first).click()
    await cash_in(first)
    await expect(first.get_by_text("for whoever comes next")).to_be_visible()

    page = await visit(node, "/quick?mode=aces-up", player=bo, size=PHONE)
    offer = page.get_by_role("status").filter(has_text="a recording of Ana")
    await expect(offer).to_contain_text("It is not rated")
    await expect(offer).to_contain_text("others will race it under your name")
    await assert_accessible(page)
    await button(page, "Race the recording").click()
    await expect(rows(page).filter(has_text="Ana")).to_contain_text("recorded")
    await stock(page).wait_for()
    await cash_in(page)
    await expect(heading(page)).to_have_text("Ana's recorded run beat you")
    await expect(link(page, "New rival")).to_be_visible()


async def test_a_vegas_recording_fits_a_phone_and_claims_no_stake(
    node, connect, visit, monkeypatch
):
    monkeypatch.setattr(queue_feed, "RUN_AFTER", 0)
    wide = await connect(node, name="W" * 20)
    await wide.ok("queue", mode="vegas-3")
    race = (await wide.ok("accept_run"))["race"]
    await skip_ahead(node, 3)
    await wide.play(race, "d", "finish")
    await wide.over(race)

    page = await visit(node, "/quick?mode=vegas-3", size=PHONE)
    await button(page, "Race the recording").wait_for()
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    await button(page, "Race the recording").click()
    await expect(page).to_have_title("Quick match · Vegas, draw 3 · Same Deal")
    await skip_ahead(node, 3)
    await stock(page).wait_for()
    await cash_in(page)
    await expect(page.get_by_text("not on the leaderboards")).not_to_contain_text("Bankroll")
