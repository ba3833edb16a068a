"""A short race in Firefox and in WebKit. Their drivers block, so each step runs in a thread."""

import asyncio
from contextlib import ExitStack

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from tests.support.wire import column
from tests.web.engines import firefox, press, shown, until, webkit
from tests.web.playing import SPADES

DISCARDS = By.CSS_SELECTOR, '.slot[data-pile="x"]'
HEAR_FAULTS = """
window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""

# Selenium's WebKitGTK driver calls a part of Selenium that is deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(params=[firefox, webkit])
async def driver(request, tmp_path):
    stack = ExitStack()
    yield await asyncio.to_thread(stack.enter_context, request.param(tmp_path))
    await asyncio.to_thread(stack.close)


async def test_a_friend_follows_a_link_races_and_looks_around(node, ana, driver):
    settings = {"deck": SPADES, "countdown": 1, "idle_limit": 600}
    race = (await ana.ok("create", mode="aces-up", **settings))["race"]
    await ana.ok("ready", race=race)

    def sit_down():
        driver.get(f"{node.url}/r/{race}")
        driver.execute_script(HEAR_FAULTS)
        press(driver, "Ready")
        shown(driver, "King of spades")

    def play():
        # A card is narrower while it turns over.
        until(driver, lambda: shown(driver, "King of spades").size["width"] > 60)
        press(driver, "2 of spades", "*[@role='button']")
        card, discards = shown(driver, "3 of spades"), driver.find_element(*DISCARDS)
        ActionChains(driver).drag_and_drop(card, discards).perform()
        ActionChains(driver).send_keys("d").perform()
        shown(driver, "Ace of spades")
        press(driver, "Cash in")
        press(driver, "Cash in at 2")

    def look_around():
        shown(driver, "You win", "h1")
        shown(driver, "Result", "h2")
        # Two visits at once, while the page's modules are on their way.
        driver.execute_script(
            "arguments[0].click(); arguments[0].click()", shown(driver, "Live", "a")
        )
        shown(driver, "Live races", "h1")
        return driver.execute_script("return faults")

    await asyncio.to_thread(sit_down)
    await ana.play(race, "x1", "finish")
    await asyncio.to_thread(play)
    assert sorted(column(await ana.over(race), "score").values()) == [1, 2]
    assert await asyncio.to_thread(look_around) == []
    assert (await ana.ok("record", race=race))["players"][1]["moves"] == ["x1", "x2", "d", "finish"]
