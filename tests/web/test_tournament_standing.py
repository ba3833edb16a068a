"""Players are told where they stand in a tournament, on the page that they are on."""

from playwright.async_api import expect

from tests.support.tournaments import finish_with, next_race, organise, play_rounds
from tests.web.browsing import PHONE, assert_accessible, button

WALL = (1280, 720)
PATIENT = {"idle_limit": 600, "time_limit": 1200}


async def sees(page, words):
    await expect(page.get_by_role("main")).to_contain_text(words)


async def assert_whole(names):
    await expect(names.first).to_be_visible()
    cut = "all => all.filter((n) => n.scrollWidth > n.clientWidth).map((n) => n.textContent)"
    assert await names.evaluate_all(cut) == []


async def test_a_ruling_replaces_the_verdict_and_its_form_reopens_on_it(node, visit, ana, bo, cy):
    code = (await organise(cy, [ana, bo], rounds=1))["tournament"]
    (race,), _ = await play_rounds(code, {ana: 2, bo: 1})
    loser = await visit(node, f"/r/{race}", size=PHONE, player=ana)
    await expect(loser.get_by_role("heading", level=1)).to_have_text("You win")
    host = await visit(node, f"/t/{code}", player=cy)
    await button(host, "Set result").click()
    await host.get_by_role("combobox", name="Result").select_option("Bo wins")
    await host.get_by_label("Reason").fill("Ana had help")
    await button(host, "Set the result").click()
    await expect(loser.get_by_role("heading", level=1)).to_have_text("Bo wins, by ruling")
    await sees(loser, "Ana had help")
    await sees(loser, "Ratings and leaderboards follow the race as played.")
    await assert_accessible(loser)
    await sees(host, "Ana had help Bo wins.")
    await button(host, "Set result").click()
    await expect(host.get_by_role("combobox", name="Result")).to_have_value("Bo wins")


async def test_a_series_says_whose_score_was_set_and_places_no_absentee(node, visit, ana, bo, cy):
    await ana.ok("rename", name="Wolfgang_Maier")
    await bo.ok("rename", name="Maximiliane Wo")
    code = (await organise(cy, [ana, bo, cy], format="series", rounds=1))["tournament"]
    (race,), *_ = await play_rounds(code, {ana: 2, bo: 1, cy: 0})
    await cy.ok("set_result", tournament=code, round=1, table=1, points={bo.id: 9}, note="Froze")
    page = await visit(node, f"/r/{race}", size=PHONE, player=bo)
    await sees(page, "The organiser changed your score from 1 to 9")
    await assert_whole(page.locator(".standings .name"))
    await page.get_by_role("link", name="Back to the standings").click()
    await assert_whole(page.locator(".cup-columns .name"))
    absentee = await visit(node, f"/t/{code}", size=PHONE, player=cy)
    await sees(absentee, "you are not placed")
    await sees(absentee, "Maximiliane Wo has 9 in place of 1.")

    await cy.ok("set_result", tournament=code, round=1, table=1, points={cy.id: 1}, note="On paper")
    wall = await visit(node, f"/t/{code}/projector", size=WALL)
    names = wall.get_by_role("list", name="Podium").locator(".name")
    await expect(names).to_have_text(["Maximiliane Wo", "Wolfgang_Maier", "Cy"])
    await assert_whole(names)
    assert await names.nth(1).evaluate(
        "(n) => n.offsetHeight < 2 * parseFloat(getComputedStyle(n).fontSize)"
    ), "one word is on one line"


async def test_a_bye_is_shown_to_its_player_and_to_the_room(node, visit, ana, bo, cy):
    created = await organise(ana, [ana, bo, cy], start=False, **PATIENT)
    code = created["tournament"]
    wall = await visit(node, f"/t/{code}/projector", size=WALL)
    await sees(wall, "This link works only on this computer.")
    await ana.ok("start_tournament", tournament=code)
    await sees(wall, "Cybye")
    first = await next_race(ana)
    await finish_with(ana, first, 2)
    await finish_with(bo, first, 1)
    page = await visit(node, f"/r/{first}", size=PHONE, player=bo)
    await sees(page, "You have a bye in round 2, which counts as a win.")
    await page.get_by_role("link", name="Back to the standings").click()
    await sees(page, "You have a bye in round 2, which counts as a win. Your races open")


async def test_the_knocked_out_the_late_and_the_removed_are_told(node, connect, visit, ana, bo, cy):
    created = await organise(ana, [ana, bo, cy], format="knockout", pause=600, start=False)
    code, rude = created["tournament"], await connect(node)
    await rude.ok("join_tournament", tournament=code)
    await ana.ok("remove_entrant", tournament=code, player=rude.id)
    await ana.ok("start_tournament", tournament=code)
    race = await next_race(bo)
    await finish_with(bo, race, 2)
    await finish_with(cy, race, 1)
    loser = await visit(node, f"/r/{race}", size=PHONE, player=cy)
    await sees(loser, "You are out.")
    await expect(loser.get_by_text("starts in")).to_have_count(0)
    late = await visit(node, f"/t/{code}", size=PHONE)
    await sees(late, "Entries are closed: a knockout takes nobody after its start.")
    await sees(await visit(node, f"/t/{code}", player=rude), "The organiser removed you")


async def test_an_absent_player_can_come_back_from_their_last_result(node, visit, ana, bo, cy):
    code = (await organise(ana, [ana, bo, cy], format="series", pause=600))["tournament"]
    race = await next_race(cy)
    for player in ana, bo, cy:
        await finish_with(player, race, 1)
    await cy.until(lambda m: m["type"] == "tournament" and m["round"] and m["next_round_at"])
    await node.node.app.tournaments.writer.change(code, lambda t: t.with_entry(2, status="absent"))
    page = await visit(node, f"/r/{race}", size=PHONE, player=cy)
    await sees(page, "you are sitting out")
    await button(page, "Come back").click()
    await sees(page, "Round 2 of 5 starts in")


async def test_a_phone_that_comes_back_is_offered_its_entry(node, visit, ana, bo, cy):
    code = (await organise(bo, [ana, bo], **PATIENT))["tournament"]
    race = await next_race(ana)
    key = (await bo.ok("entry_key", tournament=code, player=ana.id))["key"]
    spare = await visit(node, f"/t/{code}#entry={key}", size=PHONE, player=cy)
    await button(spare, "Continue here").click()
    await expect(button(spare, "Undo")).to_be_visible()
    phone = await visit(node, f"/t/{code}#entry={key}", size=PHONE, player=ana)
    await sees(phone, "That link has been used")
    await sees(phone, "Your entry was moved to another device.")
    await expect(phone.get_by_label("Your name")).to_have_count(0)
    await assert_accessible(phone)
    await phone.goto(f"/r/{race}")
    await sees(phone, "Your entry was moved to another device.")
    await button(phone, "Take it back").click()
    await expect(button(phone, "Undo")).to_be_visible()
    await sees(spare, "The entry that was on this device has moved to another.")
    await spare.goto(f"/t/{code}")
    await sees(spare, "The entry that was on this device has moved to another.")
    await expect(button(spare, "Enter from the next round")).to_be_visible()
    await bo.ok("remove_entrant", tournament=code, player=ana.id)
    await sees(phone, "The organiser removed you")
