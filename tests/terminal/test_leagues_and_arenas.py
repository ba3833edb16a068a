"""Leagues and arenas in the terminal client."""

from tests.support.challenges import attempt
from tests.support.clock import skip_ahead
from tests.support.tournaments import finish_with, next_race, organise

DAY = 24 * 3600


async def test_an_applicant_is_let_in_plays_a_season_and_finds_the_next(terminal, node, connect):
    bo = await connect(node, name="Bo", protocol=2)
    plan = {"format": "league", "rounds": 2, "round_length": DAY, "drop": 1, "repeat": True}
    made = await organise(bo, [bo], start=False, approval=True, idle_limit=3600, **plan)
    code = made["tournament"]
    async with terminal(link=code) as ana:
        await ana.sees("waiting for the organiser's approval")
        await bo.ok("decide_entry", tournament=code, player=ana.client.player.id, admit=True)
        await bo.ok("start_tournament", tournament=code)
        await ana.sees("Round 1 closes", "2 still to play", "Press p to play round 1")
        await ana.press("p", "p")
        await ana.sees("You have one attempt")
        await ana.press("enter")
        await ana.sees("Cash in", "round 1")
        await ana.race.play("d")
        await ana.race.play("finish")
        await ana.sees("Press t for the league's table")
        await ana.press("t")
        await ana.sees("You have played round 1", "1 still to play")
        await skip_ahead(node, DAY)
        second = await bo.wait("tournament", round=2, open=True)
        await attempt(bo, second["challenge"], 3)
        await skip_ahead(node, DAY)
        await ana.sees("Final standings", "(-)", "▲1", "Press n for the next season")
        await ana.press("n")
        await ana.sees("season 2", "Press p to play round 1")
        await ana.press("e")
        await ana.sees("Earlier champions", ": Bo")


async def test_a_declined_applicant_is_told(terminal, bo):
    code = (await organise(bo, start=False, approval=True))["tournament"]
    async with terminal(link=code) as ana:
        await ana.sees("waiting for the organiser's approval")
        await bo.ok("decide_entry", tournament=code, player=ana.client.player.id, admit=False)
        await ana.sees("The organiser declined your entry.")


async def test_an_arena_pauses_whoever_makes_no_move_and_is_run_again(terminal, node, connect):
    bo = await connect(node, name="Bo", protocol=2)
    async with terminal() as ana:
        await ana.click("Tournaments")
        await ana.click("Organise one")
        await ana.sees("Name the tournament")
        await ana.press("A", "enter")
        await ana.click("Arena")
        await ana.click("2 h")
        await ana.sees("recovery key")
        await ana.press("escape")
        await ana.sees("Lasts 2 h")
        arena = ana.app.page.tournament
        await ana.press("j")
        await ana.sees("1 entered")
        await arena.start()
        await ana.sees(" left", "Your next race opens by itself")
        assert "Round" not in ana.text

        await bo.ok("join_tournament", tournament=arena.code)
        race = await next_race(bo)
        await skip_ahead(node, arena.info.settings.countdown)
        await finish_with(bo, race, 1)
        await ana.sees("Cash in")
        await ana.race.play("finish")
        await ana.sees("Bo wins", "You made no move, so you are paused. Press j")
        await arena.hold()
        await ana.press("j")
        await ana.sees("pairing on hold")
        await ana.press("p", "p")
        await ana.sees("are paused")
        await ana.press("escape")
        await ana.sees("Form")
        await arena.end()
        await ana.click("Run it again")
        await ana.sees("the same settings")
        await ana.press("enter")
        await ana.sees("recovery key")
        await ana.press("escape")
        await ana.sees("A, no. 2", "0 entered")
