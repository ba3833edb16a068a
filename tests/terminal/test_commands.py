"""`samedeal bot`, `play` and `watch` as commands, and the identity that they keep."""

import asyncio
import re
from pathlib import Path

import pytest
import typer

from samedeal_cli.identity import caster_key, session, site_in, split_link, token_file
from tests.support.processes import COMMAND, free_port
from tests.support.programs import run_program
from tests.support.sdk import soon

STRATEGY = Path(__file__).parents[2] / "examples" / "strategy.py"


async def bot(*words, cwd=None):
    return await run_program(*COMMAND, "bot", *words, "--speed", "inf", cwd=cwd)


async def test_bots_play_a_tournament_and_the_user_is_not_made_one(node, sdk):
    async with session(node.url, "Ana") as ana:
        cup = await ana.create_tournament(
            "Cup", "series", "vegas-1", rounds=2, pause=0, countdown=0, deal="any"
        )
        playing = asyncio.gather(
            bot(cup.code, "--server", node.url, "--strategy", "expert"),
            bot(f"{node.url}/t/{cup.code}", "--strategy", STRATEGY, "--name", "Mine"),
        )
        await soon(ana.until(lambda: len(cup.info.standings) == 2))
        await cup.start()
        for ran in await playing:
            assert (ran.status, ran.errors) == (0, "")
            assert len(re.findall(r"Race \w+: rank [12] of 2, score -?\$\d+\.", ran.output)) == 2
            assert "Tournament: over, rank" in ran.output
    async with session(node.url) as again, session(node.url, "Mine", bot=True) as mine:
        assert again.player == ana.player and not again.player.bot
        assert mine.player in [row.player for row in cup.info.standings]


@pytest.mark.parametrize(
    ("source", "status", "said"),
    [
        ("async def pick(board): return 'finish'", 0, ""),
        ("def pick(board): return None", 1, "chose None, but the legal moves are d"),
        ("def pick(board): return 1 / 0", 1, "ZeroDivisionError"),
        ("def other(board): pass", 2, "mine has no function pick"),
    ],
)
async def test_a_users_function_plays_or_is_told_its_fault(
    node, sdk, tmp_path, source, status, said
):
    race = await (await sdk(node)).create("aces-up", deal="any", countdown=0, time_limit=2)
    await race.ready()
    (tmp_path / "mine.py").write_text(source)
    ran = await bot(f"{node.url}/r/{race.code}", "--strategy", "mine:pick", cwd=tmp_path)
    assert (ran.status, said in ran.errors, "samedeal_cli" in ran.errors) == (status, True, False)


async def test_the_client_needs_a_terminal():
    ran = await run_program(*COMMAND, "play")
    assert (ran.status, ran.errors.count("\n")) == (2, 1)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("k7m-2qx", ("here", "K7M2QX", None)),
        ("https://cards.example/r/K7M2QX/", ("https://cards.example", "K7M2QX", "r")),
        ("cards.example/c/K7M2QX", ("cards.example", "K7M2QX", "c")),
        ("http://daily/daily/vegas-3/2027-01-31.", ("http://daily", "vegas-3/2027-01-31", "daily")),
        ("Come: <http://[::1]:8000/t/T4Q9ZD>.", ("http://[::1]:8000", "T4Q9ZD", "t")),
        ("localhost:8000/r/K7M%202QX#key=a-b_c\n", ("localhost:8000", "K7M2QX", "r")),
    ],
)
def test_links_are_read_as_they_are_pasted(text, parts):
    assert split_link(text, "here") == parts
    assert caster_key(text) == ("a-b_c" if "#" in text else None)
    assert site_in(text) is None


@pytest.mark.parametrize(
    ("text", "site"),
    [
        ("https://daily.example", "https://daily.example"),
        ("<server:8000>.", "server:8000"),
        ("K7M2QX.", None),
        ("Code: K7M2QX", None),
    ],
)
def test_a_servers_address_is_told_from_a_code(text, site):
    assert site_in(text) == site


def test_each_server_has_one_token_however_it_is_written():
    assert token_file("127.0.0.1:8000") == token_file("http://LOCALHOST:8000/r/K7M2QX")
    assert token_file("https://cards.example") != token_file("http://cards.example")


async def test_a_token_is_private_and_an_unknown_one_is_set_aside(node, capsys):
    file = token_file(node.url)
    file.parent.mkdir(parents=True)
    file.write_text("from another server")
    async with session(node.url) as client:
        assert (file.read_text(), file.stat().st_mode & 0o077) == (client.token, 0)
    assert file.with_name(f"{file.name}.previous").read_text() == "from another server"
    assert "new guest" in capsys.readouterr().err


@pytest.mark.parametrize(
    "server", ["localhost:port", f"127.0.0.1:{free_port()}"], ids=["bad", "off"]
)
async def test_a_server_that_cannot_be_used_is_one_line(server, capsys):
    with pytest.raises(typer.Exit):
        await session(server).__aenter__()
    assert capsys.readouterr().err.count("\n") == 1
