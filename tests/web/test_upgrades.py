"""A page that is open while its server goes away, or comes back with a newer client."""

import json
import re
from contextlib import suppress

import pytest
from playwright.async_api import Error, expect

from tests.support.editions import Restartable, newer_client
from tests.support.wire import eventually, race_between
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.playing import SPADES, card, moves_of, stock

BLANK = "/static/icon.svg"


@pytest.fixture
async def node(redis_url):
    node = await Restartable(redis_url).start()
    yield node
    await node.stop()


async def with_clock(visit, node, path, **options):
    page = await visit(node, BLANK, **options)
    await page.clock.install()
    await page.goto(path)
    return page


async def pass_time(page, seconds):
    """Skip ahead once the page has all its answers, since a long silence is taken for a break."""
    await eventually(lambda: settled(page))
    await page.clock.fast_forward(seconds * 1000)


async def settled(page):
    return await page.evaluate("""async () => {
      const main = document.querySelector("[type=module]").src;
      return (await import(new URL("shell/server.js", main))).server.settled;
    }""")


async def until_newer(page, seconds):
    """Let time pass, so many seconds at a step, until the page has the newer client."""

    async def upgraded():
        # The reload may come in the middle of either question.
        with suppress(Error):
            return await is_newer(page) or await pass_time(page, seconds)

    await eventually(upgraded)


async def is_newer(page):
    return await page.locator("html").get_attribute("data-edition") == "newer"


async def test_an_upgrade_waits_for_a_form_and_its_pages_stay_of_one_edition(node, visit, tmp_path):
    page = await with_clock(visit, node, "/", service_workers="allow")
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    await page.reload()
    await page.get_by_label("Have a code?").fill("K7M")
    await node.start(newer_client(tmp_path))
    await eventually(lambda: node.node.presence.by_player)
    for _ in range(3):
        await pass_time(page, 100)
    await expect(page.get_by_label("Have a code?")).to_have_value("K7M")

    await page.clock.pause_at(await page.evaluate("Date.now()") / 1000 + 60)
    await page.get_by_role("link", name="Live", exact=True).dispatch_event("click")
    await page.get_by_role("heading", name="Live races").wait_for()
    await page.clock.resume()
    await until_newer(page, 4)
    await page.get_by_role("heading", name="Races now").wait_for()


async def test_a_player_at_a_table_is_left_to_play_and_loses_no_move(
    node, ana, connect, visit, tmp_path
):
    race = await race_between(ana, deck=SPADES)
    page = await with_clock(visit, node, f"/r/{race}", player=ana)
    await card(page, "2S").wait_for()
    await node.stop()
    await card(page, "2S").click()
    await node.start(newer_client(tmp_path))
    for code in "3S", "4S":
        await pass_time(page, 5)
        await card(page, code).click()
    assert not await is_newer(page)

    await until_newer(page, 61)
    await stock(page).wait_for()
    assert (await moves_of(await connect(node, token=ana.token), race))[:3] == ["x1", "x2", "x3"]


async def test_reloads_that_meet_the_old_edition_again_come_ever_more_slowly(node, visit):
    def newer_node(socket):
        def rewrite(frame):
            socket.send(json.dumps(json.loads(frame) | {"edition": "0123456789ab"}))

        socket.connect_to_server().on_message(rewrite)

    page = await visit(node, BLANK)
    await page.route_web_socket(re.compile("/ws$"), newer_node)
    await page.add_init_script("""
      window.age = 0;
      const now = performance.now.bind(performance);
      performance.now = () => now() + age;
      sessionStorage["samedeal.reloads"] ??= 6;
    """)
    await page.goto("/")
    await button(page, "Play solo").wait_for()
    await page.evaluate("age = 600_000")
    await page.wait_for_timeout(1200)
    assert await page.evaluate("[age, sessionStorage['samedeal.reloads']]") == [600_000, "6"]
    async with page.expect_event("load"):
        await page.evaluate("age = 960_000")
    assert await page.evaluate("sessionStorage['samedeal.reloads']") == "7"


@pytest.mark.parametrize("fault", ["forgotten", "failed"])
async def test_a_page_that_cannot_get_its_module_reloads(node, visit, tmp_path, fault):
    page, edition = await with_clock(visit, node, "/"), node.node.net.edition
    await page.get_by_label("Have a code?").fill("K7M")
    await node.start(newer_client(tmp_path))
    await eventually(lambda: node.node.presence.by_player)
    await pass_time(page, 11)
    if fault == "forgotten":
        await node.node.app.store.call("DEL", f"sd:client:{edition}")
    else:
        await page.route(f"**/{edition}/pages/live/*", lambda route: route.abort())
    await page.get_by_role("link", name="Live", exact=True).click()
    await page.get_by_role("heading", name="Races now").wait_for()


async def test_the_offline_page_says_what_is_kept_and_carries_on_by_itself(node, visit, tmp_path):
    page = await visit(node, size=PHONE, service_workers="allow")
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    await node.stop()
    await page.goto("/live")
    await page.get_by_role("heading", name="No connection").wait_for()
    await expect(page.get_by_text("kept on this device")).to_be_visible()
    await expect(page.locator("body")).to_have_css("color", "rgb(255, 255, 255)")
    await assert_accessible(page)
    await node.start(newer_client(tmp_path))
    await page.get_by_role("heading", name="Races now").wait_for()
    assert await page.evaluate("caches.keys()") == []


async def test_an_installed_site_takes_on_an_identity_from_a_pasted_link(node, ana, visit):
    page = await visit(node, "/live", size=PHONE)
    await page.get_by_role("button", name="Settings for").click()
    await page.get_by_text("Play as yourself on another device").click()
    await page.get_by_label("Or paste one").fill(f" {node.url}/#token={ana.token} ")
    await button(page, "Use this link").click()
    await button(page, "Switch").click()
    await page.get_by_role("button", name="Settings for Ana").wait_for()
