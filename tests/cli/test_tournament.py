"""`samedeal tournament`, run as a user runs it."""

import asyncio
import json
import re
from datetime import UTC, datetime

import pytest
import typer

from samedeal_cli.times import read_length, read_time
from tests.support.processes import samedeal
from tests.support.tournaments import play_rounds


@pytest.fixture
def command(node, tmp_path):
    env = {"SAMEDEAL_CONFIG_DIR": str(tmp_path), "SAMEDEAL_SERVER": node.url, "COLUMNS": "100"}
    return lambda *args: asyncio.to_thread(samedeal, "tournament", *args, env=env)


async def test_a_tournament_is_created_started_followed_and_exported(command, ana, bo, tmp_path):
    flags = "--format series --mode aces-up --rounds 1 --deal any --countdown 0"
    created = await command("create", "[bold]Cup", *flags.split())
    link, code = re.search(r"(http\S+/t/(\w{6}))\n", created.stdout).groups()
    await bo.ok("rename", name='Zoë, "Z"')
    for player in ana, bo:
        await player.ok("join_tournament", tournament=code)
    assert "round 1 of 1" in (await command("start", code)).stdout
    following = asyncio.create_task(command("follow", link))
    await play_rounds(code, {ana: 2, bo: 3})
    final = (await following).stdout.split("[bold]Cup")[-1]
    assert re.search(r': over\n.*1 +Zoë, "Z" +3 .*2 +Ana +2 ', final, re.DOTALL)

    assert '1,"Zoë, ""Z""",3,' in (await command("export", code)).stdout
    await command("export", code, "-o", tmp_path / "cup.json")
    saved = json.loads((tmp_path / "cup.json").read_text())
    assert (saved["phase"], "caster_key" in saved) == ("over", False)
    key = re.search(r"#organiser=(\S+)", created.stdout)[1]
    assert ana.id in (await ana.ok("recover_tournament", tournament=code, key=key))["organisers"]


async def test_the_casters_delay_is_set_at_first_and_changed_later(command, ana):
    created = (await command("create", "Cup", "--deal", "any", "--caster-delay", "2m")).stdout
    code = re.search(r"/t/(\w{6})/broadcast\n", created)[1]
    assert (await ana.ok("watch_tournament", tournament=code))["caster_delay"] == 120
    assert (await command("caster-delay", code, "90")).stdout.endswith("1 min 30 s behind.\n")
    assert (await ana.ok("watch_tournament", tournament=code))["caster_delay"] == 90


async def test_a_league_admits_an_applicant_and_gives_its_deadlines(command, node, connect):
    flags = "--format league --round-length 1d12h --rounds 2 --approval --deal any"
    created = (await command("create", "Winter", *flags.split())).stdout
    code, key = re.search(r"/t/(\w{6})#organiser=(\S+)", created).groups()
    ana, deputy = [await connect(node, name=name, protocol=2) for name in ("Ana", "Di")]
    league = await ana.ok("join_tournament", tournament=code)
    assert (league["round_length"], league["pause"]) == (36 * 3600, 0)
    assert (await command("admit", code, "ana")).stdout == "Ana is in.\n"
    await deputy.ok("recover_tournament", tournament=code, key=key)
    await deputy.ok("join_tournament", tournament=code)
    await deputy.ok("start_tournament", tournament=code)
    assert "round 2 closes" in (await command("export", code, "--format", "ics")).stdout


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("3d", 259200),
        ("90m", 5400),
        ("1h 30 min", 5400),
        ("1.5H", 5400),
        ("1w", 604800),
        ("45", 45),
    ],
)
def test_a_length_is_read_as_people_type_it(text, seconds):
    assert read_length(text, "--duration") == seconds


@pytest.mark.parametrize("text", ["", "soon", "1h30", "h", "1:30", "3 months", "9" * 30 + "d"])
def test_what_is_no_length_is_refused(text, capsys):
    with pytest.raises(typer.Exit):
        read_length(text, "--duration")
    assert "--duration: write a length like" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("create", "Cup", "--rounds", "99"), "rounds: should be less than or equal to 30"),
        (("create", "Cup", "--starts-at", "soon"), "--starts-at: write a time like"),
        (("follow", "ZZZZZZ"), "there is no tournament with that code"),
    ],
)
async def test_a_mistake_gets_one_line(command, args, words):
    done = await command(*args)
    assert done.returncode and words in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("19:30Z", "2031-05-09T19:30Z"),
        ("9:30Z", "2031-05-10T09:30Z"),
        ("2031-06-01T08:00+02:00", "2031-06-01T06:00Z"),
    ],
)
def test_a_time_alone_is_its_next_coming(text, meant):
    noon = datetime(2031, 5, 9, 12, tzinfo=UTC)
    assert read_time(text, noon) == datetime.fromisoformat(meant).timestamp() * 1000
