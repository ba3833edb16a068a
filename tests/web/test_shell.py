"""What every page relies on: navigation, identity and settings."""

from playwright.async_api import expect

from tests.support.wire import race_between
from tests.web.browsing import PHONE, assert_accessible, button


async def test_a_name_and_a_theme_are_kept(node, visit):
    page = await visit(node, "/nowhere", size=PHONE)
    await expect(page.get_by_role("heading", name="No such page")).to_be_visible()
    await page.get_by_role("button", name="Settings for").click()
    await page.get_by_label("Your name").fill("<b>Ana</b>")
    await page.get_by_label("Dark").check()
    await expect(page.get_by_text("Name saved")).to_be_visible()
    await assert_accessible(page)

    await page.reload()
    await expect(button(page, "Settings for <b>Ana</b>")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    await page.get_by_role("link", name="Go home").click()
    await expect(page).to_have_url(node.url + "/")


async def test_a_result_that_did_not_load_can_be_asked_for_again(node, ana, visit):
    race = await race_between(ana)
    await ana.play(race, "finish")
    page = await visit(node, "/live", player=ana, service_workers="block")
    await page.route("**/race/result.js", lambda route: route.abort(), times=1)
    await page.goto(f"/r/{race}")
    await expect(page.get_by_role("heading", name="The result did not load")).to_be_visible()
    await button(page, "Reload").click()
    await expect(page.get_by_role("heading", name="Game over")).to_be_visible()
