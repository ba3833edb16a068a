"""`samedeal report`, and what a result says of fair play."""

import asyncio

from typer.testing import CliRunner

from samedeal_cli.main import app
from samedeal_cli.tui.words import uncounted_in_words
from samedeal_protocol.events.races import Race
from tests.support.challenges import challenge_by
from tests.support.ladder import dealt, play_out
from tests.support.tournaments import organise


async def report(*words, status=0):
    ran = await asyncio.to_thread(CliRunner().invoke, app, ["report", *words])
    assert ran.exit_code == status, ran.output
    return ran.output


async def test_a_game_a_name_and_a_tournament_are_reported(node, ana, bo, moderator, monkeypatch):
    monkeypatch.setenv("SAMEDEAL_SERVER", node.url)
    race = await dealt(node, ana, bo)
    assert "not over" in await report(race, "--player", "Ana", status=1)
    await play_out(race, {bo: 1, ana: 4})
    cup = (await organise(ana, [ana, bo], start=False))["tournament"]

    assert "one of: Ana, Bo" in await report(race, status=2)
    assert "the game of Ana" in await report(race, "--player", " ana", "--reason", "too good")
    assert "the name Ana" in await report(f"{node.url}/r/{race}", "--player", "Ana", "--name")
    assert "the name Bo" in await report(f"<{node.url}/p/{bo.id}>")
    assert "the name Bo" in await report(cup, "--player", "Bo")
    assert "the tournament" in await report(cup)
    assert "that is a challenge" in await report(await challenge_by(ana), status=2)
    cases = (await moderator.ok("cases"))["cases"]
    assert {(c["about"], c["race"], c["tournament"], *c["reasons"]) for c in cases} == {
        (ana.id, race, None, "too good"),
        (ana.id, None, None),
        (bo.id, None, None),
        (None, None, cup),
    }


async def test_a_result_says_which_boards_it_is_not_on(start_node, connect):
    node = await start_node(no_rate_limits=False)
    ana, bo = [await connect(node, protocol=2) for _ in range(2)]
    said = []
    for _ in range(4):
        over = await play_out(await dealt(node, ana, bo, kind="quick"), {bo: 1, ana: 4})
        race = Race.model_validate(over)
        said.append(uncounted_in_words(race, next(p for p in race.players if p.id == ana.id)))
    assert said[0] == "Not on Best: your rival is new here."
    assert said[3].startswith("Not rated: each day, three count against any one rival")
    assert "Not on Wins either." in said[3]
