"""What somebody who has never been here sees first."""

from playwright.async_api import expect

from tests.support.tournaments import organise
from tests.support.wire import race_between
from tests.web.browsing import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, button

SMALL_PHONE = (320, 568)
LONG_NAME = "Maximiliane Wolfgangsen"
CUT = "names => names.filter(name => name.scrollWidth > name.clientWidth + 1).length"
CLAMPED = "names => names.filter(name => name.scrollHeight > name.clientHeight + 4).length"
UNCOVERED = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [[left + 8, top + 8], [right - 8, bottom - 8]];
    return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
}"""


async def test_home_starts_a_game_without_scrolling_and_leads_everywhere(node, visit):
    page = await visit(node)
    starts = "Race a friend", "Race a bot", "Play solo", "How to play Aces Up"
    for width, height in SMALL_PHONE, PHONE, PHONE_ON_ITS_SIDE, DESKTOP:
        await page.set_viewport_size({"width": width, "height": height})
        for control in *(button(page, name) for name in starts), page.get_by_text("Game options"):
            assert await control.evaluate(UNCOVERED), (width, control)
        assert await page.evaluate("document.documentElement.scrollWidth") <= width
        for name in "Today's deal", "Quick match", "Live races", "Leaderboards", "Tournaments":
            await expect(page.get_by_role("link", name=name)).to_be_visible()
        for name in "Challenge a friend", "Join":
            await expect(button(page, name)).to_be_visible()


async def test_a_lobby_says_who_invites_you_while_it_has_a_seat(node, ana, bo, visit):
    await ana.ok("rename", name=LONG_NAME)
    race = (await ana.ok("create", mode="aces-up"))["race"]
    page = await visit(node, f"/r/{race}", size=SMALL_PHONE)
    welcome = page.get_by_text(f"{LONG_NAME} invites you to race")
    await expect(welcome).to_be_visible()
    assert await page.locator(".seats .name").evaluate_all(CUT) == 0

    await bo.ok("join", race=race)
    await expect(page.get_by_role("heading", name="Invite others to watch")).to_be_visible()
    await expect(welcome).to_have_count(0)


async def test_your_games_lead_back_to_a_result(node, ana, visit):
    race = await race_between(ana)
    await ana.score(race, 1)
    await ana.play(race, "finish")
    await ana.over(race)
    page = await visit(node, player=ana, size=PHONE)
    await expect(button(page, "Settings for Ana")).to_be_enabled()
    await page.get_by_role("link", name="Your games").click()
    await page.get_by_role("link", name="Solo", exact=True).click()
    await expect(page.get_by_text("You scored 1")).to_be_visible()


async def test_a_wall_shows_a_long_name_whole(node, ana, bo, visit):
    await bo.ok("rename", name=LONG_NAME)
    code = (await organise(ana, [ana, bo], idle_limit=600))["tournament"]
    wall = await visit(node, f"/t/{code}/projector")
    await expect(wall.get_by_role("table")).to_contain_text(LONG_NAME)
    names = wall.get_by_role("table").locator(".name")
    assert await names.evaluate_all(CUT) == await names.evaluate_all(CLAMPED) == 0
