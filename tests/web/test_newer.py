"""A page that has stayed open while its server was upgraded."""

import json
import re

from playwright.async_api import expect

from tests.support.tournaments import organise, play_rounds
from tests.support.wire import race_between

NEWER = {
    '"vegas-1"': '"spider"',
    '"swiss"': '"league"',
    '"buchholz"': '"streak"',
    '"kind":"tournament"': '"kind":"arena"',
    '"all_stopped"': '"agreed"',
    '"finished"': '"resigned"',
    '"active"': '"paused"',
}


async def test_every_page_takes_newer_values_in_its_stride(node, ana, bo, visit):
    cup = (await organise(ana, [ana, bo], rounds=1))["tournament"]
    await play_rounds(cup, {ana: 2, bo: 1})
    finished = (await ana.wait("race", phase="over"))["race"]
    newer_game = await race_between(ana, bo, mode="vegas-1", listed=True)
    page, hellos = await visit(node, player=ana), []

    def rewrite(socket):
        def deliver(message):
            for old, new in NEWER.items():
                message = message.replace(old, new)
            hellos.append(json.loads(message).get("protocol"))
            socket.send(message)

        socket.connect_to_server().on_message(deliver)

    await page.route_web_socket(re.compile("/ws$"), rewrite)
    for path, words in {
        "/": "spider",
        "/live": "spider",
        "/quick": "spider",
        f"/p/{ana.id}": "spider",
        "/tournaments": "League",
        f"/t/{cup}": "streak",
        f"/t/{cup}/projector": "Ana",
        f"/r/{finished}": "You win",
        f"/r/{newer_game}": "newer than this page",
    }.items():
        await page.goto(path)
        await expect(page.locator("main")).to_contain_text(words)
        await expect(page.locator("main")).not_to_contain_text("undefined")
    assert set(hellos) == {None, 2}
