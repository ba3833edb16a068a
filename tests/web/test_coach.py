"""The coach on a result, its trials, and the chart on a player's page."""

import re

from playwright.async_api import expect

from tests.support.wire import race_between
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.challenging import cash_in, heading

STORY = """async ([review, lesson, given]) => {
  const main = document.querySelector("script[type=module]").src;
  return (await import(new URL("race/analysis.js", main))).blame(review, lesson, given);
}"""


async def test_mistakes_are_shown_tried_again_and_charted(node, ana, bo, visit):
    race = await race_between(ana, bo, deal="winnable", idle_limit=600)
    await ana.play(race, *["d"] * 10, "finish")
    await bo.play(race, "finish")
    page = await visit(node, f"/p/{ana.id}", size=PHONE, player=ana)
    await expect(page.get_by_role("img", name=re.compile("^Given away in each"))).to_be_visible()
    await assert_accessible(page)

    await page.goto(f"/r/{race}")
    await expect(page.get_by_text(re.compile(r"You made \d+ clear mistakes"))).to_be_visible()
    await expect(page.get_by_text("Left the cards as they were dealt.")).to_be_visible()
    mistakes = (await ana.ok("coach", race=race))["lesson"]["mistakes"]
    seq = next(mistake["seq"] for mistake in mistakes if mistake["played"] == "d")
    card = page.locator(".mistake").filter(has=page.get_by_text(f"Move {seq}", exact=True))
    await expect(card).to_contain_text("Played: deal.")
    await expect(card.locator(".board .played")).to_have_count(1)
    await expect(card.locator(".board .better")).to_have_count(1)
    await assert_accessible(page)
    for faulted, given, words in ([7], 0, "a mistake"), ([6, 8], 6, "bad luck"), ([], 7, "before"):
        assert words in await page.evaluate(STORY, [{"lost_at": 7}, {"faulted": faulted}, given])

    await card.get_by_role("button", name="Try from here").click()
    stock = page.get_by_role("button", name=re.compile(f"^Stock, {52 - 4 * seq} cards"))
    await stock.click()
    await expect(stock).to_have_count(0)
    await button(page, "Restart").click()
    await expect(stock).to_be_visible()
    await page.reload()
    await expect(heading(page)).to_contain_text("Counts for nothing")
    await cash_in(page)
    await expect(page.get_by_text("and counts for nothing.")).to_be_visible()
    await page.go_back()
    await page.get_by_label("Game of").select_option("Bo")
    await expect(page.get_by_text("Bo made no move, so there is nothing to judge.")).to_be_visible()
