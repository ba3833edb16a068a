"""Makes a release's files: `python -m tests.compatibility.make NEW_FOLDER`.

Run it when a format changes, beside the folders that are there. Those never change.
"""

import asyncio
import gzip
import json
import sys
import tempfile
from pathlib import Path

from websockets.asyncio.client import ClientConnection

from samedeal_protocol.cards import CARDS
from tests.support.challenges import attempt, challenge_by, once_public
from tests.support.processes import NodeProcess, samedeal
from tests.support.wire import Wire, race_between

CENTURY = {"record_days": 36500, "guest_days": 36500, "lobby_minutes": 36500 * 24 * 60}
LONG = {"time_limit": 3600, "idle_limit": 3600}


class Distant(ClientConnection):
    """Hears everything late, so that its games are recorded with delays."""

    def data_received(self, data):
        self.loop.call_later(0.08, super().data_received, data)


async def converse(node):
    """Each request with its reply, and the newest push of each kind. Every deal is given."""
    wires = {name: await Wire.open(node.url) for name in ("ana", "bo", "cy")}
    steps = []

    async def say(who, type, **fields):
        reply = await wires[who].ask(type, **fields)
        steps.append({"who": who, "send": {"type": type, **fields}, "reply": reply})
        return reply

    async def hear(who, type, **fields):
        wanted = {"type": type, **fields}.items()
        push = await wires[who].until(lambda m: "re" not in m and wanted <= m.items())
        steps.append({"who": who, "push": push})

    await say("ana", "create", mode="aces-up")
    ana = (await say("ana", "hello", name="Ana", protocol=2))["player"]["id"]
    bo = (await say("bo", "hello", name="Bo", protocol=2))["player"]["id"]
    await say("cy", "hello", name="Cy", bot=True, protocol=2)
    await say("bo", "rename", name="Bö")
    await say("ana", "ping")
    for mode, moves in ("aces-up", ["x2", "undo", "x3", "d"]), ("vegas-3", ["t1>f", "d", "d"]):
        settings = {"mode": mode, "deck": " ".join(CARDS), "countdown": 0, "watch": "fog"}
        race = (await say("ana", "create", **settings))["race"]
        await say("bo", "join", race=race)
        await say("cy", "join", race=race)
        await say("cy", "watch", race=race, players=[ana])
        await say("bo", "ready", race=race)
        await say("ana", "start", race=race)
        await hear("bo", "board", race=race, seq=0)
        for seq, move in enumerate(moves, 1):
            await say("ana", "move", race=race, seq=seq, move=move)
        await hear("cy", "board", race=race, player=ana, seq=seq)
        await hear("bo", "scores", race=race)
        await say("ana", "move", race=race, seq=seq + 1, move="undo")
        await say("ana", "move", race=race, seq=99, move="d")
        await say("ana", "record", race=race)
        await say("ana", "move", race=race, seq=seq + 1, move="finish")
        await say("bo", "leave", race=race)
        await hear("cy", "race", race=race, phase="over")
        await say("cy", "record", race=race)
        await say("cy", "frames", race=race, player=bo)
        await say("cy", "progress", race=race)
        await say("cy", "unwatch", race=race)
    await say("ana", "replay", race=race)
    solo = (await say("bo", "create", mode="aces-up-strict", seats=1, seed="manual"))["race"]
    await say("bo", "ready", race=solo)
    await say("bo", "hint", race=solo)
    await say("cy", "live_races")
    await say("ana", "leaderboard", board="best", mode="aces-up", period="week", around_me=True)
    await say("ana", "profile", player=bo, races=0)
    await say("ana", "queue", mode="vegas-1")
    await say("ana", "unqueue")
    cup = {"name": "Cup", "format": "swiss", "mode": "aces-up", "deal": "any", "rounds": 3}
    code = (await say("ana", "create_tournament", **cup))["tournament"]
    await say("bo", "join_tournament", tournament=code)
    await say("cy", "watch_tournament", tournament=code)
    await say("bo", "start_tournament", tournament=code)
    await say("ana", "cancel_tournament", tournament=code)
    await say("bo", "set_listed", race=solo, listed=False)
    await say("ana", "report", player=bo, reason="The name")
    for shape in {"format": "league", "round_length": 3600}, {"format": "arena", "duration": 600}:
        code = (await say("ana", "create_tournament", **cup | shape))["tournament"]
        await say("bo", "join_tournament", tournament=code)
        await say("ana", "cancel_tournament", tournament=code)
    link = (await say("ana", "create_challenge", race=race))["challenge"]
    await say("cy", "watch_challenge", challenge=link)
    await say("bo", "close_challenge", challenge=link)
    await say("ana", "close_challenge", challenge=link)
    await say("cy", "play_challenge", challenge=link)
    await say("ana", "try_from", race=race, seq=1)
    await say("bo", "join", race="ZZZZZZ")
    await say("bo", "create", mode="spider")
    return steps


async def populate(node):
    """A little of everything that is stored, and what a later release must find again."""
    ana = await (await Wire.open(node.url)).hello(name="Ana", protocol=2)
    bo = await (await Wire.open(node.url, create_connection=Distant)).hello(
        name="Zoë 🂡", protocol=2
    )

    async def play_out(race):
        for player, score in (ana, 4), (bo, 2):
            await player.score(race, score)
            await player.play(race, "finish")
        await ana.over(race)

    for player in ana, bo:
        await player.ok("queue", mode="aces-up")
    quick = (await ana.wait("race", phase="running", kind="quick"))["race"]
    await play_out(quick)

    cups = []
    for rounds in 1, 2:
        settings = {"mode": "aces-up", "deal": "any", "countdown": 0, "pause": 86400, **LONG}
        cup = await ana.ok(
            "create_tournament", name="Cup", format="series", rounds=rounds, **settings
        )
        cups.append(code := cup["tournament"])
        for player in ana, bo:
            await player.ok("join_tournament", tournament=code)
        await ana.ok("start_tournament", tournament=code)
        await play_out((await ana.wait("race", phase="running", tournament=code))["race"])
        await ana.until(
            lambda m, code=code: (
                (m["type"], m.get("tournament")) == ("tournament", code)
                and m["standings"] != []
                and m["standings"][0]["points"] == 4
            )
        )

    links = [await challenge_by(ana, open_for=30 * 86400) for _ in range(2)]
    for link in links:
        await attempt(ana, link, 3)
        await attempt(bo, link, 1)
    await ana.ok("close_challenge", challenge=links[0])
    await once_public(ana, links[0])

    league = {"format": "league", "rounds": 2, "round_length": 30 * 86400}
    for shape in league, {"format": "arena", "duration": 600}:
        cup = await ana.ok("create_tournament", name="Club", **settings | shape)
        cups.append(code := cup["tournament"])
        for player in ana, bo:
            await player.ok("join_tournament", tournament=code)
        await ana.ok("start_tournament", tournament=code)
        if shape is league:
            week = await ana.until(lambda m: m["type"] == "tournament" and m.get("challenge"))
            await attempt(ana, week["challenge"], 2)
        else:
            await play_out((await ana.wait("race", phase="running", tournament=code))["race"])
            await ana.ok("end_tournament", tournament=code)
            await ana.wait("tournament", tournament=code, phase="over")

    rex = (await ana.ok("create", mode="vegas-3", deal="playable"))["race"]
    await ana.ok("add_bot", race=rex, strength="expert")

    daily = await bo.ok("daily", mode="aces-up")
    await bo.score(daily["race"], 3)
    await bo.ok("leave", race=daily["race"])
    await ana.ok("leave", race=await race_between(ana, mode="vegas-1"))
    solo = await race_between(ana, mode="vegas-3", deal="winnable")
    running = await race_between(ana, bo, mode="vegas-3", undo="free", **LONG)
    await ana.play(running, "d", "d", "undo")
    # Not a rematch: its offer lapses in a day, and these files must hold for years.
    lobby = (await bo.ok("create", mode="aces-up", deal="any"))["race"]
    await ana.ok("join", race=lobby)

    asked = [
        {"type": "record", "race": quick},
        {"type": "profile", "races": 0},
        {"type": "leaderboard", "board": "daily", "mode": "aces-up", "day": daily["day"]},
        {"type": "leaderboard", "board": "bankroll", "mode": "vegas-1"},
        *(
            {"type": "leaderboard", "board": b, "mode": "aces-up"}
            for b in ("rating", "wins", "best")
        ),
        *({"type": "watch_tournament", "tournament": code} for code in cups),
        *({"type": "join", "race": code} for code in (quick, lobby, rex, running, solo)),
        *({"type": "watch_challenge", "challenge": code} for code in links),
    ]
    again = await (await Wire.open(node.url)).hello(token=ana.token, protocol=2)
    answers = [{"send": request, "reply": await again.ok(**request)} for request in asked]
    boards = [await again.board(code) for code in (running, solo)]
    return {
        "welcome": again.welcome,
        "rival": bo.token,
        "answers": answers,
        "boards": boards,
        "unfinished_tournament": cups[1],
    }


def on_a_new_node(work, then=lambda node: None):
    with tempfile.TemporaryDirectory() as folder:
        node = NodeProcess(folder, **CENTURY)
        try:
            made = asyncio.run(work(node.start()))
            then(node)
            return made
        finally:
            node.stop()


def main(folder):
    folder.mkdir()

    def write(name, rows):
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        (folder / name).write_text("".join(lines), "utf-8")

    def back_up(node):
        packed = node.folder / "backup"
        run = samedeal("admin", "backup", packed, "--data-dir", node.data_dir)
        assert run.returncode == 0, run.stderr
        (folder / "store.jsonl").write_bytes(gzip.decompress(packed.read_bytes()))

    write("conversation.jsonl", on_a_new_node(converse))
    stored = on_a_new_node(populate, back_up)
    write("stored.json", [stored])
    write("record.json", [stored["answers"][0]["reply"]])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
