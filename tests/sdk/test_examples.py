"""The files in examples/ and the code in docs/sdk.md run as they stand."""

import ast
import asyncio
import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import samedeal
from samedeal_cli.decks import Entry
from samedeal_cli.evaluation import play
from tests.support.programs import run_program
from tests.support.sdk import soon

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
MANUAL = (ROOT / "docs" / "sdk.md").read_text()


async def hosted(client, mode="aces-up", **options):
    race = await client.create(mode, deal="any", countdown=0, **options)
    return race, asyncio.create_task(samedeal.play_out(race, speed=100))


async def test_the_short_bot_and_the_spectator(node, sdk):
    ana = await sdk(node, name="Ana")
    race, playing = await hosted(ana)
    script = sys.executable, EXAMPLES / "spectator.py", node.url, race.code
    watching = asyncio.create_task(run_program(*script))
    await soon(ana.until(lambda: race.spectators))
    bot = await run_program(sys.executable, EXAMPLES / "bot.py", node.url, race.code)
    watched, _ = await watching, await playing
    hers, its = (await race.result()).players
    assert (bot.status, bot.errors, its.bot) == (0, "", True)
    assert its.seq == its.score + 13 or its.status == "won"
    winner = min(hers, its, key=lambda player: player.rank).name
    assert watched.output.endswith(
        f"Ana {hers.score}, Discarder {its.score}\nFirst place: {winner}\n"
    )
    assert len((EXAMPLES / "bot.py").read_text().splitlines()) <= 15


async def test_the_tournament_script(node):
    ran = await run_program(sys.executable, EXAMPLES / "tournament.py", node.url)
    assert (ran.status, ran.errors) == (0, "")
    points = re.findall(r"^\d\. \w+: ([\d.]+)$", ran.output, re.MULTILINE)
    assert (len(points), sum(map(float, points))) == (4, 6)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
@pytest.mark.parametrize("mode", ["aces-up", "vegas-3"])
async def test_the_javascript_bot(start_node, sdk, mode):
    node = await start_node(no_rate_limits=False)
    race, playing = await hosted(await sdk(node), mode)
    built_in = subprocess.run(["node", "-e", "WebSocket"], capture_output=True).returncode == 0
    flags = [] if built_in else ["--experimental-websocket"]
    ran = await run_program("node", *flags, EXAMPLES / "bot.mjs", node.url, race.code)
    await playing
    its = (await race.result()).players[1]
    assert (ran.status, ran.output) == (0, f"Rank {its.rank}, score {its.score}\n")
    assert its.seq > 12


@pytest.mark.parametrize("example", re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL), ids=len)
async def test_the_manuals_code(node, sdk, example):
    race, playing = await hosted(await sdk(node))
    source = example.replace("http://localhost:8000", node.url).replace("K7M2QX", race.code)
    code = compile(source, "docs/sdk.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    try:
        await asyncio.wait_for(eval(code, {"samedeal": samedeal}), 60)
    finally:
        playing.cancel()


def test_the_manual_names_everything_that_is_public():
    classes = samedeal.Client, samedeal.Race, samedeal.Tournament
    members = {name for kind in classes for name, _ in inspect.getmembers(kind) if name[0] != "_"}
    missing = [
        n for n in (*members, *samedeal.__all__) if not re.search(rf"`[\w. ]*\b{n}\b", MANUAL)
    ]
    assert missing == []


def test_the_strategy_that_looks_ahead_beats_the_one_that_does_not():
    deals = [Entry("", f"examples {n}", True) for n in range(4)]
    plain, ahead = (
        sum(play(str(EXAMPLES / file), "aces-up", deal).score for deal in deals)
        for file in ("strategy.py", "lookahead.py")
    )
    assert ahead > plain
