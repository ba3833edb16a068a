"""One tournament on a fresh node, from the first arrival to the podium."""

import asyncio
import multiprocessing
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from pydantic_core import from_json

from bench.load.talker import Talker, hang_up
from bench.venue import bystander
from bench.venue.downlink import Downlink
from bench.venue.line import files_of_pages
from bench.venue.phone import READING, Phone, Room
from bench.venue.script import script_for
from samedeal_server.config import Config
from tests.support.interpreted import INTERPRETED
from tests.support.processes import NodeProcess

SETTLING = 5
"""Seconds between the last arrival and the start."""
PATIENCE = 300


@dataclass(frozen=True)
class Plan:
    format: str
    players: int
    mode: str
    rounds: int
    time_limit: int
    pause: int
    arrivals: float
    megabits: float
    compiled: bool

    @property
    def lengths(self) -> dict[str, int]:
        """The settings that say how long it goes on."""
        if self.format == "arena":
            return {"duration": self.rounds * (self.time_limit + self.pause)}
        league = {"round_length": 2 * self.time_limit} if self.format == "league" else {}
        return {"rounds": self.rounds, **league}

    @property
    def longest(self) -> int:
        """Seconds. A league's round, or an arena's time, may end on a game that has just begun."""
        return self.rounds * (3 * self.time_limit + self.pause)


@dataclass(frozen=True)
class Outcome:
    room: Room
    phones: list[Phone]
    dropped: int
    late: list[float]
    """For each round, seconds from when it was due until the last player had their race.

    In a league it is until they heard that it was open. An arena has only its start.
    """
    bystander: list[tuple[float, float]]
    cores: float
    """The node's mean use of the CPU."""


class Organiser:
    """Is outside the room, so that the rounds are timed from when they were truly due."""

    def __init__(self, talker: Talker, room: Room) -> None:
        self.due: dict[int, float] = {}
        self.tournament: dict[str, Any] = {}
        self._room = room
        talker.on_push = self._hear

    def _hear(self, frame: bytes) -> None:
        if (message := from_json(frame))["type"] != "tournament":
            return
        self.tournament = message
        if (due := message["next_round_at"]) and message["round"]:
            self._room.round = message["round"] + 1
            self.due[self._room.round] = time.monotonic() + due / 1000 - time.time()


@contextmanager
def node(compiled: bool) -> Iterator[NodeProcess]:
    """With the default limits, which the room meets from one address, and an empty pool."""
    with tempfile.TemporaryDirectory(prefix="samedeal-bench-") as folder:
        running = NodeProcess(folder, no_rate_limits=False, pool_size=Config().pool_size)
        if not compiled:
            Path(folder, "sitecustomize.py").write_text(INTERPRETED)
            paths = filter(None, [folder, os.environ.get("PYTHONPATH")])
            running.env["PYTHONPATH"] = os.pathsep.join(paths)
        try:
            yield running.start()
        finally:
            running.stop()


async def hold(plan: Plan) -> Outcome:
    with node(plan.compiled) as running:
        ours, theirs = multiprocessing.Pipe()
        spawn = multiprocessing.get_context("spawn")
        elsewhere = spawn.Process(target=bystander.play, args=(running.port, theirs), daemon=True)
        elsewhere.start()
        theirs.close()
        ours.recv()
        process, began = psutil.Process(running.process.pid), time.monotonic()
        used = sum(process.cpu_times()[:2])
        room, phones, due = await _play(plan, running.port)
        cores = (sum(process.cpu_times()[:2]) - used) / (time.monotonic() - began)
        ours.send("over")
        dropped = sum(phone.line.lost for phone in phones)
        hang_up([phone.line for phone in phones])
        # In an odd field one player cannot be paired until a race has ended.
        last = -2 if plan.format == "arena" and plan.players % 2 else -1
        late = [sorted(room.dealt[round].values())[last] - at for round, at in due.items()]
        return Outcome(room, phones, dropped, late, ours.recv(), cores)


async def _play(plan: Plan, port: int) -> tuple[Room, list[Phone], dict[int, float]]:
    host = await Talker.greeted(port)
    settings = {name: getattr(plan, name) for name in ("format", "mode", "time_limit", "pause")}
    created = await host.ask("create_tournament", name="Venue", **plan.lengths, **settings)
    code, files = created["tournament"], await files_of_pages(port)
    room = Room(
        port, Downlink(plan.megabits), files, script_for(plan.format), code, plan.time_limit
    )
    organiser, phones = Organiser(host, room), [Phone(room, n) for n in range(plan.players)]

    async def arrive(number: int) -> None:
        await asyncio.sleep(plan.arrivals * number / plan.players)
        await phones[number].arrive()

    async def wait(seconds: int) -> None:
        for _ in range(seconds):
            await asyncio.sleep(1)
            for phone in phones:
                phone.beat()

    await asyncio.gather(*map(arrive, range(plan.players)))
    await wait(SETTLING)
    room.round, organiser.due[1] = 1, time.monotonic()
    await host.ask("start_tournament", tournament=code)
    async with asyncio.timeout(PATIENCE + plan.longest):
        while organiser.tournament.get("phase") != "over":
            await wait(1)
            if room.round > plan.rounds:
                del organiser.due[room.round]
                await host.ask("end_tournament", tournament=code)
                break
    await wait(2 * READING)
    for phone in phones:
        phone.enter("gone")
    return room, phones, organiser.due
