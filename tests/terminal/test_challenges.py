"""Challenges, ghosts and the daily deal in the terminal client."""

import asyncio
import math

import pytest

from samedeal_cli import bot
from samedeal_cli.times import local_time
from samedeal_cli.tui import ghosts
from samedeal_cli.tui.challenge_words import ordinal
from samedeal_protocol.events.challenges import Ghost
from samedeal_protocol.events.players import Player
from tests.support.challenges import crowd
from tests.support.clock import skip_ahead
from tests.support.sdk import running, soon
from tests.support.wire import eventually
from tests.terminal.test_client import ACES, MARKUP
from tests.terminal.test_lines import cut, line  # noqa: F401
from tests.terminal.test_reasons import prose

RULES = {"deal": "any", "countdown": 0, "time_limit": 3600, "idle_limit": 3600}


async def play(client, race, *moves):
    await soon(client.until(lambda: race.board))
    for move in (*moves, "finish"):
        await race.play(move)
    await soon(race.result())
    return race


async def on_aces(client):
    """A challenge on a known deal, which nobody has played."""
    lobby = await client.create("aces-up", deck=ACES, **{**RULES, "deal": None})
    return lobby, await client.lobby_to_challenge(lobby.code)


async def says(seat, *words):
    await eventually(lambda: all(word in prose(seat) for word in words))


async def test_a_link_is_opened_played_beside_a_ghost_and_answered(terminal, node, sdk):
    bo = await sdk(node, name=MARKUP)
    _, his = await on_aces(bo)
    race = await his.play()
    await soon(bo.until(lambda: race.board))
    await skip_ahead(node, 1800)
    await play(bo, race, "x2", "x3")
    await bo.watch_challenge(his.code)
    async with terminal(link=f"{node.url}/c/{his.code}") as ana:
        await ana.sees(f"from {MARKUP}. Score to beat: 2.", "one attempt, of 1:00:00")
        await ana.sees(local_time(his.info.closes_at), f"/c/{his.code}")
        await ana.press("enter")
        await ana.client.ping()
        assert not ana.client.races
        await ana.press("p", "p")
        await ana.sees("K♥", "recorded · challenger")
        assert "Hint" not in ana.text
        assert "╍" not in ana.text
        ana.client._link.clock_offset += 3_000_000
        await ana.sees("╍")
        await ana.press("2", "c", "enter")
        await ana.sees("You scored 1.", "Challenge back", f"/c/{his.code}")
        await says(ana, f"{MARKUP} beat you, 2 to 1. You are 2nd of 2 so far.")
        assert not any(offer in ana.text for offer in ("Rematch", "Same deal", "New deal"))
        await ana.press("r", "r")
        await ana.sees(f"Your challenge to {MARKUP}.", f"Tally: you 0, {MARKUP} 1.")
        await ana.press("escape")
        await ana.sees("Quick match")
        await eventually(lambda: not ana.client.challenges)
    await his.unwatch()
    async with terminal(client=bo) as rival:
        await rival.click("Ana challenges you back")
        await rival.sees("A challenge from Ana. Nobody has set a score yet.")


async def test_an_attempt_outlasts_a_quit_and_a_lost_line_and_home_has_the_news(
    terminal,
    node,
    sdk,
    line,  # noqa: F811
):
    async with terminal(**RULES) as ana:
        await ana.click("Challenge a friend")
        await ana.sees("Your challenge.")
        code, token = ana.app.page.challenge.code, ana.client.token
        await ana.press("p")
        await ana.sees("Cash in")
        await ana.press("escape")
        await ana.click("Leave it running")
        await ana.sees("its clock is running", "Resume")
    await ana.client._close()
    async with terminal(client=await sdk(line, token=token)) as ana:
        await ana.sees(f"Challenge {code}", "Cash in")
        await cut(line, ana)
        await ana.sees("The clock runs on: ")
        await ana.press("d")
        line.down = False
        await ana.moved(1)
        await ana.press("c", "enter")
        await ana.sees("Nobody else has a score yet.")
        assert "1st" not in ana.text
        await ana.press("escape")
        await eventually(lambda: not ana.client.challenges)
        bo = await sdk(node, name="Bo")
        await play(bo, await (await bo.watch_challenge(code)).play())
        await ana.click("Challenges")
        await ana.sees(f"{code} · Bo played your challenge")
        await ana.press("escape")
        await ana.click("News")
        await ana.sees("You beat Bo", "You are 1st of 2")
        await ana.press("x", "enter")
        await ana.sees("It closed", "Practise")


async def test_a_late_lobby_link_and_anothers_attempt_lead_to_the_challenge(terminal, node, sdk):
    bo = await sdk(node, name="Bo")
    lobby, his = await on_aces(bo)
    race = await his.play()
    async with terminal(link=lobby.code) as ana:
        await ana.sees("A challenge from Bo.", "1 playing now")
        await ana.press("escape")
        await ana.sees("Quick match")
        await ana.app.go_to(race.code, watching=True)
        await ana.sees("A challenge from Bo.")
        await play(bo, race, "x2")
        await his.close()
        await ana.sees("too late for an attempt")
        await ana.press("p")
        await ana.sees("Practice", "K♥", "recorded · challenger")


async def test_one_key_makes_a_challenge_of_a_lobby_or_a_result(terminal, node, sdk):
    client = await sdk(node, name="Ana")
    lobby = await client.create("aces-up", **RULES)
    async with terminal(client=client, link=lobby.code) as ana:
        await ana.sees("Press i to make it a challenge")
        await ana.press("i", "i")
        await ana.sees("Your challenge. Nobody has set a score yet.")
        (race,) = await running(client, deck=ACES)
        await ana.app.show(await play(client, race, "x2"))
        await ana.sees("The game is over.")
        await ana.press("i")
        await ana.sees("Your challenge.", "counts on no leaderboard", "Send the link")
    assert len((await client.list_challenges()).challenges) == 2


async def test_large_standings_are_paged_and_searched(terminal, node, sdk):
    his = await (await sdk(node)).create_challenge("aces-up", **RULES)
    await crowd(node.node.app.store, his.code, 60)
    async with terminal(link=his.code, watching=True) as ana:
        await ana.sees("Score to beat: 48, by Player 0.", "Player 7 ", "of 60")
        await ana.press("end")
        await ana.sees("60.  Player 59")
        await ana.press("slash", "3", "7", "enter")
        await ana.sees("38.  Player 37", "1–1 of 1")
        await ana.press("p")
        await ana.sees("recorded · best")
        assert ana.text.count("recorded") == 4


async def test_the_daily_result_has_a_real_rank_a_streak_and_a_line_to_share(terminal, node, sdk):
    bo = await sdk(node, name="Bo")
    today = await bo.watch_daily("aces-up")
    await crowd(node.node.app.store, today.code, 2)
    async with terminal(link=f"{node.url}/daily") as ana:
        await ana.sees("one attempt, of 10:00. The clock runs on if you leave.")
        await ana.press("p")
        await ana.sees("Cash in")
        await ana.press("d", "c", "enter")
        await says(ana, "You are 3rd of 3", "Your streak is 1 day. The hard bot scored")
        await ana.press("c")
        day = today.info.day
        assert ana.app.clipboard.splitlines() == [
            f"Same Deal {day} · Aces Up",
            "□□□□□□□□□□ 0 · 3rd of 3",
            ana.app.link_to("daily", f"aces-up/{day}"),
        ]
        await ana.press("t")
        await ana.sees("One deal for everyone.", "Result")
        await ana.press("v")
        await ana.sees("You scored 0.", "Your streak")
        await ana.press("escape")
        await ana.sees("One deal for everyone.", "Result")
        await ana.press("escape")
        await ana.sees("Today's try is used: you scored 0, 3rd of 3")


async def test_quick_match_offers_a_recorded_run_on_its_terms(terminal, node, sdk):
    async def wait_long():
        await eventually(lambda: node.node.app.store.call("HLEN", "sd:queue"))
        await skip_ahead(node, 4)

    async def count_down(client):
        await eventually(lambda: client.races)
        await skip_ahead(node, 3)

    bo = await sdk(node, name="Bo")
    waiting = asyncio.create_task(bo.quick_match("aces-up", or_run=True))
    await wait_long()
    await count_down(bo)
    await play(bo, await soon(waiting), "d")
    async with terminal() as ana:
        await ana.click("Quick match")
        await wait_long()
        await ana.sees("It is unrated", "your run")
        await ana.click("Race Bo's recorded run")
        await count_down(ana.client)
        await ana.sees("Recorded run", "recorded · challenger", "Cash in")
        await ana.press("d", "c", "enter")
        await says(ana, "with Bo", "a race of recorded runs counts on none")
        assert "/c/" not in ana.text


async def test_an_undo_of_a_new_card_asks_first_and_only_once(terminal):
    async with terminal() as ana:
        await ana.click("Solo")
        await ana.sees("Cash in")
        await ana.press("d", "u")
        await ana.sees("That move showed a new card")
        await ana.press("escape")
        await ana.moved(1)
        await ana.press("u")
        await ana.click("Undo anyway")
        await ana.moved(2)
        await ana.press("d", "u")
        await ana.moved(4)


async def test_a_bot_plays_a_challenge_once(node, sdk, capsys):
    lobby, his = await on_aces(await sdk(node))
    for link in f"{node.url}/c/{his.code}", his.code, lobby.code:
        await soon(bot._play(link, node.url, "Robo", "hard", math.inf))
        assert f"Challenge {his.code}: the only attempt, score" in capsys.readouterr().out


def test_of_many_ghosts_the_best_the_challenger_and_the_nearest_are_shown():
    field = [
        Ghost(player=Player(id=str(n), name="Bo"), points=[], challenger=n == 5) for n in range(6)
    ]
    assert ghosts.chosen(field, [40, 30, 21, 18, 9, 2], 20, 4) == [0, 2, 3, 5]


@pytest.mark.parametrize("words", ["1st", "2nd", "3rd", "11th", "112th", "1,021st"])
def test_ranks_are_ordinals(words):
    assert ordinal(int(words[:-2].replace(",", ""))) == words
