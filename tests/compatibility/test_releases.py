"""What earlier releases said and stored still works. Their files must never be edited."""

import asyncio
import json
from pathlib import Path

import pytest

from tests.support.processes import samedeal
from tests.support.wire import Wire, column

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/conversation.jsonl"))
assert RELEASES
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

NAMES = {"id", "race", "tournament", "challenge", "token", "caster_key", "recovery_key"}
"""Made up anew by each run, and then the same throughout it."""
UNSTEADY = {
    *("now", "since", "starts_at", "ends_at", "started_at", "idle_at", "next_round_at", "day"),
    *("closes_at", "opens_at"),
    *("version", "message", "duration", "streak", "move", "winning", "best"),
}
"""Clocks, wording and the solver's choices: only their kind must hold."""
TIMED = {"time", "times", "points"}


def read(file):
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def differences(old, new, names, loose, key=""):
    """Where `new` lacks or changes something of `old`. It may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for field, value in old.items():
            if field not in new:
                yield f"{field} is gone"
            elif field != "re":
                yield from differences(value, new[field], names, loose, field)
    elif key in loose and not isinstance(old, list):
        if None not in (old, new) and type(old) is not type(new):
            yield f"{key}: {old!r} became {new!r}"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = zip(*(sorted(side) if key == "legal" else side for side in (old, new)), strict=True)
        for pair in pairs:
            yield from differences(*pair, names, loose, key)
    elif isinstance(old, str) and isinstance(new, str):
        if (names.setdefault(old, new) if key in NAMES else names.get(old, old)) != new:
            yield f"{key}: {old!r} became {new!r}"
    elif old != new:
        yield f"{key}: {old!r} became {new!r}"


def renamed(message, names):
    text = json.dumps(message)
    for old, new in names.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    return json.loads(text)


async def test_its_conversation_gets_the_same_answers(release, node):
    steps, names, loose = read(release / "conversation.jsonl"), {}, UNSTEADY | TIMED
    wires = {who: await Wire.open(node.url) for who in {step["who"] for step in steps}}
    for step in steps:
        wire = wires[step["who"]]
        if old := step.get("push"):
            await wire.until(
                lambda new, old=old: (
                    "re" not in new and not list(differences(old, new, dict(names), loose))
                )
            )
        else:
            reply = await wire.ask(**renamed(step["send"], names))
            assert list(differences(step["reply"], reply, names, loose)) == [], step["send"]
    for wire in wires.values():
        await wire.close()


def test_its_record_verifies(release):
    run = samedeal("verify", release / "record.json")
    assert (run.returncode, "1. Ana: 4" in run.stdout) == (0, True)


async def test_its_store_opens_whole_and_play_goes_on(release, redis_url, start_node, connect):
    restore = ("admin", "restore", release / "store.jsonl", "--redis", redis_url)
    assert (await asyncio.to_thread(samedeal, *restore)).returncode == 0
    (stored,), node = read(release / "stored.json"), await start_node()
    protocol = stored["welcome"]["protocol"]
    ana, bo = (
        await connect(node, token=stored["welcome"]["token"], protocol=protocol),
        await connect(node, token=stored["rival"], protocol=protocol),
    )
    found = [(stored["welcome"], ana.welcome)]
    found += [(step["reply"], await ana.ok(**step["send"])) for step in stored["answers"]]
    found += [(board, await ana.board(board["race"])) for board in stored["boards"]]
    for old, new in found:
        assert list(differences(old, new, {}, UNSTEADY - {"best"})) == [], old["type"]

    running, solo = (board["race"] for board in stored["boards"])
    await bo.ok("join", race=running)
    await ana.play(running, "undo", "finish")
    await bo.play(running, "finish")
    assert column(await ana.over(running), "rank") == {ana.id: 1, bo.id: 2}
    assert (await ana.ok("hint", race=solo))["winning"] is True
    await ana.ok("end_tournament", tournament=stored["unfinished_tournament"])
    over = await ana.wait("tournament", tournament=stored["unfinished_tournament"], phase="over")
    assert [row["points"] for row in over["standings"]] == [4, 2]
