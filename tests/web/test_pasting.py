"""Links, codes, decks and numbers as they are pasted into the browser."""

import json
import re
from pathlib import Path

from playwright.async_api import expect

from tests.support.layouts import PYSOL
from tests.web.browsing import button

PASTED = json.loads((Path(__file__).parents[1] / "protocol/pasted.json").read_text())
READ_ALL = """async (cases) => {
  const main = document.querySelector("script[src$='main.js']").src;
  const { readCode, readLink } = await import(new URL("shell/links.js", main));
  return cases.map(({ text }) => {
    const { kind, code, ...link } = readLink(text) ?? {};
    return { text, code: readCode(text), ...(kind && { link }) };
  });
}"""


async def test_a_pasted_link_opens_from_the_code_box_and_the_address_bar(node, ana, visit):
    race = (await ana.ok("create", mode="aces-up", deal="any", seats=9))["race"]
    page = await visit(node)
    assert await page.evaluate(READ_ALL, PASTED) == PASTED

    box = page.get_by_label("Have a code?")
    for text in f"Join me: <{node.url}/r/{race}>.", f"https://alias.example/r/{race}", f"“{race}”":
        await box.focus()
        await page.keyboard.insert_text(text)
        await page.keyboard.press("Enter")
        await expect(page).to_have_url(f"{node.url}/r/{race}")
        await page.go_back()

    for typed, tidy in (
        (f"/r/{race}).", f"/r/{race}"),
        (f"/r/{race}](http://a.example/r/{race})", f"/r/{race}"),
        (f"/p/{ana.id}%E2%80%8B.", f"/p/{ana.id}"),
        ("/live.#key=a-b_>.", "/live#key=a-b_"),
    ):
        await page.goto(typed)
        await expect(page).to_have_url(node.url + tidy)


async def test_a_downloads_link_in_the_code_box_downloads(node, ana, visit):
    cup = await ana.ok("create_tournament", name="Cup", format="swiss", mode="aces-up")
    page = await visit(node)
    await page.get_by_label("Have a code?").fill(f"{node.url}/t/{cup['tournament']}/standings.csv")
    async with page.expect_download() as download:
        await button(page, "Join").click()
    assert (await download.value).suggested_filename.endswith(".csv")


async def test_the_options_take_a_solvers_deal_and_refuse_a_doubtful_number(node, visit):
    page = await visit(node, preferences={"game": "vegas"})
    await page.get_by_text("Game options").click()
    await page.get_by_label("Seats").fill("2.000")
    await button(page, "Race a friend").click()
    message = await page.get_by_label("Seats").evaluate("input => input.validationMessage")
    assert (message, page.url) == ("Write it with no thousands separator.", f"{node.url}/")

    await page.get_by_label("Seed or deck").fill(PYSOL)
    await button(page, "Play solo").click()
    await expect(page.get_by_label(re.compile("King of diamonds")).first).to_be_visible()
    await expect(page.get_by_label(re.compile("8 of hearts")).first).to_be_visible()
