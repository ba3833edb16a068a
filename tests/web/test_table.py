"""How the table answers a hand."""

import asyncio
import re

from playwright.async_api import expect

from samedeal_server.races.store import races
from tests.support.wire import race_between
from tests.web.browsing import PHONE, PHONE_ON_ITS_SIDE, assert_accessible, button
from tests.web.playing import (
    FOUR_SUITS,
    IN_ORDER,
    SPADES,
    Line,
    all_but_win,
    card,
    deck_with,
    drag,
    moves_of,
    pile,
    prompt,
    sit,
    spot,
    stock,
)

RUN = [rank + "SH"[index % 2] for index, rank in enumerate("KQJT98765432A")]
LONG_COLUMN = deck_with(dict(enumerate(RUN, start=27)))


async def test_moves_show_before_the_answer_and_taps_meanwhile_are_kept(node, ana, visit):
    race = await race_between(ana, deck=SPADES)
    page = await sit(visit, node, ana, race, reduced_motion="no-preference")
    await page.clock.install(time=0)
    line = await Line.tapped(page)
    await card(page, "3S").wait_for()
    spots = [await spot(pile(page, name)) for name in ("t1", "t2", "stock", "t1")]
    # Or on a slow machine the page would take the held line for a stalled one.
    await page.clock.pause_at(3600)

    line.hold()
    for x, y in spots:
        await page.mouse.click(x, y)
    await expect(page.locator(".stat").first).to_have_text("Score 2")
    await expect(stock(page)).to_have_accessible_name("Stock, 44 cards")
    line.release()

    await ana.wait("board", seq=4)
    assert await moves_of(ana, race) == ["x1", "x2", "d", "x1"]


async def test_a_double_tap_spares_the_card_beneath_and_drift_is_a_tap(node, ana, visit):
    race = await race_between(ana, deck=SPADES)
    await ana.play(race, "d")
    page = await sit(visit, node, ana, race)
    x, y = await spot(card(page, "5S"))
    mouse = await page.context.new_cdp_session(page)
    # The events carry their own times, so a slow machine cannot pull the two taps apart.
    for step, kind in enumerate(["mousePressed", "mouseMoved", "mouseReleased"] * 2):
        event = {"type": kind, "x": x + 3 * (step % 3), "y": y, "button": "left", "clickCount": 1}
        await mouse.send("Input.dispatchMouseEvent", {**event, "timestamp": 2e9 + step * 0.04})
    await stock(page).click()

    await ana.wait("board", seq=3)
    assert await moves_of(ana, race) == ["d", "x1", "d"]


async def test_a_drag_keeps_its_grip_through_a_second_finger_and_a_bad_drop_says_why(
    node, ana, visit
):
    race = await race_between(ana, mode="vegas-1", deck=LONG_COLUMN)
    await ana.play(race, *["d", "w>t7"] * 2)
    page = await sit(visit, node, ana, race, size=PHONE, has_touch=True)
    before = [await spot(card(page, code)) for code in ("QH", "JS")]
    (x, y), (stock_x, stock_y) = before[0], await spot(stock(page))
    screen = await page.context.new_cdp_session(page)

    async def touch(kind, *points):
        fingers = [{"id": id, "x": x, "y": y} for id, x, y in points]
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    await touch("touchStart", (0, x, y))
    await touch("touchMove", (0, x - 40, y + 30))
    await touch("touchStart", (0, x - 40, y + 30), (1, stock_x, stock_y))
    await touch("touchEnd", (1, stock_x, stock_y))
    await touch("touchMove", (0, x - 102, y + 60))
    await page.evaluate("new Promise(requestAnimationFrame)")
    held = [await spot(card(page, code)) for code in ("QH", "JS")]
    assert held == [(x - 102, y + 60) for x, y in before]

    await touch("touchEnd")
    await expect(prompt(page)).to_contain_text("The Queen of hearts does not go on the")
    assert [await spot(card(page, code)) for code in ("QH", "JS")] == before
    assert len(await moves_of(ana, race)) == 4


async def test_with_autoplay_off_only_a_drag_moves_a_card(node, ana, visit):
    race = await race_between(ana, deck=SPADES)
    page = await sit(visit, node, ana, race, preferences={"autoplay": False})
    await card(page, "2S").click()
    await drag(page, card(page, "3S"), pile(page, "x"))
    await ana.wait("board", seq=1)
    assert await moves_of(ana, race) == ["x2"]


async def test_a_column_of_nineteen_reads_on_a_phone_either_way_up(node, ana, bo, visit):
    race = await race_between(ana, bo, mode="vegas-1", deck=LONG_COLUMN, idle_limit=600)
    await ana.play(race, *["d", "w>t7"] * 12)
    for size in (PHONE, PHONE_ON_ITS_SIDE):
        page = await sit(visit, node, ana, race, size=size)
        boxes = [await card(page, code).bounding_box() for code in RUN]
        ranks = [await card(page, code).locator(".rank").bounding_box() for code in RUN]
        assert boxes[0]["width"] >= 48
        assert boxes[-1]["y"] + boxes[-1]["height"] <= size[1]
        for rank, cover in zip(ranks, boxes[1:], strict=False):
            assert rank["height"] >= 16
            assert rank["y"] + rank["height"] <= cover["y"] + 1
    await assert_accessible(page)


async def test_a_crowd_of_rivals_never_moves_the_cards(node, ana, connect, visit):
    settings = {"deck": SPADES, "seats": 200, "countdown": 0, "idle_limit": 600}
    race = (await ana.ok("create", mode="aces-up", **settings))["race"]

    async def seat(number):
        rival = await connect(node, name=f"Rival {number}")
        await rival.send("join", race=race)
        await rival.ok("unwatch", race=race)
        return rival

    rivals = await asyncio.gather(*map(seat, range(199)))
    await ana.ok("start", race=race)
    page = await sit(visit, node, ana, race, size=PHONE)
    before = await card(page, "KS").bounding_box()

    for number, seq, move in [(150, 1, "x1"), (150, 2, "x2"), (150, 3, "finish"), (7, 1, "x1")]:
        await rivals[number].ok("move", race=race, seq=seq, move=move)
    await expect(page.locator(".leading")).to_contain_text("Rival 150")
    await expect(page.get_by_role("button", name="All standings")).to_contain_text("3rd of 200")
    assert await card(page, "KS").bounding_box() == before
    await assert_accessible(page)

    await page.set_viewport_size({"width": 640, "height": 360})
    scores, board = [await page.locator(part).bounding_box() for part in (".leading", ".board")]
    assert scores["x"] + scores["width"] <= board["x"]


async def test_auto_finish_is_offered_only_when_it_will_complete(node, ana, visit):
    race = await race_between(ana, mode="vegas-1", deck=IN_ORDER)
    last = await all_but_win(ana, race)
    await ana.play(race, "undo")
    page = await sit(visit, node, ana, race)
    await expect(stock(page)).to_have_accessible_name("Stock, spent, pass 1 of 1")
    await expect(button(page, "Auto-finish")).to_be_hidden()

    await page.keyboard.press(last[1])
    await button(page, "Auto-finish").click()
    await expect(page.get_by_role("heading", name="You cleared the table")).to_be_visible()
    await expect(page.get_by_text("Total $208")).to_be_visible()


async def test_help_is_announced_before_it_costs_the_leaderboards(node, ana, visit):
    race = await race_between(ana, mode="vegas-3")
    page = await sit(visit, node, ana, race)
    await stock(page).click()
    await button(page, "Undo").click()
    await expect(page.get_by_role("dialog")).to_contain_text("off the leaderboards")
    await button(page, "Cancel").click()
    await expect(stock(page)).to_have_accessible_name("Stock, 21 cards, pass 1 of 3")

    await button(page, "Hint").click()
    await expect(page.get_by_role("dialog")).to_contain_text("$52 stake stays on Bankroll")
    await button(page, "Show the hint").click()
    await expect(prompt(page)).to_contain_text(re.compile("Hint: |no way to a higher score"))
    await button(page, "Undo").click()
    await expect(stock(page)).to_have_accessible_name("Stock, 24 cards, pass 1 of 3")


async def test_a_restart_deals_the_same_cards_and_costs_the_stake_again(node, visit):
    page = await visit(node, preferences={"game": "vegas", "deal": "any"})
    await button(page, "Play solo").click()
    total, tops = page.locator(".stat", has_text="Total"), page.locator(".card[role]")
    names = "cards => cards.map(card => card.ariaLabel)"
    await expect(total).to_have_text("Total −$52")
    dealt = await tops.evaluate_all(names)

    await button(page, "Restart").click()
    await expect(total).to_have_text("Total −$104")
    assert await tops.evaluate_all(names) == dealt
    await button(page, "New deal").click()
    await expect(total).to_have_text("Total −$156")
    assert await tops.evaluate_all(names) != dealt


async def test_only_a_newcomers_first_solo_game_is_playable(node, ana, visit, monkeypatch):
    monkeypatch.setattr("samedeal_server.deals.commands.PATIENCE", float("inf"))
    for deal in "playable", "winnable":
        # A browser of its own each time, so it is the server that remembers.
        page = await visit(node, player=ana)
        await button(page, "Play solo").click()
        await page.wait_for_url("**/r/*")
        race = page.url.rpartition("/")[2]
        assert (await races.load(node.node.app.store, race)).race.settings.deal == deal
        await ana.ok("join", race=race)
        await ana.play(race, "d", "finish")
        await ana.over(race)
        if deal == "playable":
            await expect(
                page.get_by_text("Not on the Best leaderboard: playable deals are easier.")
            ).to_be_visible()


async def test_a_stuck_racer_is_told_to_cash_in_and_warned_of_the_idle_limit(node, ana, bo, visit):
    race = await race_between(ana, bo, deck=FOUR_SUITS, idle_limit=3600)
    await ana.play(race, *["d"] * 12)
    page = await visit(node, player=ana)
    await page.clock.install()
    await page.goto(f"/r/{race}")
    await expect(prompt(page)).to_have_text("No moves left. Cash in your score.")

    # A heartbeat would put the clock of the page right again.
    line = await Line.tapped(page)
    await stock(page).wait_for()
    line.hold()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000") + 3585)
    await expect(prompt(page)).to_contain_text("Nobody is moving")
    line.release()
    await page.clock.resume()
    await button(page, "Cash in").click()
    await expect(page.get_by_text("You stopped at 0")).to_be_visible()
