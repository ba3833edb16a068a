"""From home to a lobby, a result and a rematch."""

import hashlib
import re

from playwright.async_api import expect

from tests.support.wire import race_between
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.playing import stock

MARKUP = "<img src=x onerror=alert(1)>"


async def test_a_friend_is_invited_raced_and_rematched_on_plain_http(node, connect, visit):
    home = node.url.replace("127.0.0.1", "cards.test")
    page = await visit(home, size=PHONE, preferences={"deal": "any"})
    assert await page.evaluate("[navigator.clipboard, crypto.subtle]") == [None, None]
    await button(page, "Race a friend").wait_for()
    await assert_accessible(page)
    await button(page, "Race a friend").click()
    await button(page, "Copy link").click()
    link, name = page.url, page.get_by_label("Your name")
    await expect(page.get_by_text("works only on this computer")).to_be_hidden()
    await name.clear()
    await name.press("ControlOrMeta+v")
    await expect(name).to_have_value(link[:32])
    await name.fill("Ana")
    await page.get_by_alt_text("QR code").evaluate("image => image.decode()")

    race, bo = link[-6:], await connect(node, name=MARKUP)
    await bo.ok("join", race=race)
    await bo.ok("ready", race=race)
    await expect(page.get_by_text(MARKUP)).to_be_visible()
    await assert_accessible(page)
    await button(page, "Ready").click()
    await stock(page).click()
    await bo.play(race, "finish")
    await button(page, "Cash in").click()
    await button(page, "Cash in at 0").click()

    await expect(page.get_by_text("Seed verified")).to_be_visible()
    await expect(page.locator(".tally")).to_contain_text("1 – 0")
    await assert_accessible(page)
    rematch = (await bo.ok("rematch", race=race))["race"]
    await button(page, "Accept the rematch").click()
    await expect(page).to_have_url(f"{home}/r/{rematch}")
    await page.goto(link)
    await expect(page).to_have_url(f"{home}/r/{rematch}")
    await page.goto(f"{link}?result")
    await expect(page.get_by_role("heading", name="You win")).to_be_visible()
    await expect(button(page, "Decline")).to_be_hidden()


async def test_a_seed_that_breaks_the_commitment_seen_earlier_is_called_out(node, ana, visit):
    race = await race_between(ana)
    await ana.play(race, "finish")
    page = await visit(node, "/nowhere")
    promised = f'[["{race}", "{"0" * 64}"]]'
    await page.evaluate("seen => localStorage.setItem('samedeal.commitments', seen)", promised)
    await page.goto(f"/r/{race}")
    await expect(page.get_by_text("The seed does not match")).to_be_visible()

    texts = ["x" * length for length in (0, 55, 56, 63, 64, 200)] + ["♠ é 🂡"]
    digests = "async texts => texts.map((await import('/static/race/sha256.js')).sha256)"
    wanted = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert await page.evaluate(digests, texts) == wanted


async def test_the_lobby_shares_an_address_that_a_friend_can_reach(node, start_node, ana, visit):
    race = (await ana.ok("create", mode="aces-up", deal="any"))["race"]
    page = await visit(node, f"/r/{race[:3].lower()}-{race[3:]}")
    await expect(page.get_by_text("samedeal serve --lan")).to_be_visible()

    page = await visit(await start_node(public_url="https://cards.example"), f"/r/{race}")
    await expect(page.get_by_label("Link to share")).to_have_value(
        f"https://cards.example/r/{race}"
    )


async def test_a_host_on_a_phone_can_press_ready_while_friends_arrive(node, ana, bo, cy, visit):
    race = (await ana.ok("create", mode="aces-up", deal="any", seats=4))["race"]
    page = await visit(node, f"/r/{race}", player=ana, size=PHONE)
    await expect(button(page, "Copy link")).to_be_in_viewport()
    await bo.ok("join", race=race)
    await expect(button(page, "Ready")).to_be_in_viewport(ratio=1)
    await button(page, "Ready").hover()
    await page.mouse.down()
    await cy.ok("join", race=race)
    await expect(page.get_by_text("3 of 4 seats taken")).to_be_visible()
    await page.mouse.up()
    await expect(button(page, "Wait, not yet")).to_be_visible()


async def test_a_bot_race_is_one_tap_and_the_daily_deal_two(node, visit):
    page = await visit(node, preferences={"deal": "any", "theme": "dark"})
    await button(page, "Race a bot").click()
    await expect(page.get_by_role("list", name="Live scores")).to_contain_text("bot")
    await page.get_by_role("link", name="Home").click()
    await expect(page.get_by_role("heading", name="Carry on")).to_be_visible()
    await page.get_by_text("Game options").click()
    await assert_accessible(page)
    await page.get_by_role("link", name="Today's deal One try").click()
    await button(page, "Play").click()
    await stock(page).wait_for()
    await expect(page.get_by_role("heading", name="Today's deal")).to_be_visible()
    await expect(button(page, "Restart")).to_be_hidden()


async def test_a_player_who_is_ready_is_called_back_when_the_race_starts(node, ana, bo, visit):
    race = (await ana.ok("create", mode="aces-up", deal="any", countdown=0))["race"]
    page = await visit(node, f"/r/{race}", player=ana)
    await button(page, "Ready").click()
    await button(page, "Wait, not yet").wait_for()
    await page.get_by_role("link", name="Live", exact=True).click()
    await page.get_by_role("heading", name="Live races").wait_for()
    await bo.ok("join", race=race)
    await bo.ok("ready", race=race)
    await expect(stock(page)).to_be_visible()


async def test_a_private_link_moves_an_identity_and_a_bad_one_costs_nothing(node, ana, bo, visit):
    page = await visit(node, "/#token=wrong", player=bo)
    await expect(page.get_by_text("That private link does not work")).to_be_visible()
    await page.reload()
    await expect(button(page, "Settings for Bo")).to_be_visible()

    await page.goto(f"/#token={ana.token}")
    await button(page, "Switch").click()
    await expect(button(page, "Settings for Ana")).to_be_visible()
    assert ana.token not in page.url


async def test_a_tournament_race_finds_its_player_and_leads_back(node, ana, bo, visit):
    settings = {"format": "swiss", "mode": "aces-up", "deal": "any", "countdown": 0, "pause": 600}
    code = (await ana.ok("create_tournament", name="Cup", **settings))["tournament"]
    for player in (ana, bo):
        await player.ok("join_tournament", tournament=code)
    page = await visit(node, "/live", player=bo)
    await page.get_by_role("heading", name="Live races").wait_for()
    await ana.ok("start_tournament", tournament=code)
    await stock(page).wait_for()
    await page.goto("/")
    await stock(page).wait_for()

    race = page.url[-6:]
    await ana.play(race, "d")
    await ana.score(race, 48)
    await bo.play(race, "d", "finish")
    await ana.ok("leave", race=race)
    await expect(page.get_by_text(re.compile(r"Round 2 of \d starts in"))).to_be_visible()
    players = (await ana.ok("watch", race=race))["players"]
    rating = next(player["rating"] for player in players if player["id"] == bo.id)
    lost = rating["before"] - rating["after"]
    await expect(page.locator(".verdict")).to_contain_text(
        f"Rating {rating['after']}? \u2212{lost}"
    )
    back = page.get_by_role("link", name="Back to the standings")
    await expect(back).to_have_attribute("href", f"/t/{code}")
