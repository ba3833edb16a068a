"""The broadcast view, in a browser."""

from playwright.async_api import expect

from tests.support.clock import skip_ahead
from tests.support.tournaments import finish_with, next_race, organise
from tests.support.wire import race_between
from tests.web.browsing import assert_accessible, button
from tests.web.playing import name_of

SCREEN = (1920, 1080)
PATIENT = {"time_limit": 3600, "idle_limit": 3600}


def heading(page, name):
    return page.get_by_role("heading", name=name)


def seat(page, name):
    return page.get_by_role("region", name=f"Board of {name}")


def top_card(board):
    return name_of(next(filter(None, board["board"]["columns"]))[-1])


async def test_a_race_is_shown_from_its_lobby_to_its_rematch(node, ana, bo, visit):
    settings = {"mode": "aces-up", "seats": 2, "deal": "any", "countdown": 0, "watch": "open"}
    race = (await ana.ok("create", **settings, **PATIENT))["race"]
    page = await visit(node, f"/r/{race}/broadcast", size=SCREEN)
    await expect(page.get_by_text("1 of 2 seats taken")).to_be_visible()
    await bo.ok("join", race=race)
    for player in ana, bo:
        await player.ok("ready", race=race)
    board = await ana.score(race, 1)
    await expect(seat(page, "Ana").get_by_label(top_card(board))).to_be_visible()
    await expect(seat(page, "Ana").locator(".cast-score")).to_have_text("1")
    await expect(page.get_by_role("link")).to_have_count(0)
    await assert_accessible(page)

    own = await visit(node, f"/r/{race}/broadcast", player=ana)
    await expect(own.get_by_text("This browser is playing")).to_be_visible()
    await expect(own.locator(".card")).to_have_count(0)
    await own.close()

    for player in ana, bo:
        await player.play(race, "finish")
    await expect(heading(page, "Ana wins")).to_be_visible()
    again = (await ana.ok("rematch", race=race))["race"]
    await bo.ok("rematch", race=race)
    await ana.board(again)
    await expect(page.get_by_text("Rematch")).to_be_visible()
    await expect(seat(page, "Ana").locator(".cast-score")).to_have_text("0")

    await page.goto("/t/ZZZZZZ/broadcast?overlay")
    await expect(heading(page, "Nothing here")).to_be_visible()
    for part in "html", "body", ".cast":
        await expect(page.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")


async def test_every_name_of_a_large_race_can_be_read(node, connect, visit):
    names = ["Sunny Wren", "Wandering Magpie", "Nimble Pelican", "Plucky Seal", "Quiet Heron"]
    players = [await connect(node, name=name) for name in names]
    race = await race_between(*players, mode="vegas-3", **PATIENT)
    page = await visit(node, f"/r/{race}/broadcast", size=SCREEN)
    await expect(page.get_by_text("The others")).to_be_visible()
    cut = "parts => parts.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    assert await page.locator(".cast-name *, .forecast-legend *").evaluate_all(cut) == []
    await expect(page.locator(".cast-name")).to_have_count(7)


async def test_a_delayed_broadcast_keeps_in_step_and_goes_on_to_the_next_round(
    node, ana, bo, cy, visit
):
    made = await organise(cy, [ana, bo], start=False, rounds=2, watch="sealed", **PATIENT)
    code = made["tournament"]
    host = await visit(node, f"/t/{code}", player=cy)
    await button(host, "Broadcast and delay").click()
    await host.get_by_label("Caster's delay").fill("600")
    await button(host, "Set the delay").click()
    await expect(host.get_by_text("The caster is 10 minutes behind")).to_be_visible()
    await assert_accessible(host)
    link = await host.get_by_label("Broadcast link").input_value()
    await host.close()

    await cy.ok("start_tournament", tournament=code)
    first = await next_race(ana)
    board = await ana.score(first, 1)
    await skip_ahead(node, 200)
    for player in ana, bo:
        await player.play(first, "finish")
    second = await next_race(ana, [first])
    await skip_ahead(node, 200)
    await finish_with(ana, second, 1)
    await bo.play(second, "finish")
    await cy.wait("tournament", phase="over")

    page = await visit(node, link, size=SCREEN)
    await expect(page.get_by_text("2 players entered")).to_be_visible()
    await expect(page.get_by_text("10 minutes delay")).to_be_visible()
    await skip_ahead(node, 300)
    await expect(seat(page, "Ana").get_by_label(top_card(board))).to_be_visible()
    await expect(page.get_by_text("Round 1 of 2 · Table 1")).to_be_visible()
    await expect(heading(page, "Ana wins")).to_have_count(0)
    await page.goto(f"/r/{first}#{link.partition('#')[2]}")
    await expect(page.get_by_text("10 minutes delay")).to_be_visible()
    await page.goto(link)
    await expect(page.get_by_text("Round 1 of 2 · Table 1")).to_be_visible()
    await skip_ahead(node, 200)
    await expect(heading(page, "Ana wins")).to_be_visible()
    await expect(page.get_by_text("Round 2 of 2")).to_be_visible()
    await expect(seat(page, "Ana")).to_contain_text("1st · 1 point")
    await skip_ahead(node, 200)
    await page.reload()
    await expect(heading(page, "is the champion")).to_contain_text("Ana")
