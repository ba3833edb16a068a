"""`examples/club.html` on another site, with the game in its frame."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.async_api import expect

from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.values import day_of
from tests.support.ladder import listed
from tests.web.browsing import button
from tests.web.playing import stock

EXAMPLE = Path(__file__).parents[2] / "examples/club.html"
NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""
"""As in a frame of a browser that is set to block other sites' data."""


@pytest.fixture
async def club(start_node, tmp_path):
    """A node, and the port of a site that it names in `ORIGINS` as `cards.test`."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        node = await start_node(origins=f"http://cards.test:{site.server_port}")
        page = EXAMPLE.read_text("utf-8").replace("http://127.0.0.1:8000", node.url)
        (tmp_path / "index.html").write_text(page, "utf-8")
        Thread(target=site.serve_forever, args=[0.02]).start()
        yield node, site.server_port
        site.shutdown()


async def test_a_race_is_played_in_the_frame_of_a_named_site_and_of_no_other(
    club, browser, connect
):
    node, port = club
    today = day_of(node.node.app.store.clock.unix())
    await listed(node, LeaderboardId.on(today, "best", "aces-up", "week"), [1], ["<b>Cy</b>"])
    context = await browser.new_context(reduced_motion="reduce", service_workers="block")
    await context.add_init_script(NO_STORAGE)
    page = await context.new_page()
    await page.goto(f"http://cards.test:{port}")
    await expect(page.get_by_role("listitem")).to_contain_text("<b>Cy</b>")

    ana, game = await connect(node, name="Ana"), page.frame_locator("iframe")
    race = (await ana.ok("create", mode="aces-up", deal="any", countdown=0, idle_limit=600))["race"]
    await ana.ok("ready", race=race)
    await game.get_by_label("Have a code?").wait_for()
    assert await page.evaluate("document.activeElement.tagName") == "BODY"
    await game.get_by_label("Have a code?").fill(race)
    await button(game, "Join").click()
    await button(game, "Copy link").click()
    await expect(game.get_by_text("Copied")).to_be_visible()
    await button(game, "Ready").click()
    await stock(game).click()
    (guest,) = {row["id"] for row in (await ana.wait("race", phase="running"))["players"]} - {
        ana.id
    }
    await ana.until(lambda m: m["type"] == "scores" and any(row["seq"] for row in m["players"]))

    await page.reload()
    await stock(game).click()
    await button(game, "Cash in").click()
    await page.keyboard.press("Enter")
    await ana.play(race, "finish")
    await ana.over(race)
    moves = {row["id"]: row["moves"] for row in (await ana.ok("record", race=race))["players"]}
    assert moves[guest] == ["d", "d", "finish"]

    async with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        await page.goto(f"http://127.0.0.1:{port}")
    await expect(page.get_by_role("listitem")).to_have_count(2)
