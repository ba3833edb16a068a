"""Every result says why."""

import re

from playwright.async_api import expect

from tests.races.test_skipping import against_a_bot
from tests.support.clock import skip_ahead
from tests.support.wire import race_between
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.playing import FOUR_SUITS, SPADES

DECIDER = """async ([first, second]) => {
  const main = document.querySelector("script[type=module]").src;
  const { decider } = await import(new URL("race/verdict.js", main));
  const me = { place: 1, score: 41, ...first };
  const standings = [me, { name: "Bo", place: 2, score: 41, ...second }];
  return decider({ me, standings, race: { mode: "aces-up" } });
}"""


async def test_a_tie_is_explained_and_so_is_what_it_does_not_count_for(node, ana, bo, visit):
    race = await race_between(ana, bo, deck=SPADES, idle_limit=600)
    await ana.play(race, "x1", "finish")
    await skip_ahead(node, 16)
    await bo.play(race, "x1", "finish")
    page = await visit(node, f"/r/{race}", size=PHONE, player=ana)
    verdict = page.locator(".verdict")
    await expect(verdict).to_contain_text(re.compile(r"Level on 1\. You got there \d+ s sooner\."))
    await expect(verdict).to_contain_text("Not rated: only quick matches")
    await expect(verdict).to_contain_text("not on the leaderboards: the deal was chosen")
    await assert_accessible(page)
    for rows, words in [
        ([{"time": 9000, "waited": 2500}, {"time": 9400}], "0.4 s sooner, once 2.5 s of waiting"),
        ([{"time": 9000, "waited": 100}, {"time": 9400}], "You got there 0.4 s sooner."),
        ([{}, {"score": 38}], "You finished 3 ahead of Bo."),
        ([{}, {"unlisted": "no_move"}], "Bo made no move"),
        ([{}, {"place": 1}], "Level on 41, and on time."),
    ]:
        assert words in await page.evaluate(DECIDER, rows)
    await page.get_by_role("link", name="Your games").click()
    await expect(page.get_by_role("heading", name="Ana")).to_be_visible()


async def test_a_removal_a_skip_and_a_replay_without_a_turning_point(node, ana, bo, visit):
    lobby = (await bo.ok("create", mode="aces-up", deal="any"))["race"]
    await ana.ok("join", race=lobby)
    page = await visit(node, f"/r/{lobby}", size=PHONE, player=ana)
    await button(page, "Ready").wait_for()
    await bo.ok("remove_player", race=lobby, player=ana.id)
    await expect(page.get_by_text("The host removed you")).to_be_visible()

    race = await against_a_bot(ana, deck=FOUR_SUITS)
    await ana.play(race, "d", "finish")
    await page.goto(f"/r/{race}")
    await button(page, "Skip to the result").click()
    await page.get_by_role("link", name="Watch the replay").click()
    await expect(page.get_by_text("No turning point: this deal could not be won.")).to_be_visible()
