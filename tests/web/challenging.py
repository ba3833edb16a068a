"""Making and playing challenges, over the wire and on a page."""

import re

from tests.support.wire import eventually
from tests.web.browsing import button


def heading(page):
    return page.get_by_role("heading", level=1)


def link(page, name):
    return page.locator("main").get_by_role("link", name=name)


async def challenge_by(player, **settings):
    settings = {"mode": "aces-up", "deal": "any", "countdown": 0, **settings}
    return await player.ok("create_challenge", **settings)


async def finish(player, race, score):
    """Aces Up: make a move, reach the score and stop."""
    await player.play(race, "d")
    await player.score(race, score)
    await player.play(race, "finish")
    await player.over(race)
    return race


async def attempt(player, challenge, score):
    race = (await player.ok("play_challenge", challenge=challenge))["race"]
    return await finish(player, race, score)


async def cash_in(page):
    await button(page, "Cash in").click()
    await page.get_by_role("button", name=re.compile("^Cash in at")).click()


async def shared(page, name):
    """What a button hands to the device's share sheet."""
    await page.evaluate("() => { navigator.share = async (data) => { window.sent = data } }")
    await button(page, name).click()
    return await eventually(lambda: page.evaluate("window.sent?.url ?? window.sent?.text"))
