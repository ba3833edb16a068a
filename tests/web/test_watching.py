"""The spectator's page, the live list, the TV and replays."""

import json

from playwright.async_api import expect

from samedeal_protocol.cards import name_of
from tests.support.processes import samedeal
from tests.support.wire import eventually, race_between
from tests.web.browsing import PHONE, assert_accessible, button


def board_of(page, name):
    return page.get_by_role("region", name=f"Board of {name}")


async def test_a_race_is_watched_through_the_fog_and_its_replay_scrubbed(
    node, ana, bo, visit, tmp_path
):
    race = await race_between(ana, bo, seed="link7", listed=True, idle_limit=600)
    page = await visit(node, "/live")
    await page.get_by_role("link", name="Ana").wait_for()
    await assert_accessible(page)
    await page.get_by_role("link", name="Ana").click()
    fog = board_of(page, "Ana").get_by_label("Card in the fog")
    await ana.play(race, "d")
    await expect(fog).to_have_count(4)
    await expect(page.get_by_text("1 spectator")).to_be_visible()
    await assert_accessible(page)
    await bo.play(race, "d")
    await expect(fog).to_have_count(0)
    final = await ana.score(race, 48)
    score = board_of(page, "Ana").locator("header strong")
    await expect(score).to_have_text(str(final["score"]))
    for player in (ana, bo):
        await player.play(race, "finish")

    await page.get_by_role("link", name="Watch the replay").click()
    slider = page.get_by_role("slider", name="Time")
    await expect(score).to_have_text("0")
    await slider.fill(await slider.get_attribute("max"))
    await expect(score).to_have_text(str(final["score"]))
    await slider.fill("0")
    await button(page, "Step forward").click()
    await expect(board_of(page, "Ana").get_by_label("Stock, 44 cards")).to_be_visible()
    await expect(board_of(page, "Bo").get_by_label("Stock, 48 cards")).to_be_visible()
    await page.get_by_role("button", name="Turning point").first.click()
    await expect(page.get_by_text("Turning point for Ana: move")).to_be_visible()
    await assert_accessible(page)
    await page.get_by_label("8×").check()
    await button(page, "Play").click()
    await expect(score).to_have_text(str(final["score"]))

    await page.set_viewport_size({"width": 640, "height": 360})
    board, controls = await board_of(page, "Ana").bounding_box(), page.locator(".transport")
    await expect(controls).to_be_in_viewport(ratio=1)
    assert board["y"] + board["height"] <= (await controls.bounding_box())["y"]

    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download the record").click()
    await (await download.value).save_as(tmp_path / "record.json")
    assert samedeal("verify", tmp_path / "record.json").returncode == 0


async def test_in_a_large_race_only_the_picked_boards_are_sent(node, connect, visit):
    players = [await connect(node, name=f"Racer {letter}") for letter in "ABCDEFGH"]
    race = await race_between(*players, idle_limit=600)
    page, sent = await visit(node, "/nowhere", size=PHONE), set()

    def note(frame):
        if (message := json.loads(frame))["type"] == "board":
            sent.add(message["player"])

    page.on("websocket", lambda socket: socket.on("framereceived", note))
    await page.goto(f"/r/{race}")
    await page.get_by_label("Show the board of Racer G").check()
    await expect(board_of(page, "Racer G").get_by_label("Stock, 48 cards")).to_be_visible()
    await eventually(lambda: len(sent) >= 5)
    assert sent == {player.id for player in [*players[:4], players[6]]}


async def test_the_tv_moves_on_when_a_race_ends(node, ana, bo, cy, connect, visit):
    page = await visit(node, "/tv")
    await expect(page.get_by_text("Nothing on right now")).to_be_visible()
    first = await race_between(ana, bo, listed=True, idle_limit=600)
    await expect(board_of(page, "Ana")).to_be_visible()

    await race_between(cy, await connect(node, name="Di"), listed=True, idle_limit=600)
    await ana.play(first, "d", "finish")
    await bo.play(first, "finish")
    await expect(page.get_by_role("heading", name="Ana wins")).to_be_visible()
    await expect(board_of(page, "Di")).to_be_visible()


async def test_a_caster_sees_sealed_boards_open(node, ana, bo, cy, visit):
    settings = {"format": "swiss", "mode": "aces-up", "deal": "any", "countdown": 0}
    made = await cy.ok("create_tournament", name="Cup", watch="sealed", idle_limit=600, **settings)
    for player in (ana, bo):
        await player.ok("join_tournament", tournament=made["tournament"])
    await cy.ok("start_tournament", tournament=made["tournament"])
    race = (await ana.wait("race", phase="running"))["race"]
    board = await ana.play(race, "d")

    page = await visit(node, f"/r/{race}")
    await expect(page.get_by_text("The boards are sealed")).to_be_visible()
    await page.goto(f"/r/{race}#key={made['caster_key']}")
    unseen_by_bo = name_of(board["board"]["columns"][0][-1])
    await expect(board_of(page, "Ana").get_by_label(unseen_by_bo)).to_be_visible()
