"""Challenges: a link that is played later, and what it has to show afterwards."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from tests.support.wire import race_between
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.challenging import attempt, cash_in, challenge_by, finish, heading, link, shared
from tests.web.playing import stock

MARKUP = "<b>Bo</b>"
CHALLENGE = re.compile(r"/c/\w{6}$")


async def test_one_phone_challenges_another_that_opens_the_link_after_a_restart(spawn_node, visit):
    node = spawn_node()
    phone = {"size": PHONE, "has_touch": True, "preferences": {"deal": "any"}}
    ana = await visit(node, **phone)
    await button(ana, "Challenge a friend").tap()
    await expect(heading(ana)).to_have_text("Your challenge is ready")
    await ana.get_by_label("Your name").fill("Ana")
    await button(ana, "Play").tap()
    await expect(ana.get_by_text("Nobody has finished yet")).to_be_visible()
    await expect(button(ana, "Hint")).to_be_hidden()
    await stock(ana).tap()
    await cash_in(ana)
    await expect(ana.get_by_text("That is the score to beat")).to_be_visible()
    await expect(ana.get_by_role("columnheader", name="#")).to_be_hidden()
    address = await shared(ana, "Send the link")
    assert CHALLENGE.search(address)
    await ana.goto("/live")

    node.stop()
    node.start()
    bo = await visit(node, address, **phone)
    await expect(heading(bo)).to_have_text("Ana challenges you")
    await expect(bo.locator(".challenge-target")).to_contain_text("Score to beat0by Ana")
    await expect(bo.get_by_text("One attempt, 5 minutes")).to_be_in_viewport()
    await expect(button(bo, "Play")).to_be_in_viewport(ratio=1)
    await expect(bo.locator(".card")).to_have_count(0)
    await assert_accessible(bo)
    await bo.get_by_label("Your name").fill(MARKUP)
    await button(bo, "Play").tap()
    await expect(bo.get_by_role("listitem").filter(has_text="Ana")).to_contain_text("recorded")
    await stock(bo).wait_for()
    await cash_in(bo)
    await expect(heading(bo)).to_have_text("Ana beat you")
    await expect(bo.get_by_text("made no move, which ranks below")).to_be_visible()
    await expect(bo.locator(".graph .line")).to_have_count(2)
    await assert_accessible(bo)

    await button(bo, "Challenge back").tap()
    await expect(bo.get_by_text("Ana will find it on their home page")).to_be_visible()
    await ana.goto("/")
    await expect(link(ana, f"{MARKUP} played your challenge, and scored 0")).to_be_visible()
    await assert_accessible(ana)
    await link(ana, f"{MARKUP} challenges you back").tap()
    await expect(ana).to_have_url(bo.url)
    await expect(ana.locator(".tally")).to_contain_text(f"Ana1 \u2013 0{MARKUP}")


async def test_closing_opens_replays_and_practice_once_the_last_game_ends(node, ana, bo, cy, visit):
    made = await challenge_by(ana)
    code = made["challenge"]
    hers = await attempt(ana, code, 2)
    page = await visit(
        node, f"/c/{code}/replay", player=ana, timezone_id="Asia/Kolkata", locale="en-GB"
    )
    await expect(page).to_have_url(CHALLENGE)
    closes = datetime.fromtimestamp(made["closes_at"] / 1000, ZoneInfo("Asia/Kolkata"))
    await expect(page.get_by_text("Closes in 7 days")).to_contain_text(f"{closes:%H:%M}")
    his = (await bo.ok("play_challenge", challenge=code))["race"]
    await button(page, "Close it now").click()
    await button(page, "Close it").click()
    await expect(page.get_by_text("open when the last game ends")).to_be_visible()
    await expect(link(page, "Watch the replays")).to_be_hidden()

    late = await visit(node, f"/r/{hers}?result", player=cy)
    await expect(late).to_have_url(page.url)
    await expect(heading(late)).to_have_text("This challenge has closed")
    await expect(button(late, "Play")).to_be_hidden()
    await bo.score(his, 4)
    await bo.play(his, "finish")
    await expect(heading(page)).to_have_text("Bo beat you")

    await link(page, "Watch the replays").click()
    await page.get_by_role("slider").press("End")
    for name, score in ("Ana", "2"), ("Bo", "4"):
        await expect(page.get_by_label(f"Board of {name}").locator("strong")).to_have_text(score)
    await assert_accessible(page)

    await link(late, "Analysis").click()
    await expect(heading(late)).to_have_text("Bo's attempt")
    await link(late, "See the standings").click()
    await button(late, "Practise this deal").click()
    await expect(late.get_by_role("list", name="Live scores")).to_contain_text("Bo")
    await stock(late).wait_for()
    await cash_in(late)
    await link(late, "Back to the standings").click()
    await expect(late.locator("tbody tr")).to_have_count(2)


async def test_a_lobby_and_a_result_each_become_a_challenge(node, ana, bo, visit):
    race = (await ana.ok("create", mode="aces-up", deal="any", countdown=0))["race"]
    page = await visit(node, f"/r/{race}", player=ana)
    await button(page, "Make it a challenge").dblclick()
    await expect(heading(page)).to_have_text("Your challenge is ready")
    await page.get_by_alt_text("QR code").evaluate("image => image.decode()")
    code = page.url[-6:]

    friend = await visit(node, f"/r/{race}", player=bo)
    await expect(heading(friend)).to_have_text("Ana challenges you")
    await friend.goto("/")
    await expect(link(friend, "Ana is waiting for you to play")).to_be_visible()
    await friend.get_by_label("Have a code?").fill(code.lower())
    await button(friend, "Join").click()
    await expect(friend).to_have_url(page.url)
    begun = (await bo.ok("play_challenge", challenge=code))["race"]
    await expect(link(friend, "Back to your game")).to_have_attribute("href", f"/r/{begun}")
    await friend.goto("/c/ZZZZZZ")
    await expect(heading(friend)).to_have_text("No such challenge")

    solo = await race_between(ana)
    await ana.score(solo, 3)
    await ana.play(solo, "finish")
    await page.goto(f"/r/{solo}")
    await button(page, "Challenge a friend").click()
    await expect(heading(page)).to_have_text("You scored 3")
    await expect(page.get_by_text("On honour")).to_be_visible()


async def test_home_says_who_beat_you_until_you_have_looked(node, ana, bo, visit):
    code = (await challenge_by(ana, open_for=3 * 3600))["challenge"]
    await attempt(ana, code, 1)
    await attempt(bo, code, 3)
    page = await visit(node, player=ana, size=PHONE)
    await link(page, "Bo beat you, 3 to 1").click()
    await expect(page.get_by_text("Bo finished 2 ahead of you")).to_be_visible()
    await page.go_back()
    await expect(link(page, "You scored 1")).to_contain_text("closes in 3 hourscloses soon")
    await expect(page.get_by_text("Since you left")).to_be_hidden()
    await page.goto(f"/p/{ana.id}")
    await expect(link(page, "Challenge")).to_have_attribute("href", f"/c/{code}")


async def test_the_options_say_how_long_a_challenge_stays_open(node, ana, visit):
    page = await visit(node, player=ana, size=PHONE, preferences={"deal": "any"})
    await page.get_by_text("Game options").click()
    await page.get_by_label("Challenge lasts").select_option("3 days")
    await button(page, "Challenge a friend").click()
    await expect(page.get_by_text("Closes in 3 days")).to_be_visible()

    lobby = (await ana.ok("create", mode="aces-up", deal="any"))["race"]
    await page.goto(f"/r/{lobby}")
    await button(page, "Make it a challenge").click()
    await expect(page.get_by_text("Closes in 3 days")).to_be_visible()


async def test_an_attempt_without_a_move_is_not_said_to_be_slow(node, ana, bo, cy, visit):
    code = (await challenge_by(ana))["challenge"]
    for player in ana, bo:
        race = (await player.ok("play_challenge", challenge=code))["race"]
        await player.play(race, "finish")
        await player.over(race)
    page = await visit(node, f"/c/{code}", player=bo)
    await expect(page.get_by_text("Nobody made a move")).to_be_visible()
    await page.get_by_role("link", name="Same Deal").first.click()
    await expect(link(page, "You scored 0")).to_be_visible()
    await attempt(cy, code, 0)
    await page.reload()
    await expect(link(page, "Cy beat you, though level on 0")).to_be_visible()


async def test_a_score_to_beat_says_if_it_had_help(node, ana, visit):
    solo = await race_between(ana)
    await ana.ok("hint", race=solo)
    await finish(ana, solo, 0)
    code = (await ana.ok("create_challenge", race=solo))["challenge"]
    page = await visit(node, f"/c/{code}")
    await expect(page.locator(".challenge-target")).to_contain_text("with help")
