"""The tournament pages, in a browser."""

import re

from playwright.async_api import expect

from tests.support.tournaments import finish_with, next_race, organise, play_rounds
from tests.web.browsing import PHONE, assert_accessible, button


def standings(page):
    return page.get_by_role("table").get_by_role("rowheader")


async def test_a_tournament_from_creation_to_podium(node, connect, visit, ana, bo):
    host = await visit(node, "/tournaments")
    await host.get_by_role("link", name="New tournament").click()
    await host.get_by_label("Name").fill("<b>Office</b> cup")
    await host.get_by_role("radio", name="Series").check()
    await host.get_by_label("Game").first.select_option("Aces Up")
    await host.get_by_label("Rounds", exact=True).fill("2")
    await host.get_by_label("Pause between rounds").select_option("0 s")
    await host.get_by_text("More settings").click()
    await host.get_by_role("combobox", name="Deals").select_option("Any shuffle")
    await assert_accessible(host)
    await button(host, "Create tournament").click()
    await expect(host.get_by_role("heading", level=1)).to_have_text("<b>Office</b> cup")
    await expect(button(host, "Start now")).to_be_disabled()
    code = host.url[-6:]

    wall = await visit(node, f"/t/{code}/projector", size=(1920, 1080))
    await expect(wall.get_by_role("img", name="QR code of the link")).to_be_visible()
    guest = await connect(node)
    await guest.ok("watch_tournament", tournament=code)
    phone = await visit(node, f"/t/{code.lower()}", size=PHONE, player=guest)
    await phone.get_by_label("Your name").fill("Zoë")
    await ana.ok("join_tournament", tournament=code)
    await bo.ok("join_tournament", tournament=code)
    await expect(standings(phone)).to_have_text(["Ana", "Bo"])
    await button(phone, "Enter").click()
    await expect(wall.get_by_role("listitem")).to_have_text(["Zoë", "Bo", "Ana"])
    await expect(button(phone, "Start now")).to_have_count(0)
    await assert_accessible(phone)

    await button(host, "Start now").click()
    await button(host, "Hold next round").click()
    await expect(button(host, "Resume")).to_be_visible()
    first = await next_race(ana)
    await expect(phone).to_have_url(re.compile(f"/r/{first}$"))
    await guest.score(first, 7)
    await expect(host.get_by_role("article").get_by_role("listitem").first).to_have_text("Zoë7")
    for player, score in (guest, 7), (ana, 3), (bo, 5):
        await finish_with(player, first, score)
    await expect(standings(wall)).to_have_text(["Zoë", "Bo", "Ana"])
    await assert_accessible(host)

    await phone.goto(f"/t/{code}")
    await expect(phone.get_by_text("You are in.")).to_be_visible()
    await button(host, "Resume").click()
    await expect(phone).to_have_url(re.compile(f"/r/{await next_race(ana, [first])}$"))
    await play_rounds(code, {guest: 7, ana: 3, bo: 5})
    for page in host, wall:
        steps = page.get_by_role("list", name="Podium").get_by_role("listitem")
        await expect(steps).to_have_text(["Zoë1st14", "Bo2nd10", "Ana3rd6"])
        await assert_accessible(page)

    await host.get_by_role("combobox", name="Round").select_option("Round 1")
    replay = host.get_by_role("link", name="Replay")
    await expect(replay).to_have_attribute("href", f"/r/{first}/replay")
    async with host.expect_download() as saving:
        await host.get_by_role("link", name="CSV").click()
    assert '1,"Zoë",14,' in (await (await saving.value).path()).read_text("utf-8")


async def test_a_recovered_organiser_settles_a_bracket_and_moves_an_entry(
    node, connect, visit, ana, bo, cy
):
    created = await organise(await connect(node), [ana, bo, cy], format="knockout", idle_limit=600)
    code = created["tournament"]
    host = await visit(node, f"/t/{code}#organiser={created['recovery_key']}")
    bracket = host.get_by_role("group", name="Bracket")
    await expect(bracket.get_by_role("link")).to_have_text(["Bo0Cy0"])
    assert host.url.endswith(code)
    await assert_accessible(host)

    await button(host, "Set result").click()
    await host.get_by_role("combobox", name="Result").select_option("Cy wins")
    await host.get_by_label("Reason").fill("Bo <i>left</i>")
    await button(host, "Set the result").click()
    await expect(bracket.get_by_role("link").last).to_have_text("Ana0Cy0")
    final = await next_race(ana)

    await button(host, "Private links").click()
    caster = await visit(node, await host.get_by_label("Caster link").input_value(), size=PHONE)
    await host.keyboard.press("Escape")
    await expect(caster.get_by_text("Bo <i>left</i>")).to_be_visible()
    watch = caster.get_by_role("link", name="Watch")
    await expect(watch).to_have_attribute("href", f"/r/{final}#key={created['caster_key']}")
    await assert_accessible(caster)

    await button(host, "Manage Ana").click()
    await button(host, "Move to another device").click()
    await expect(host.get_by_role("img", name="QR code of the link")).to_be_visible()
    spare = await visit(node, await host.get_by_label("Link for the new device").input_value())
    await button(spare, "Continue here").click()
    await expect(spare).to_have_url(re.compile(f"/r/{final}$"))


async def test_a_bracket_fills_the_wall_and_tells_namesakes_apart(node, connect, visit, ana, bo):
    twin = await connect(node, name="Bo")
    created = await organise(ana, [ana, bo, twin], format="knockout", pause=600, idle_limit=600)
    code = created["tournament"]
    wall = await visit(node, f"/t/{code}/projector", size=(1280, 720))
    bracket = wall.get_by_role("group", name="Bracket")
    await expect(bracket).to_contain_text(f"Bo #{bo.id[-6:]}0Bo #{twin.id[-6:]}0")
    assert (await bracket.bounding_box())["width"] > 1100

    for player in ana, bo:
        await player.ok("leave_tournament", tournament=code)
    with_bye, in_race = [await visit(node, f"/t/{code}", size=PHONE, player=p) for p in (ana, bo)]
    await expect(button(with_bye, "Come back")).to_be_visible()
    await expect(in_race.get_by_role("article").first).to_be_visible()
    await expect(in_race.get_by_text("You have withdrawn.")).to_be_visible()
    await expect(button(in_race, "Come back")).to_have_count(0)


async def test_a_public_tournament_is_listed_and_an_unknown_code_is_explained(node, visit, ana):
    await organise(ana, start=False, name="Open house", listed=True)
    page = await visit(node, "/tournaments", size=PHONE, color_scheme="dark")
    await expect(page.get_by_role("link", name="Open house")).to_contain_text("Swiss · Aces Up")
    await assert_accessible(page)
    await page.goto("/t/ZZZZZZ")
    await expect(
        page.get_by_text("no tournament with that code; it may have expired")
    ).to_be_visible()
