"""Browsers. `await visit(node, "/live")` is a page in a profile of its own, so a new player."""

import json
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.web.browsing import DESKTOP

CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
"""The shell draws no window around each page, which saves two fifths of these tests' CPU."""
OFF_THE_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    # A name that is not localhost, for pages that must work without a secure context.
    "--host-resolver-rules=MAP cards.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE = 30_000

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
async def chromium():
    found = map(shutil.which, CHROMIUMS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=next(filter(None, found), None),
            args=[*OFF_THE_NETWORK, "--disable-gpu"],
        )
        yield browser
        await browser.close()


@pytest.fixture
async def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        await context.close()


@pytest.fixture
async def visit(browser):
    """Opens pages. A script error, a breach of the policy or a foreign request fails the test.

    `player` is a raw client whose identity the page takes, `preferences` are kept settings, and
    other options go to Playwright's `new_context`.
    """
    faults = []

    def check_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    async def open(node, path="/", *, size=DESKTOP, player=None, preferences=None, **options):
        home = getattr(node, "url", node)
        kept = {"token": player and player.token, "preferences": preferences}
        storage = [{"name": f"samedeal.{k}", "value": json.dumps(v)} for k, v in kept.items() if v]
        context = await browser.new_context(
            base_url=home,
            viewport={"width": size[0], "height": size[1]},
            storage_state={"cookies": [], "origins": [{"origin": home, "localStorage": storage}]},
            # Playwright cannot be relied on to route what passes through a service worker.
            **{"reduced_motion": "reduce", "service_workers": "block", **options},
        )
        context.set_default_timeout(PATIENCE)
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", check_console)
        page.on("request", lambda r: r.url.startswith(home) or faults.append(r.url))
        await page.goto(path)
        return page

    yield open
    assert faults == []
