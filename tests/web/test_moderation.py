"""Reports, the moderators' queue and log, and what the players are told."""

import pytest
from playwright.async_api import expect

from tests.support.challenges import attempt, challenge_by
from tests.support.ladder import dealt, play_out, values
from tests.support.tournaments import organise
from tests.web.browsing import PHONE, assert_accessible, button


@pytest.fixture
async def node(start_node):
    return await start_node(no_rate_limits=False)


async def test_from_a_report_to_a_struck_result_and_back(node, ana, bo, moderator, visit):
    race = await dealt(node, ana, bo, kind="quick")
    await play_out(race, {bo: 1, ana: 4})
    ratings = await values(ana, "rating")
    winner = await visit(node, f"/r/{race}?result", player=ana)
    await expect(winner.get_by_text("Not on Best: your rival is new here.")).to_be_visible()

    loser = await visit(node, f"/r/{race}?result", player=bo, size=PHONE)
    await button(loser, "Report").click()
    await expect(loser.get_by_role("dialog").get_by_role("option")).to_have_text(
        ["Ana, 1st: this game", "Ana, 1st: the name"]
    )
    await loser.get_by_label("Why, if you like").fill("<b>too good</b>")
    await assert_accessible(loser)
    await loser.keyboard.press("Enter")
    await expect(loser.get_by_text("A moderator will look at it")).to_be_visible()
    await loser.goto("/moderation")
    await expect(loser.get_by_text("Only a moderator can do that")).to_be_visible()

    page = await visit(node, "/live", player=moderator, size=PHONE)
    await page.get_by_role("button", name="Settings for Mod").click()
    await page.get_by_role("link", name="Moderation").click()
    case = page.get_by_role("region", name="Game: Ana")
    await expect(case).to_contain_text("<b>too good</b>")
    await assert_accessible(page)
    await button(case, "Strike").dblclick()
    await expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    await expect(winner.get_by_text("a moderator took it out")).to_be_visible()
    assert await values(ana, "wins") == await values(ana, "rating") == {}

    await page.get_by_role("radio", name="Log").click()
    await expect(page.get_by_role("listitem")).to_contain_text(["Mod struck a game of Ana"])
    await assert_accessible(page)
    await button(page, "Undo").click()
    await expect(page.get_by_text("undone by Mod")).to_be_visible()
    await expect(winner.get_by_text("a moderator took it out")).to_have_count(0)
    assert (await values(ana, "wins"), await values(ana, "rating")) == ({ana.id: 1}, ratings)
    await page.go_back()
    await expect(case).to_contain_text("1 report")


async def test_a_held_game_is_told_in_neutral_words_and_released(
    node, ana, moderator, visit, every_game_is_held
):
    race = await dealt(node, ana)
    await play_out(race, {ana: 4})
    player = await visit(node, f"/r/{race}?result", player=ana)
    told = player.get_by_text("a game this quick waits for a moderator's check first")
    await expect(told).to_be_visible()
    page = await visit(node, "/moderation", player=moderator)
    await button(page, "Release").click()
    await expect(told).to_have_count(0)
    assert await values(ana, "best") == {ana.id: 4}
    await button(page, "Undo").click()
    await expect(told).to_be_visible()
    await expect(button(page, "Release")).to_be_visible()


async def test_a_sealed_replay_opens_once_the_moderator_cannot_play_its_deal(
    node, ana, bo, moderator, visit
):
    code = await challenge_by(ana)
    await attempt(ana, code, 3)
    page = await visit(node, f"/p/{ana.id}", player=bo)
    await button(page, "Report this player").click()
    await page.get_by_label("What is wrong").select_option(index=1)
    await button(page, "Send the report").click()
    await expect(page.get_by_text("A moderator will look at it")).to_be_visible()

    page = await visit(node, "/moderation", player=moderator)
    await page.get_by_role("link", name="Replay").click()
    await expect(page.get_by_text("You can still play this deal")).to_be_visible()
    await attempt(moderator, code)
    await page.reload()
    await expect(page.get_by_text("Only moderators can see this")).to_be_visible()
    await button(page, "Step forward").click()
    await expect(page.get_by_text("Ana, move 1:")).to_be_visible()


async def test_a_tournament_is_removed_and_its_organiser_banned(node, ana, bo, moderator, visit):
    code = (await organise(ana, [ana, bo], start=False))["tournament"]
    reader = await visit(node, f"/t/{code}", player=bo)
    for subject in "This tournament", "Ana: the name":
        await button(reader, "Report").click()
        await reader.get_by_label("What is wrong").select_option(label=subject)
        await button(reader, "Send the report").click()
        await expect(reader.get_by_role("dialog")).to_have_count(0)

    page = await visit(node, "/moderation", player=moderator)
    for verb in "Ban", "Remove":
        await button(page, verb).click()
        await button(page.get_by_role("dialog"), verb).click()
        await expect(button(page, verb)).to_have_count(0)
    await expect(reader.locator(".cup-status")).to_have_text("Removed by a moderator")
    await expect(reader.get_by_role("heading", name="Removed tournament")).to_be_visible()
    assert await ana.closed() == 1008
    banned = await visit(node, player=ana)
    await expect(banned.get_by_text("This player is banned")).to_be_visible()
    await expect(banned.get_by_role("button", name="Settings for")).to_be_disabled()
    await expect(banned.get_by_role("alert")).to_contain_text(f"your player id, {ana.id}")
    await assert_accessible(banned)
    await page.get_by_role("radio", name="Log").click()
    await button(page.get_by_role("listitem").filter(has_text="banned"), "Undo").click()
    await expect(button(banned, "Race a friend")).to_be_visible()
    await expect(banned.get_by_text("You cannot play here")).to_have_count(0)


async def test_a_long_queue_on_a_phone_that_another_moderator_works_on(
    node, ana, bo, moderator, visit, every_game_is_held
):
    await ana.ok("rename", name="W" * 20)
    races = [await dealt(node, ana) for _ in range(4)]
    for race in races:
        await play_out(race, {ana: 4})
    page = await visit(node, "/moderation", player=moderator, size=PHONE)
    await page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")  # No polling.
    name = page.locator(".mod-case .name").first
    assert await name.evaluate("name => name.scrollWidth <= name.clientWidth")

    await moderator.ok("moderate", deed="strike", player=ana.id, race=races[0])
    await page.locator(f".mod-case:has([href*='{races[0]}'])").get_by_text("Release").click()
    await expect(page.get_by_text("That case has just been decided")).to_be_visible()
    await expect(button(page, "Release")).to_have_count(3)
    assert await values(bo, "best") == {}

    await button(page, "Release").last.click()
    await expect(button(page, "Release")).to_have_count(2)
    await expect(button(page, "Undo")).to_be_in_viewport(ratio=1)
