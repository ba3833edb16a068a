"""The terminal tells a player where they stand in a tournament."""

from tests.support.tournaments import finish_with, next_race, organise


async def test_a_bye_a_moved_entry_and_a_removal_are_explained(terminal, node, connect, bo, cy):
    code = (await organise(bo, [bo, cy], start=False, idle_limit=600))["tournament"]
    async with terminal() as ana:
        await ana.sees("Solo")
        await ana.app.go_to(code, watching=False)
        await ana.sees("3 entered")
        me = ana.app.client.player.id
        await bo.ok("start_tournament", tournament=code)
        await ana.sees("You have a bye in round 1.")
        key = (await bo.ok("entry_key", tournament=code, player=me))["key"]
        await (await connect(node)).ok("claim_entry", tournament=code, key=key)
        await ana.sees("Your entry was moved to another device.")
        await ana.press("j")
        await ana.sees("You have a bye in round 1.")
        await bo.ok("remove_entrant", tournament=code, player=me)
        await ana.sees("The organiser removed you")


async def test_a_ruling_replaces_the_verdict(terminal, bo):
    code = (await organise(bo, [bo], start=False, rounds=1))["tournament"]
    async with terminal() as ana:
        await ana.sees("Solo")
        await ana.app.go_to(code, watching=False)
        await ana.sees("2 entered")
        await bo.ok("start_tournament", tournament=code)
        await finish_with(bo, await next_race(bo), 0)
        await ana.sees("Cash in")
        await ana.race.play("d")
        await ana.race.play("finish")
        await ana.sees("You win!")
        points = {bo.id: 1, ana.app.client.player.id: 0}
        await bo.ok("set_result", tournament=code, round=1, table=1, points=points, note="Help")
        await ana.sees("Bo wins, by ruling.", "“Help” Ratings follow")
