"""A move that the table showed is stored, or reported as dropped."""

import random
import re

import pytest
from playwright.async_api import expect

from bench.chaos.relay import Relay
from samedeal_protocol.cards import name_of, parse_deck
from samedeal_protocol.games import MODES
from tests.support.clock import skip_ahead
from tests.support.wire import eventually, race_between
from tests.web.browsing import PHONE
from tests.web.playing import SPADES, card, moves_of, prompt, sit, stock

LONG = {"idle_limit": 600, "time_limit": 3600}
NOTE_SHOWN_MOVES = """addEventListener("DOMContentLoaded", () => {
  if (location.href === "about:blank") return;
  new MutationObserver((changes) => {
    const lines = changes.flatMap(({ addedNodes }) => [...addedNodes].map((p) => p.textContent));
    localStorage.shown = [localStorage.shown ?? "", ...lines].join("|");
  }).observe(document.getElementById("announcer"), { childList: true });
})"""


@pytest.fixture
async def line(node):
    async with Relay(int(node.url.rsplit(":", 1)[1])) as relay:
        yield relay


async def cut(line, page):
    line.up = False
    line.cut_all()
    await expect(page.get_by_text("No connection")).to_be_visible()


async def discard(page, *cards):
    for code in cards:
        await card(page, code).click()
        await expect(card(page, code)).to_have_count(0)


@pytest.mark.parametrize("slip", ["reload", "home"])
async def test_moves_made_offline_outlive_their_page(ana, visit, line, slip):
    race = await race_between(ana, deck=SPADES)
    page = await sit(visit, line, ana, race)
    await discard(page, "2S")
    await ana.wait("board", seq=1)
    await cut(line, page)
    await discard(page, "3S", "4S")
    if slip == "home":
        await page.get_by_role("link", name="Home").click()
        line.up = True
    else:
        await page.goto("about:blank")
        line.up = True
        await page.goto(f"/r/{race}")
    await ana.wait("board", seq=3)
    assert await moves_of(ana, race) == ["x1", "x2", "x3"]


async def test_a_queued_move_never_lands_on_another_card(ana, visit, line):
    race = await race_between(ana, deck=SPADES)
    page = await sit(visit, line, ana, race)
    await card(page, "2S").wait_for()
    await cut(line, page)
    await discard(page, "2S", "3S")
    await ana.play(race, "d")
    line.up = True
    await expect(page.get_by_text("2 moves of yours did not count, because")).to_be_visible()
    await expect(card(page, "6S")).to_be_visible()
    await discard(page, "5S")
    await ana.wait("board", seq=2)
    assert await moves_of(ana, race) == ["d", "x1"]


async def test_a_rival_who_has_stopped_sees_a_lost_line_on_the_board(
    node, connect, bo, visit, line
):
    ana = await connect(line, name="Ana")
    race = await race_between(ana, bo, deck=SPADES, **LONG)
    page = await sit(visit, line, ana, race, size=PHONE)
    await discard(page, "2S")
    await bo.scored(race, ana, seq=1)
    await bo.play(race, "finish")
    rival = await visit(node, f"/r/{race}", player=bo, size=PHONE)
    board = rival.get_by_role("region", name="Board of Ana")
    await cut(line, page)
    await expect(board).to_contain_text("reconnecting")
    line.up = True
    await expect(board).not_to_contain_text("reconnecting")


async def test_both_sides_see_a_lost_line_and_the_result_says_what_came_too_late(
    node, connect, bo, visit, line
):
    ana = await connect(line, name="Ana")
    race = await race_between(ana, bo, deck=SPADES, **LONG)
    page = await sit(visit, line, ana, race, size=PHONE)
    rival = await sit(visit, node, bo, race, size=PHONE)
    await discard(page, "2S")
    await bo.scored(race, ana, seq=1)
    await cut(line, page)
    await discard(page, "3S", "4S")
    await expect(prompt(page)).to_have_text(re.compile(r"The race waits (30:00|2\d:\d\d) for you"))
    await expect(rival.get_by_role("listitem").filter(has_text="Ana")).to_contain_text(
        "reconnecting"
    )
    await skip_ahead(node, 1800)
    await bo.over(race)
    line.up = True
    verdict = page.locator(".verdict")
    await expect(verdict).to_contain_text("2 moves of yours came too late to count.")
    await page.reload()
    await expect(verdict).to_contain_text("2 moves of yours came too late to count.")


async def test_a_stall_is_noticed_two_seconds_after_a_move(ana, visit, line):
    race = await race_between(ana, deck=SPADES)
    page = await visit(line, "/nowhere", player=ana)
    await page.clock.install()
    await page.goto(f"/r/{race}")
    await card(page, "2S").wait_for()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000") + 60)
    # Unless it is answered, the heartbeat that this sets off would find the stall by itself.
    await ana.play(race, "d")
    await card(page, "5S").wait_for()
    line.stall()
    line.up = False
    await discard(page, "5S")
    await page.clock.run_for(1900)
    await expect(page.get_by_text("No connection")).to_be_hidden()
    await page.clock.run_for(900)
    await expect(page.get_by_text("No connection")).to_be_visible()


async def test_an_untimed_game_shows_its_time_without_the_time_away(node, ana, visit):
    race = await race_between(ana, deck=SPADES)
    await skip_ahead(node, 1300)
    await ana.play(race, "x1", "finish")
    assert (await ana.over(race))["players"][0]["time"] >= 1_300_000
    page = await visit(node, f"/r/{race}", player=ana)
    await expect(page.get_by_text("You scored 1 in 0:30")).to_be_visible()


@pytest.mark.parametrize("seed", [1])
async def test_every_move_shown_on_a_bad_line_is_recorded_or_reported(
    node, ana, bo, visit, line, seed
):
    chance = random.Random(seed)
    race = await race_between(ana, bo, seed=f"line {seed}", **LONG)
    page = await visit(line, "/nowhere", player=ana)
    await page.add_init_script(NOTE_SHOWN_MOVES)
    await page.goto(f"/r/{race}")
    elsewhere = []

    async def play(moves):
        for _ in range(moves):
            await page.keyboard.type("".join(chance.sample("1234", 4)))
            if chance.random() < 0.5:
                await page.keyboard.press("d")

    async def outbox_is_empty():
        return await page.evaluate("localStorage['samedeal.outbox']") in (None, "{}")

    async def caught_up():
        """Every move so far has been answered or dropped."""
        await stock(page).wait_for()
        await eventually(outbox_is_empty)
        await expect(page.get_by_text("No connection")).to_be_hidden()

    faults = ["cut", "stall", "reload", "cut and reload", "other device"]
    for fault in chance.sample(faults, len(faults)):
        await caught_up()
        await play(1)
        if fault == "stall":
            line.stall()
        elif fault != "reload":
            await cut(line, page)
        await play(2)
        if fault == "other device":
            await ana.ok("join", race=race)
            board = await ana.board(race)
            if (await ana.ask("move", race=race, seq=board["seq"] + 1, move="d"))[
                "type"
            ] == "board":
                elsewhere.append(board["seq"] + 1)
        if "reload" in fault:
            await page.goto("about:blank")
        line.up = True
        if "reload" in fault:
            await page.goto(f"/r/{race}")
    await caught_up()
    await cut(line, page)
    await play(2)
    await skip_ahead(node, 3600)
    await bo.over(race)
    line.up = True
    await page.locator(".verdict").wait_for()
    await eventually(outbox_is_empty)

    record = await bo.ok("record", race=race)
    position, recorded = MODES["aces-up"].deal(parse_deck(record["deck"])), []
    for move in record["players"][0]["moves"]:
        if move[0] == "x":
            recorded.append(f"Discard the {name_of(position.columns[int(move[1]) - 1][-1])}.")
        position = position.play(move)
    shown = (await page.evaluate("localStorage.shown")).split("|")
    moves = [line for line in shown if re.match("Discard|Deal|.* to column", line)]
    said = re.findall(r"(\d+) moves? of yours", await page.locator(".verdict").inner_text())
    unexplained = len(moves) - sum(map(int, said)) - len(record["players"][0]["moves"])
    # The other device's deal may be the very move that the page had queued.
    assert unexplained in (0, -len(elsewhere)), f"{moves} {said} {record}"
    assert set(recorded) <= set(moves)
    assert len(recorded) >= 3
