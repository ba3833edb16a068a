"""What the TV and the spectator's page choose to show, and what a replay keeps in view."""

from itertools import combinations

from playwright.async_api import expect

from tests.support.wire import analysis_of, race_between
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.test_watching import board_of

LISTED = {"listed": True, "idle_limit": 600}
PERCENTS = """async chances => {
  const main = document.querySelector("script[type=module]").src;
  return chances.map((await import(new URL("race/forecast.js", main))).percent);
}"""


async def racers(node, connect, count):
    return [await connect(node, name=f"Racer {letter}") for letter in "ABCDEF"[:count]]


async def test_the_boards_follow_the_leaders_until_the_viewer_chooses(node, connect, visit):
    players = await racers(node, connect, 6)
    race = await race_between(*players, seed="link7", **LISTED)
    page = await visit(node, "/tv")
    await expect(board_of(page, "Racer D")).to_be_visible()
    for seat, score in (2, 2), (4, 5), (5, 9):
        await players[seat].score(race, score)
    names, leading = page.locator(".frame .name"), page.locator(".frame.leading .name")
    await expect(leading).to_have_text("Racer F")
    await expect(board_of(page, "Racer E")).to_be_visible()
    await expect(names).to_have_count(4)
    await expect(names.nth(2)).to_have_text("Racer C")

    await page.get_by_label("Show the board of Racer F").uncheck()
    await expect(names).to_have_count(3)
    await expect(leading).to_have_count(0)
    await button(page, "Follow the leaders").click()
    await expect(leading).to_have_text("Racer F")

    for player in players:
        await player.play(race, "finish")
    await players[0].over(race)
    await page.goto(f"/r/{race}/replay")
    slider = page.get_by_role("slider", name="Time")
    await slider.fill(await slider.get_attribute("max"))
    await expect(leading).to_have_text("Racer F")
    await page.get_by_label("Show the board of Racer F").uncheck()
    await expect(leading).to_have_count(0)


async def test_the_tv_prefers_boards_to_scores_and_goes_on_when_asked(node, connect, visit):
    players = await racers(node, connect, 4)
    await race_between(*players[:2], watch="sealed", **LISTED)
    page = await visit(node, "/tv")
    sealed = page.get_by_text("The boards are sealed")
    await expect(sealed).to_be_visible()
    await expect(button(page, "Next")).to_be_hidden()
    await race_between(*players[2:], **LISTED)
    await expect(board_of(page, "Racer C")).to_be_visible()
    await button(page, "Next").click()
    await expect(sealed).to_be_visible()
    await button(page, "Next").click()
    await expect(board_of(page, "Racer C")).to_be_visible()


async def test_with_nothing_on_the_tv_plays_a_replay_and_says_so(node, ana, bo, connect, visit):
    race = await race_between(ana, bo, seed="link7", **LISTED)
    page = await visit(node, "/tv", size=PHONE)
    await expect(board_of(page, "Ana")).to_be_visible()
    for player, score in (ana, 9), (bo, 5):
        await player.score(race, score)
        await player.play(race, "finish")
    await expect(page.get_by_role("status").get_by_text("Replay", exact=True)).to_be_visible()
    await expect(board_of(page, "Ana").locator("header strong")).to_have_text("9")
    await assert_accessible(page)

    await race_between(*await racers(node, connect, 2), **LISTED)
    await expect(board_of(page, "Racer A")).to_be_visible()
    await expect(page.get_by_text("Replay")).to_have_count(0)


async def test_on_a_phone_each_turning_point_can_be_reached_and_seen(node, connect, visit):
    players = await racers(node, connect, 4)
    race = await race_between(*players, seed="link7", idle_limit=600)
    for _ in range(12):
        for player in players:
            await player.play(race, "d")
    for player in players:
        await player.play(race, "finish")
    await players[0].over(race)
    last = players[-1].id
    reviews = {row["id"]: row for row in (await analysis_of(players[0], race))["players"]}
    address = f"/r/{race}/replay?player={last}&move={reviews[last]['winnable_until']}"
    page = await visit(node, address, size=PHONE)

    async def assert_in_view(name):
        await expect(page.get_by_text(f"Turning point for {name}")).to_be_visible()
        board = await board_of(page, name).bounding_box()
        await expect(page.locator(".frame.turning .name")).to_have_text(name)
        controls = await page.locator(".transport").bounding_box()
        assert 0 <= board["y"] < board["y"] + board["height"] <= controls["y"]

    await assert_in_view("Racer D")
    marks = page.get_by_role("button", name="Turning point")
    await expect(marks).to_have_count(4)
    boxes = [await mark.bounding_box() for mark in await marks.all()]
    assert all(abs(one["x"] - other["x"]) >= one["width"] for one, other in combinations(boxes, 2))
    await page.get_by_role("button", name="of Racer B").click()
    await assert_in_view("Racer B")


async def test_the_forecast_is_a_bar_and_a_line_live_and_in_the_replay(node, ana, bo, visit):
    race = await race_between(ana, bo, watch="open", seed="link7", idle_limit=600)
    await bo.play(race, *"d" * 12, "finish")
    await ana.score(race, 9)
    page = await visit(node, f"/r/{race}", size=PHONE)
    chances = page.get_by_role("list", name="Forecast").locator("strong")
    await expect(chances).to_have_text(["100%", "0%"])
    await expect(page.locator(".graph .expected")).to_have_count(2)
    await assert_accessible(page)
    shares = await page.evaluate(PERCENTS, [0.195, 0.805, 0.835, 0.165])
    assert shares == ["20%", "80%", "84%", "16%"]

    await ana.play(race, "finish")
    await page.get_by_role("link", name="Watch the replay").click()
    await expect(chances).to_have_text(["50%", "50%"])
    await expect(page.locator(".graph .expected")).to_have_count(2)
    slider = page.get_by_role("slider", name="Time")
    await slider.fill(await slider.get_attribute("max"))
    await expect(chances).to_have_text(["100%", "0%"])
