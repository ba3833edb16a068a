"""What other browsers need of the client, as far as Chromium can show it."""

import asyncio

from playwright.async_api import expect

from tests.support.wire import eventually
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.playing import stock

BLANK = "/static/icon.svg"
NO_NESTING = """
const supports = CSS.supports;
CSS.supports = (...query) => !query[0].includes("&") && supports(...query);
"""
STARTS_ONLY_IN_A_GESTURE = """
window.tones = 0;
window.AudioContext = class extends AudioContext {
  #unlocked = false;
  get state() { return this.#unlocked ? "running" : "suspended" }
  async resume() { this.#unlocked ||= /^(pointer|click|touch|key)/.test(window.event?.type) }
};
OscillatorNode.prototype.start = function () { tones += this.context.state === "running" };
OscillatorNode.prototype.stop = () => {};
"""


async def test_an_old_browser_is_told_so_and_never_connects(node, ana, visit):
    race = (await ana.ok("create", mode="aces-up", deal="any"))["race"]
    page, sockets = await visit(node, BLANK, size=PHONE), []
    page.on("websocket", lambda socket: sockets.append(socket))
    await page.add_init_script(NO_NESTING)
    await page.goto(f"/r/{race}")
    await expect(page.get_by_text("needs Safari 16.5")).to_be_visible()
    await page.evaluate("dispatchEvent(new Event('online'))")
    await assert_accessible(page)
    assert sockets == []


async def test_the_tap_on_home_unlocks_the_sound_of_the_countdown(node, visit):
    page = await visit(node, BLANK, preferences={"deal": "any"})
    await page.add_init_script(STARTS_ONLY_IN_A_GESTURE)
    await page.goto("/")
    await button(page, "Race a bot").click()
    await eventually(lambda: page.evaluate("tones"))


async def test_a_page_waits_for_its_styles_and_a_missing_sheet_is_tried_again(node, visit):
    page, held = await visit(node, preferences={"deal": "any"}), asyncio.Queue()
    await page.route("**/table.css", held.put)
    await button(page, "Play solo").click()
    request = await held.get()
    await page.evaluate("""async () => {
      await import(new URL("pages/race/index.js", document.querySelector("[type=module]").src));
    }""")
    await expect(button(page, "Play solo")).to_be_visible()
    await request.abort()
    await (await held.get()).abort()
    await expect(page.get_by_text("This page did not load")).to_be_visible()

    await page.get_by_role("link", name="Go home").click()
    await page.get_by_role("heading", name="Carry on").wait_for()
    await page.unroute("**/table.css")
    await page.go_back()
    await stock(page).wait_for()
    await expect(page.locator(".play")).to_have_css("position", "fixed")


async def test_an_outage_is_waited_out_over_http(node, visit):
    page, sockets, probes = await visit(node, BLANK), [], []
    down = False

    async def join(socket):
        sockets.append(socket)
        await socket.close() if down else socket.connect_to_server()

    async def probe(route):
        if not down or route.request.resource_type != "fetch":
            return await route.continue_()
        probes.append(route)
        return await (route.abort() if len(probes) % 2 else route.fulfill(status=502))

    async def later(check):
        await page.clock.fast_forward(4000)
        return check()

    await page.clock.install()
    # Skipping ahead must not time a probe out.
    await page.add_init_script("AbortSignal.timeout = () => new AbortController().signal")
    await page.route_web_socket("**/ws", join)
    await page.route("**/icon.svg", probe)
    await page.goto("/")
    await button(page, "Play solo").wait_for()
    down = True
    await sockets[0].close()
    await eventually(lambda: later(lambda: len(probes) >= 6))
    assert len(sockets) == 2
    await expect(page.get_by_text("No connection")).to_be_visible()

    down = False
    await eventually(lambda: later(lambda: len(sockets) > 2))
    await expect(page.get_by_text("No connection")).to_be_hidden()
