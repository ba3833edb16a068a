"""`samedeal me`, and namesakes in the terminal."""

import asyncio
import json

from typer.testing import CliRunner

from samedeal_cli.identity import recall, token_file
from samedeal_cli.main import app
from tests.support.tournaments import organise


async def me(*words, status=0, stdin=None):
    ran = await asyncio.to_thread(CliRunner().invoke, app, ["me", *words], input=stdin)
    assert ran.exit_code == status, ran.output
    return ran.output


async def test_an_identity_is_taken_on_guarded_downloaded_and_erased(node, ana, monkeypatch):
    monkeypatch.setenv("SAMEDEAL_SERVER", node.url)
    assert "not played" in await me("download", status=1)
    assert "not a private link" in await me("use", node.url, status=2)
    assert "You are Ana" in await me("use", link := f"{node.url}/#token={ana.token}")
    assert link in await me("link")
    await me("sign-out-others")
    assert await ana.closed() == 1008
    assert "does not know" in await me("use", link, status=1)
    await me("erase", stdin="n\n", status=1)
    assert json.loads(await me("download"))["profile"]["player"]["id"] == ana.id
    assert "Ana is erased" in await me("erase", stdin="y\n")
    assert recall(token_file(node.url)) is None


async def test_lookalikes_are_told_apart_in_standings_and_races(terminal, node, connect):
    twins = [await connect(node, name=f"{first}nastasia the Great") for first in "A\u0410"]
    code = (await organise(twins[0], twins, start=False))["tournament"]
    race = (await twins[0].ok("create", mode="aces-up", deal="any", seats=3))["race"]
    await twins[1].ok("join", race=race)
    async with terminal() as seat:
        await seat.sees("Solo")
        for place, words in (code, "3 entered"), (race, "seats are taken"):
            await seat.app.go_to(place, watching=False)
            await seat.sees(words)
            for twin in twins:
                await seat.sees(f"#{twin.id[-6:]}")
