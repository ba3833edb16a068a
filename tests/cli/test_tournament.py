"""`samedeal tournament`, run as a user runs it."""

import asyncio
import json
import re
from datetime import date, timedelta

import pytest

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


async def test_a_start_and_a_length_are_printed_back(node, tmp_path):
    env = {"SAMEDEAL_CONFIG_DIR": str(tmp_path), "SAMEDEAL_SERVER": node.url, "TZ": "IST-5:30"}
    day = date.today() + timedelta(9)
    flags = "--starts-at", f"{day} 19.30", "--pause", "1 min 5 s", "--time-limit", "5m"
    run = await asyncio.to_thread(samedeal, "tournament", "create", "Cup", *flags, env=env)
    assert f"It starts on {day:%a} {day.day} {day:%b %Y}, 19:30 IST (UTC+05:30)." in run.stdout
    assert "A race may take 5 min.\nThe pause between rounds is 1 min 5 s." in run.stdout
