"""The terminal client against a real node, in 80 by 24."""

import asyncio
import math
from contextlib import AsyncExitStack

import samedeal
from samedeal_protocol.cards import CARDS
from tests.sdk.relay import Relay
from tests.support.sdk import running, soon
from tests.support.wire import eventually

MARKUP = "[b]Bo[/] [@click=quit]$x"


def deck(places):
    """A deck with these cards at these places, and the others in order."""
    rest = (card for card in CARDS if card not in places.values())
    return " ".join(places.get(place) or next(rest) for place in range(52))


ACES = deck({0: "AS", 1: "2S", 2: "3S", 3: "KH"})
# The first face-up cards of columns 1 to 7, and the top of the first draw.
VEGAS = deck({0: "AH", 7: "9S", 13: "8H", 18: "9C", 22: "KD", 25: "QS", 27: "5C", 30: "4D"})


async def test_aces_up_by_keyboard_with_a_refusal_in_a_players_words(terminal):
    async with terminal(deck=ACES) as ana:
        await ana.sees("Solo")
        await ana.press("enter")
        await ana.sees("K♥")
        await ana.press("4")
        await ana.sees("No higher heart is showing.")
        await ana.press("2", "2", "3")
        assert (await ana.moved(2)).columns == (("AS",), ("3S",), (), ("KH",))
        await ana.press("u", "space")
        assert (await ana.moved(4)).stock == 44
        await ana.press("c")
        await ana.sees("Stop at your present score?")
        await ana.click("Cash in")
        await ana.sees("The game is over.", "Same deal")
        assert (await ana.race.record()).players[0].moves == ["x2", "t3>t2", "undo", "d", "finish"]
        await ana.press("s")
        await ana.sees("K♥", "0 moves")


async def test_vegas_by_keyboard_and_cursor(terminal):
    async with terminal("vegas-3", deck=VEGAS) as ana:
        await ana.click("Solo")
        await ana.sees("A♥", "Running total", "-$52")
        await ana.press("3")
        await ana.sees("▾ 2", "▾ 4")
        await ana.press("4", "space", "w", "w", "1", "f")
        board = await ana.moved(4)
        assert (board.columns[3].up, board.columns[6].up) == (("9C", "8H"), ("5C", "4D"))
        await ana.press("5", "right", "enter")
        assert (await ana.moved(5)).columns[0].up == ("KD",)
        await ana.sees("-$47")


async def test_vegas_by_mouse(terminal):
    async with terminal("vegas-3", deck=VEGAS) as ana:
        await ana.click("Solo")
        await ana.click("A♥")
        assert (await ana.moved(1)).foundations["H"] == 1
        await ana.click("8♥")
        await ana.click("▾ 4")
        assert (await ana.moved(2)).columns[3].up == ("9C", "8H")
        await ana.drag("Q♠", onto="K♦")
        assert (await ana.moved(3)).columns[4].up == ("KD", "QS")
        await ana.drag("5♣", onto="9♠")
        await ana.sees("does not go on the 9 of spades")
        await ana.click("░ 24 ░")
        await ana.sees("4♦")
        await ana.click("Undo")
        assert (await ana.moved(5)).stock == 24


async def test_a_column_of_nineteen_cards_fits(terminal):
    run = [rank + "SH"[index % 2] for index, rank in enumerate("KQJT98765432A")]
    cards = deck({27: run[0], **dict(enumerate(run[1:], 28))})
    async with terminal("vegas-1", deck=cards) as ana:
        await ana.click("Solo")
        await ana.sees("K♠")
        for _ in run[1:]:
            await ana.race.play("d"), await ana.race.play("w>t7")
        await ana.sees("24 moves")
        x, y = await ana.find("K♠")
        column = [line[x : x + 6].strip() for line in ana.lines[y - 1 : y + 13]]
        faces = [card.replace("T", "10").translate(str.maketrans("SH", "♠♥")) for card in run]
        assert column == ["░ 6 ░░", *faces]


async def test_a_race_from_a_pasted_link_to_its_rematch(terminal, node, sdk):
    bo = await sdk(node, name=MARKUP)
    his = await bo.create("aces-up", deck=ACES, countdown=1, deal="any")
    async with terminal(link=f" {node.url}/r/{his.code.lower()}?from=chat ") as ana:
        await ana.sees("2 of 2 seats", MARKUP[:12], f"/r/{his.code}")
        await his.ready()
        await ana.press("r")
        await ana.sees("K♥", "left")
        await his.play("x2")
        await eventually(lambda: any(MARKUP[:12] in s and s.rstrip()[-1] == "1" for s in ana.lines))
        await ana.press("2", "3", "c", "enter")
        await ana.sees("The others play on")
        await his.play("finish")
        await ana.sees("You win!", MARKUP[:12])
        await (await his.rematch()).leave()
        await ana.sees("withdrew the offer")
        second = await his.rematch()
        await ana.sees("A rematch is on offer")
        await ana.press("r")
        await ana.sees(f"Race {second.code}", "0 moves")


async def test_a_loopback_link_is_called_out_and_the_countdown_shows_the_commitment(
    terminal, monkeypatch
):
    # As a node that listens on every address answers, though it is visited on loopback.
    monkeypatch.setattr("samedeal_server.players.api.requests.is_loopback", lambda host: False)
    async with terminal(countdown=30) as ana:
        assert not ana.client.welcome.local_only
        await ana.app.show(await ana.app.create("aces-up", 2))
        await ana.sees("Only this machine can open it")
        await ana.race.start()
        await ana.sees("Starting in")
        commitment = ana.race.info.commitment
        await ana.sees("Its commitment: ", f" {commitment[:32]} ", f" {commitment[32:]} ")


async def test_a_host_seats_a_bot_and_is_asked_before_leaving(terminal):
    async with terminal() as ana:
        await ana.click("Race friends")
        await ana.click("Up to 4")
        await ana.click("Add a bot")
        await ana.click("Hard")
        await ana.sees("Queenie (bot)")
        await ana.press("s")
        await ana.sees("Cash in")
        race = ana.race
        await ana.press("escape")
        await ana.sees("Leave, and stop")
        await ana.press("escape")
        assert race.playing
        await ana.press("escape", "enter")
        await ana.sees("Quick match")
        await eventually(lambda: not race.playing)


async def test_only_a_newcomers_first_solo_game_is_playable(terminal, node, sdk, monkeypatch):
    monkeypatch.setattr("samedeal_server.deals.commands.PATIENCE", float("inf"))
    token = (await sdk(node)).token
    for deal in "playable", "winnable":
        client = await sdk(node, token=token)
        async with terminal(client=client, deal=None) as ana:
            await ana.click("Solo")
            await ana.sees("0 moves")
            (race,) = client.races.values()
            assert race.info.settings.deal == deal
            await race.play("d")
            await race.play("finish")
            await ana.sees("The game is over.")
            assert ("playable deals are easier" in ana.text) == (deal == "playable")


async def test_a_solo_game_is_resumed_on_the_next_visit(terminal, node, sdk):
    first = await sdk(node)
    (race,) = await running(first, deck=ACES)
    await race.play("x2")
    async with terminal(client=await sdk(node, token=first.token)) as ana:
        await ana.click("Resume")
        await ana.sees("K♥", "1 move")


async def test_a_spectator_sees_fogged_boards_and_pages_through_them(terminal, node, sdk):
    players = [await sdk(node, name=name) for name in ("Bo", "Cy", "Di")]
    races = await running(*players, deck=ACES)
    await races[2].play("d")
    async with terminal(link=races[0].code) as ana:
        await ana.sees("so you are watching", "K♥")
        assert " ?  " not in ana.text
        await ana.press("right")
        await ana.sees(" ?   ?   ?   ? ", "% ", "heading for ")
        for race in races:
            await race.play("finish")
        await ana.sees("Di wins.")


async def test_an_unknown_code_and_a_bad_name_are_explained(terminal):
    async with terminal(link="[b]ZZZ") as ana:
        await ana.sees("No race, tournament or challenge has that code.")
        await ana.click("Your name")
        await ana.sees("esc goes back")
        ana.app.screen.query_one("Input").value = "x" * 33
        await ana.press("enter")
        await ana.sees("at most 32 characters")


async def test_a_link_to_another_server_is_handed_back(terminal):
    async with terminal(link="http://localhost:1/r/K7M2QX") as ana:
        await eventually(lambda: ana.app.return_value)
    assert ana.app.return_value == ("http://localhost:1/r/K7M2QX", False)


async def test_a_cut_connection_is_shown_and_a_move_made_meanwhile_arrives(terminal, node, sdk):
    async with AsyncExitStack() as stack:
        relay = await Relay(node.url).open(stack)
        async with terminal(client=await sdk(relay), deck=ACES) as ana:
            await ana.click("Solo")
            await ana.sees("K♥")
            relay.down = True
            relay.cut()
            await ana.sees("Reconnecting")
            await ana.press("2")
            relay.down = False
            await ana.sees("1 move", "Space deals")


async def test_a_quick_match_can_be_called_off_and_then_found(terminal, node, sdk):
    async with terminal() as ana:
        heard = []
        ana.client.listeners.append(lambda event: heard.append(event.type))
        await ana.click("Quick match")
        await ana.click("Stop looking")
        await eventually(lambda: "unqueued" in heard)
        await ana.click("Quick match")
        await ana.sees("Looking for an opponent")
        his = await soon((await sdk(node, name="Bo")).quick_match("aces-up"))
        await ana.sees(f"Quick match {his.code}", "Bo")


async def test_an_entrant_is_called_to_each_round_and_ends_at_the_standings(terminal, node, sdk):
    organiser, bo = await sdk(node), await sdk(node, name=MARKUP)
    settings = {"rounds": 2, "pause": 0, "countdown": 0, "deal": "any"}
    cup = await organiser.create_tournament("[red]Cup", "series", "aces-up", **settings)
    his = await bo.join_tournament(cup.code)

    async def play():
        async for race in his.races():
            await samedeal.play_out(race, speed=math.inf)

    playing = asyncio.create_task(play())
    async with terminal(link=cup.code) as ana:
        await ana.sees("[red]Cup", "2 entered", MARKUP, "Withdraw", "Only this machine")
        await cup.start()
        for number in 1, 2:
            await soon(organiser.until(lambda n=number: cup.info.round == n and cup.info.races))
            await ana.sees(f"Tournament race {cup.info.races[0]}", "Cash in")
            await ana.press("space", "c", "enter")
        await soon(cup.result())
        await ana.sees("wins.")
        await ana.press("escape")
        await ana.sees("Final standings", f"1.  {MARKUP}")
    await soon(playing)


async def test_an_organiser_runs_a_tournament_of_bots_and_watches_a_table(terminal):
    async with terminal() as ana:
        await ana.click("Tournaments")
        await ana.click("Organise one")
        await ana.sees("Name the tournament")
        await ana.press("C", "u", "p", "enter")
        await ana.click("Swiss")
        await ana.sees("recovery key")
        await ana.press("escape")
        for count in 1, 2:
            await ana.click("Add a bot")
            await ana.click("Easy")
            await ana.sees(f"{count} entered")
        await ana.press("s")
        await ana.sees("Round 1 of", "playing")
        await ana.press("enter")
        await ana.sees("moves", "left")


async def test_hints_lead_to_a_win(terminal):
    by_suit = [rank + suit for suit in "SHDC" for rank in "AKQJT98765432"]
    async with terminal(deck=" ".join(by_suit)) as ana:
        await ana.click("Solo")
        await ana.click("Hint")
        await ana.sees("Hint: ", "(this can be won).", "assisted")
        while ana.race.playing:
            await ana.race.play((await ana.race.hint()).move)
        await ana.sees("Solved!")


async def test_the_daily_deal_warns_before_a_hint_and_keeps_its_seed(terminal):
    async with terminal() as ana:
        await ana.click("Daily deal")
        await ana.sees("The clock runs on if you leave.")
        await ana.press("p")
        await ana.sees("Cash in", "left")
        await ana.press("h")
        await ana.sees("takes you off today's board")
        await ana.press("escape", "space", "c", "enter")
        await ana.sees("The seed stays secret")
        assert not ana.race.me.assisted


async def test_the_result_names_a_mistake_which_can_be_tried_again(terminal):
    async with terminal() as ana:
        await ana.click("Solo")
        await ana.sees("Cash in")
        await ana.press("space")
        before = await ana.moved(1)
        await ana.press("c", "enter")
        await ana.sees("clear mistake", "Move 2:", "not cash in", "Mistakes")
        await ana.press("m")
        await ana.sees("It counts for nothing.")
        await ana.press("enter")
        await eventually(lambda: ana.race.info.given == 1 and ana.race.board)
        assert (ana.race.board.board, ana.race.playing) == (before, True)


async def test_a_player_who_never_moved_is_not_told_that_they_missed_a_win(terminal):
    async with terminal(deal="winnable") as ana:
        await ana.click("Solo")
        await ana.sees("Cash in")
        await ana.press("c", "enter")
        await ana.sees("You made no move, so there is nothing to judge.", "This deal could be won.")
