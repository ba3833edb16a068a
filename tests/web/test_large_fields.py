"""Fields of over 16, of which a page is sent only what it shows."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from samedeal_server.deals import store as deals
from samedeal_server.deals.rules import Pool
from tests.support.solver import proven, solver_held
from tests.support.tournaments import finish_with, next_race, organise
from tests.tournaments.test_shared_deals import play_out, seat
from tests.web.browsing import PHONE, assert_accessible, button

SIZE = 40


@pytest.fixture
async def crowd(node, connect):
    names = [*(f"Racer {number:02}" for number in range(1, SIZE)), "Zoë"]
    return [await connect(node, name=name) for name in names]


async def listening(visit, node, path, **options):
    """A page, and every message that it is sent."""
    page, heard = await visit(node, "/nowhere", **options), []

    def note(frame):
        heard.append(json.loads(frame))

    page.on("websocket", lambda socket: socket.on("framereceived", note))
    await page.goto(path)
    return page, heard


def longest_list(heard):
    lists = [m[key] for m in heard for key in ("players", "standings", "tables") if key in m]
    seats = [table["seats"] for m in heard for table in m.get("tables", [])]
    return max(map(len, lists + seats))


def names(part):
    return part.locator("bdi.name")


def section(page, heading):
    return page.locator("section.panel", has=page.get_by_role("heading", name=heading, exact=True))


async def find(part, text):
    await part.get_by_role("searchbox", name="Find a player").fill(text)


async def test_a_large_race_from_its_lobby_to_its_replay(node, visit, crowd):
    host, *_, zoe = crowd
    race = (await host.ok("create", mode="aces-up", seats=50, deal="any", countdown=0))["race"]
    page, heard = await listening(visit, node, f"/r/{race}", size=PHONE, player=crowd[20])
    await expect(page.get_by_role("heading", name="1 of 50 seats taken")).to_be_visible()
    await expect(page.get_by_role("searchbox")).to_have_count(0)
    for player in crowd[1:]:
        await player.ok("join", race=race)
    seats = page.locator(".seats")
    await expect(page.get_by_role("heading", name="40 of 50 seats taken")).to_be_visible()
    await button(page, "Next page").click()
    await expect(names(seats)).to_have_text([f"Racer {n:02}" for n in [*range(9, 17), 21]])
    await find(page, "ZOE")
    await expect(names(seats)).to_have_text(["Zoë"])
    await assert_accessible(page)

    await host.ok("start", race=race)
    await zoe.score(race, 6)
    await crowd[30].score(race, 4)
    live = page.get_by_role("list", name="Live scores")
    await expect(live.get_by_role("listitem").filter(has_text="Zoë")).to_contain_text("1Zoë")
    await page.get_by_role("button", name="All standings: 3rd of 40").click()
    dialog = page.get_by_role("dialog")
    await expect(names(dialog).first).to_have_text("Zoë")
    await find(dialog, "no such")
    await expect(dialog.get_by_text("Nobody has that name.")).to_be_visible()
    await find(dialog, "racer 39")
    await expect(names(dialog)).to_have_text(["Racer 39"])

    watcher, watched = await listening(visit, node, f"/r/{race}")
    await find(watcher, "38")
    await watcher.get_by_label("Show the board of Racer 38").check()
    await find(watcher, "")
    board = watcher.get_by_role("region", name="Board of Racer 38")
    await expect(board.get_by_label("Stock, 48 cards")).to_be_visible()
    await expect(names(section(watcher, "Standings")).last).to_have_text("Racer 38")
    await expect(watcher.get_by_text("1–10 of 40")).to_be_visible()
    await assert_accessible(watcher)

    await crowd[20].score(race, 2)
    await asyncio.gather(*(player.play(race, "finish") for player in crowd))
    await expect(page.get_by_role("heading", level=1)).to_have_text("You came 3rd of 40")
    await expect(page.get_by_text("Seed verified")).to_be_visible()
    await expect(names(page.locator(".graph"))).to_have_count(5)
    listed = set()
    for last in 10, 20, 30, 40:
        await expect(page.get_by_text(f"{last - 9}–{last} of 40")).to_be_visible()
        listed |= set(await names(section(page, "Result")).all_text_contents())
        await button(page, "Next page").click(force=True)
    assert len(listed) == SIZE
    assert longest_list(heard + watched) <= 20
    assert not [message for message in heard if message["type"] == "record"]

    await page.goto(f"/r/{race}/replay?player={crowd[30].id}&move=1")
    await expect(page.get_by_text(re.compile("Racer 31, move 1"))).to_be_visible()


async def test_a_large_series_is_searched_ruled_on_and_put_on_the_wall(node, visit, ana, crowd):
    await crowd[1].ok("rename", name="Racer 01")
    code = (await organise(ana, crowd, format="series", rounds=2, start=False))["tournament"]
    wall, projected = await listening(visit, node, f"/t/{code}/projector", size=(1920, 1080))
    await expect(wall.get_by_role("heading", name="40 players")).to_be_visible()
    await expect(wall.get_by_role("listitem").first).to_have_text("Zoë")
    host, heard = await listening(visit, node, f"/t/{code}", player=ana)
    await find(section(host, "40 players"), "racer 01")
    tagged = [f"Racer 01 #{player.id[-6:]}" for player in crowd[:2]]
    await expect(names(section(host, "40 players"))).to_have_text(tagged)
    await find(section(host, "40 players"), "")

    await button(host, "Start now").click()
    await button(host, "Hold next round").click()
    race = await next_race(crowd[-1])
    await crowd[-1].score(race, 5)
    await expect(host.get_by_role("article").get_by_role("listitem").first).to_contain_text("Zoë")
    await expect(wall.get_by_role("listitem").first).to_contain_text("Zoë")
    await expect(wall.get_by_role("listitem")).to_have_count(10)
    await asyncio.gather(*(finish_with(player, race, 1) for player in crowd))

    await button(host, "Set result").click()
    dialog = host.get_by_role("dialog")
    await find(dialog, "39")
    await expect(dialog.get_by_role("option")).to_have_text(["Racer 39"])
    await dialog.get_by_label("Score").fill("30")
    await dialog.get_by_label("Reason").fill("The phone died")
    await button(dialog, "Set the result").click()
    await expect(names(section(host, "Standings")).first).to_have_text("Racer 39")
    await assert_accessible(host)
    await ana.ok("end_tournament", tournament=code)
    steps = wall.get_by_role("list", name="Podium").get_by_role("listitem")
    await expect(steps).to_contain_text(["Racer 39", "Zoë"])
    await host.get_by_role("button", name="Next page").first.click()
    await expect(host.get_by_text("16–30 of 40")).to_be_visible()
    assert longest_list(heard + projected) <= 25


async def test_a_large_bracket_opens_at_the_readers_section(node, visit, ana, crowd):
    code = (await organise(ana, crowd, format="knockout"))["tournament"]
    tables = (await ana.ok("tournament_round", tournament=code, round=1))["tables"]
    by_id = {player.id: player for player in crowd}
    bye = next(table for table in tables[16:] if not table["race"])
    reader = by_id[bye["seats"][0]["id"]]
    page, heard = await listening(visit, node, f"/t/{code}", size=PHONE, player=reader)
    bracket = page.get_by_role("group", name="Bracket")
    await expect(page.get_by_text("Section 3 of 4")).to_be_visible()
    await expect(bracket.get_by_text(reader.welcome["player"]["name"])).to_have_count(2)
    await assert_accessible(page)

    await button(section(page, "Bracket"), "Next section").click()
    await expect(page.get_by_text("25–32 of 32")).to_be_visible()
    first, eighth = (by_id[tables[n]["seats"][0]["id"]].welcome["player"]["name"] for n in (0, 7))
    await find(section(page, "Tables"), first)
    await expect(page.get_by_text("Section 1 of 4")).to_be_visible()
    await expect(bracket.get_by_text(eighth).first).to_be_visible()
    await expect(page.get_by_role("article")).to_have_count(1)

    wall = await visit(node, f"/t/{code}/projector", size=(1920, 1080))
    await expect(wall.locator(".wall-tables ul")).to_have_count(8)
    await expect(wall.locator(".wall-tables").get_by_text("bye")).to_have_count(0)
    byes = sum(not table["race"] for table in tables)
    await expect(wall.get_by_text(f"{byes} byes")).to_be_visible()
    assert longest_list(heard) <= 20


async def test_the_result_of_a_shared_deal_opens_by_itself(node, visit, connect, ana, tmp_path):
    async with solver_held(node.node.app, tmp_path):
        await deals.add(node.node.app.store, Pool("aces-up"), proven(1))
        early, late = (await seat(ana, node, connect, 2))[1].items()
    await play_out(*early)
    page = await visit(node, f"/r/{early[0]}/replay", player=early[1][0])
    await expect(page.get_by_text("Other tables have the same deal")).to_be_visible()
    await expect(page.get_by_role("link", name="Watch the replay")).to_have_count(0)
    await play_out(*late)
    await expect(page.get_by_text("Seed verified")).to_be_visible()
    await expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()
