"""A league's season and an arena, in a browser, from the form to the podium."""

import asyncio
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from tests.support.clock import skip_ahead
from tests.support.tournaments import finish_with, next_race, organise
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.challenging import attempt, cash_in, heading, link
from tests.web.playing import stock

DAY = 24 * 3600
ROUND = re.compile(r"\bround", re.IGNORECASE)


@pytest.fixture
async def ana(node, connect):
    return await connect(node, name="Ana", protocol=2)


@pytest.fixture
async def bo(node, connect):
    return await connect(node, name="Bo", protocol=2)


async def new_form(visit, node, name, format):
    host = await visit(node, "/tournaments/new", size=PHONE)
    await host.get_by_label("Name").fill(name)
    await host.get_by_role("radio", name=format).check()
    await host.get_by_label("Game").first.select_option("Aces Up")
    await host.get_by_text("More settings").click()
    await host.get_by_role("combobox", name="Deals").select_option("Any shuffle")
    return host


async def create(host, name):
    await assert_accessible(host)
    await button(host, "Create tournament").click()
    await expect(heading(host)).to_have_text(name)
    return host.url[-6:]


def cells(page, name):
    row = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=name))
    return row.get_by_role("cell")


def podium(page):
    return page.get_by_role("list", name="Podium").get_by_role("listitem")


async def open_round(player, code, number):
    return await player.wait("tournament", tournament=code, round=number, open=True)


async def test_a_leagues_season_from_creation_to_podium(node, visit, ana, bo):
    host = await new_form(visit, node, "<i>Winter</i> league", "League")
    await host.get_by_label("Rounds", exact=True).fill("2")
    await host.get_by_label("Each round is open for").select_option("3 days")
    await host.get_by_label("Worst rounds dropped").fill("1")
    code = await create(host, "<i>Winter</i> league")
    tokyo = {"timezone_id": "Asia/Tokyo", "locale": "en-GB"}
    phone = await visit(node, f"/t/{code}", size=PHONE, player=ana, **tokyo)
    await button(phone, "Enter").click()
    await bo.ok("join_tournament", tournament=code)
    await button(host, "Start now").click()

    first = await open_round(bo, code, 1)
    closes = datetime.fromtimestamp(first["closes_at"] / 1000, ZoneInfo("Asia/Tokyo"))
    await expect(phone.get_by_text("Round 1 closes")).to_contain_text(f"{closes:%H:%M}")
    await expect(phone.get_by_text("One attempt")).to_be_visible()
    await attempt(bo, first["challenge"], 5)
    await expect(phone.get_by_text("Still to play: Ana.")).to_be_visible()
    await assert_accessible(phone)
    async with phone.expect_download() as saving:
        await link(phone, "Add to calendar").click()
    assert "BEGIN:VEVENT" in (await (await saving.value).path()).read_text()

    await phone.goto("/")
    await link(phone, "<i>Winter</i> league: round 1 is open").click()
    await expect(heading(phone)).to_have_text("<i>Winter</i> league, round 1")
    await assert_accessible(phone)
    await link(phone, "See the league").click()
    await button(phone, "Play round 1").dblclick()
    await stock(phone).wait_for()
    race = phone.url[-6:]
    await phone.go_back()
    await link(phone, "Back to your game").click()
    await stock(phone).click()
    await ana.ok("watch", race=race)
    await ana.score(race, 3)
    await cash_in(phone)
    await expect(phone.get_by_text("You are 2nd of 2 in the league, with 3.")).to_be_visible()
    await assert_accessible(phone)

    await skip_ahead(node, 3 * DAY)
    second = await open_round(ana, code, 2)
    await expect(button(phone, "Play round 2")).to_be_visible()
    await assert_accessible(phone)
    await link(phone, "Back to the league").click()
    await attempt(ana, second["challenge"], 7)
    await expect(phone.get_by_text("You scored 7 in round 2.")).to_be_visible()
    await expect(cells(phone, "Ana")).to_contain_text(["up 1 place", "7", "3, dropped", "7"])
    wall = await visit(node, f"/t/{code}/projector")
    await expect(wall.get_by_role("listitem")).to_have_text(["Bo"])
    await assert_accessible(wall)

    await host.get_by_role("combobox", name="Round").select_option("Round 1")
    await expect(link(host, "Round 1")).to_have_attribute("href", f"/c/{first['challenge']}")
    await button(host, "Set result of Bo").click()
    await host.get_by_label("Score").fill("6")
    await host.get_by_label("Reason").fill("A card stuck")
    await button(host, "Set the result").click()
    await expect(phone.get_by_text("Bo has 6 in place of 5.")).to_be_visible()
    await assert_accessible(host)

    await skip_ahead(node, 3 * DAY)
    for page in phone, wall:
        await expect(podium(page)).to_have_text([re.compile("^Ana.*1st7$"), "Bo2nd6"])
        await assert_accessible(page)
    await link(phone, "Go to the latest season").click()
    await expect(button(phone, "Play round 1")).to_be_visible()
    await expect(phone.get_by_role("listitem").filter(has_text="Season 1")).to_contain_text("Ana")
    await assert_accessible(phone)

    await link(host, "Go to the latest season").click()
    await expect(link(host, "Season 1")).to_be_visible()
    await button(host, "Private links").click()
    await expect(host.get_by_label("Recovery link")).to_have_value(re.compile(phone.url[-6:]))


async def test_a_long_season_fits_a_phone_and_opens_at_its_newest_round(node, visit, ana, bo):
    plan = {"format": "league", "mode": "vegas-3", "rounds": 12, "round_length": 3600, "drop": 2}
    code = (await organise(ana, [ana, bo], **plan))["tournament"]
    for number in range(1, 12):
        await open_round(ana, code, number)
        await skip_ahead(node, 3600)
    await open_round(ana, code, 12)
    phone = await visit(node, f"/t/{code}", size=PHONE, player=bo)
    await phone.get_by_role("group", name="Players by rounds").evaluate("e => e.scrollIntoView()")
    for column in "Player", "Total", "Round 12":
        await expect(phone.get_by_role("columnheader", name=column)).to_be_in_viewport(ratio=0.95)
    await assert_accessible(phone)


async def test_an_arena_from_creation_to_podium(node, visit, ana, bo):
    host = await new_form(visit, node, "Lunch arena", "Arena")
    await expect(host.get_by_label("Pause between races")).to_have_value("5 s")
    await host.get_by_label("Lasts for").select_option("2 hours")
    await host.get_by_label("Time for each race").select_option("30 min")
    await host.get_by_label("A race ends if idle for").select_option("5 min")
    code = await create(host, "Lunch arena")
    await button(host, "Start now").click()
    phone = await visit(node, f"/t/{code}", size=PHONE, player=ana)
    await button(phone, "Enter").click()
    await expect(phone.get_by_text("Looking for an opponent")).to_be_visible()
    await assert_accessible(phone)
    await button(phone, "Pause").click()
    await expect(phone.get_by_text("You are paused")).to_be_visible()
    await expect(button(phone, "Leave")).to_be_visible()
    await bo.ok("join_tournament", tournament=code)
    await button(phone, "Play on").click()
    races = []

    async def deal():
        """Bo pauses, so that a result stays on the screen for as long as it takes to read."""
        await bo.ok("join_tournament", tournament=code)
        await skip_ahead(node, 5)
        races.append(await next_race(bo, races))
        await bo.ok("pause_entry", tournament=code)
        await expect(phone).to_have_url(re.compile(f"/r/{races[-1]}$"))
        await skip_ahead(node, 5)
        return races[-1]

    for earned in 2, 2, 4:
        race = await deal()
        await asyncio.gather(finish_with(ana, race, 5), finish_with(bo, race, 2))
        await expect(phone.get_by_text(f"+{earned} points.")).to_be_visible()
    await expect(phone.get_by_text("3 wins in a row: your next race counts double")).to_be_visible()
    await expect(button(phone, "Pause")).to_be_visible()
    wall = await visit(node, f"/t/{code}/projector")
    await expect(wall.get_by_role("img", name="3 wins in a row")).to_be_visible()
    await expect(host.get_by_role("img", name="Last races: won, won, won")).to_be_visible()
    for page in phone, wall, host:
        await assert_accessible(page)
        assert not ROUND.search(await page.locator("main").inner_text())

    await host.get_by_role("combobox", name="Show").select_option("Earlier ones too")
    await expect(host.get_by_role("article")).to_have_count(3)
    await button(host, "Set result").first.click()
    await host.get_by_role("combobox", name="Result").select_option("A draw")
    await host.get_by_label("Reason").fill("Agreed")
    await button(host, "Set the result").click()
    await expect(host.get_by_text("Table 3, set by the organiser: Agreed A draw.")).to_be_visible()
    await expect(phone.get_by_text("+2 points.")).to_be_visible()

    await finish_with(bo, await deal(), 1)
    await skip_ahead(node, 300)
    await expect(phone.get_by_text("You made no move in your last race")).to_be_visible()
    await assert_accessible(phone)
    await button(phone, "Play on").click()
    await expect(phone.get_by_text("Looking for an opponent")).to_be_visible()

    now = await bo.ok("watch_tournament", tournament=code)
    await skip_ahead(node, now["duration"] - 300 - 200)
    last = await deal()
    await skip_ahead(node, 200)
    await expect(wall.get_by_text("Time is up")).to_be_visible()
    await asyncio.gather(finish_with(ana, last, 5), finish_with(bo, last, 2))
    await expect(phone.get_by_text("You came 1st of 2.")).to_be_visible()
    for page in wall, host:
        await expect(podium(page)).to_have_text(["Ana1st8", "Bo2nd3"])
        await assert_accessible(page)
        assert not ROUND.search(await page.locator("main").inner_text())

    await expect(host.get_by_role("article")).to_have_count(5)

    await button(host, "Run it again").dblclick()
    await expect(link(host, "Edition 1")).to_be_visible()
    await link(phone, "Go to the new one").click()
    await expect(phone).to_have_url(host.url)
    await expect(button(phone, "Enter")).to_be_visible()


async def test_the_home_page_leads_to_the_scheduled_arena(start_node, visit):
    node = await start_node(arena_every_minutes=525_600)
    await node.node.app.tournaments.schedule.keep()
    phone = await visit(node, size=PHONE)
    await expect(phone.locator(".next-arena")).to_contain_text("minutes")
    await assert_accessible(phone)
    await phone.locator(".next-arena").click()
    await button(phone, "Enter").click()
    await expect(phone.get_by_text("You are in.")).to_be_visible()
    await expect(link(phone, "Add to calendar")).to_be_visible()
