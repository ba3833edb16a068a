"""The offer of a rematch, from both sides."""

from playwright.async_api import expect

from tests.races.test_rematches import hears, offer, played
from tests.support.wire import race_between
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.playing import stock


async def test_an_offer_is_seen_from_both_sides_until_it_lapses(node, ana, bo, visit):
    first, unfinished = await played(ana, bo), await race_between(ana)
    page = await visit(node, f"/r/{first}", size=PHONE, player=ana)
    await expect(page).to_have_url(f"{node.url}/r/{first}?result")
    lobby = await offer(bo, first)
    await page.reload()
    await expect(page.get_by_text("Bo offered a rematch.")).to_be_visible()
    await expect(button(page, "Share")).to_be_visible()
    await assert_accessible(page)
    await button(page, "Decline").click()
    await expect(page.get_by_text("You declined the rematch.")).to_be_visible()
    await bo.ok("leave", race=lobby)
    await expect(page.get_by_text("Bo withdrew the offer")).to_be_visible()
    await expect(button(page, "Accept the rematch")).to_be_hidden()

    await button(page, "Rematch").click()
    await expect(page.get_by_text("not accepted")).to_be_visible()
    await expect(button(page, "Start now")).to_be_hidden()
    lobby = page.url[-6:]
    await bo.ok("leave", race=lobby)
    await expect(page.get_by_text("Bo declined the rematch.")).to_be_visible()

    await bo.ok("watch", race=lobby)
    await page.goto(f"/r/{unfinished}")
    await stock(page).click()
    await hears(bo, lobby, "withdrawn")


async def test_one_who_is_left_out_of_an_early_start_is_told(node, ana, bo, cy, visit):
    first = await played(ana, bo, cy)
    for player in ana, bo:
        lobby = await offer(player, first)
    page = await visit(node, f"/r/{first}", size=PHONE, player=cy)
    await button(page, "Ready").wait_for()
    await ana.ok("start", race=lobby)
    await expect(page.get_by_text("The rematch started without you")).to_be_visible()


async def test_an_offer_outlasts_a_look_at_the_replay_but_not_going_home(node, ana, bo, visit):
    first = await played(ana, bo)
    lobby = await offer(ana, first)
    page = await visit(node, f"/r/{first}?result", size=PHONE, player=ana)
    await page.get_by_role("link", name="Watch the replay").click()
    await expect(page.get_by_role("slider")).to_be_visible()
    assert (await bo.ok("watch", race=lobby))["phase"] == "lobby"
    await page.locator('a[href="/"]').first.click()
    await hears(bo, first, "withdrawn")
    await expect(page.get_by_text("your offer of a rematch lapsed").first).to_be_visible()


async def test_a_page_loaded_after_the_offer_goes_to_the_rematch_as_it_starts(node, ana, bo, visit):
    first = await played(ana, bo)
    lobby = await offer(ana, first)
    page = await visit(node, f"/r/{first}?result", size=PHONE, player=ana)
    await expect(page.get_by_text("You offered a rematch.")).to_be_visible()
    await offer(bo, first)
    await expect(page).to_have_url(f"{node.url}/r/{lobby}")
    await stock(page).wait_for()


async def test_going_home_takes_back_an_acceptance(node, ana, bo, cy, visit):
    first = await played(ana, bo, cy)
    for player in ana, bo:
        lobby = await offer(player, first)
    page = await visit(node, f"/r/{lobby}", size=PHONE, player=bo)
    await button(page, "Wait, not yet").wait_for()
    await page.locator('a[href="/"]').first.click()
    await expect(page.get_by_text("your acceptance of the rematch lapsed").first).to_be_visible()
    assert (await cy.ok("rematch", race=first))["phase"] == "lobby"


async def test_share_gives_a_link_that_keeps_to_this_result(node, ana, bo, visit):
    first = await played(ana, bo)
    page = await visit(node, f"/r/{first}", player=ana, permissions=["clipboard-read"])
    await page.evaluate("delete Navigator.prototype.share")
    await button(page, "Share").click()
    await expect(page.get_by_text("Copied").first).to_be_visible()
    link = await page.evaluate("navigator.clipboard.readText()")
    await page.evaluate("navigator.share = async ({ url }) => { window.shared = url; }; null")
    await button(page, "Share").click()
    assert await page.evaluate("window.shared") == link == f"{node.url}/r/{first}?result"
    await offer(bo, first)
    friend = await visit(node, link)
    await expect(friend.get_by_role("heading", name="Ana wins")).to_be_visible()
