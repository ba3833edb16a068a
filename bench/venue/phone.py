"""One player, who goes through the scenes of the recording as the tournament leads them."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from pydantic_core import from_json, to_json

from bench.venue.downlink import Downlink
from bench.venue.line import Fetcher, Line
from bench.venue.script import Request, Script

THINKING = (0.5, 1.5)
READING = 8
"""Seconds on a result, after which half of the players go back to the standings."""
QUIET_BEFORE_PING = 5
SECRET = ("coach", "analysis", "deal")
"""What a result page asks for only once its deal is public."""


@dataclass
class Room:
    port: int
    downlink: Downlink
    files: dict[str, list[str]]
    script: Script
    tournament: str
    time_limit: float
    answers: list[float] = field(default_factory=list)
    """Seconds from each move to its answer."""
    refusals: Counter[str] = field(default_factory=Counter)
    dealt: defaultdict[int, dict[str, float]] = field(default_factory=lambda: defaultdict(dict))
    """For each round, when each player heard of their first race in it, or that it was open."""
    waits: list[float] = field(default_factory=list)
    """Seconds from each result to that player's next race."""
    round: int = 0


class Phone:
    def __init__(self, room: Room, number: int) -> None:
        self.line = Line(room.downlink, self._count)
        self.http = Fetcher(room.port, room.downlink, room.files)
        self.bytes: Counter[str] = Counter()
        self.seconds: defaultdict[str, float] = defaultdict(float)
        """Spent in each phase."""
        self._room, self._random = room, random.Random(number)
        self._names: dict[str, Any] = {"$tournament": room.tournament, "$name": f"Player {number}"}
        self._phase, self._since, self._heard_at = "lobby", time.monotonic(), time.monotonic()
        self._ids, self._sent = count(1), dict[int, tuple[str, float]]()
        self._me, self._races = "", set[str]()
        self._race: dict[str, Any] = {}
        self._stops_at, self._phases = 0.0, [(0.0, "lobby")]
        self._next: asyncio.TimerHandle | None = None
        self._ended_at: float | None = None
        self._challenges, self._after_tap = set[str](), ""
        """A league's rounds that have opened, and the scene that a tap on Play has begun."""

    async def arrive(self) -> None:
        for request in self._room.script["lobby"]:
            if "path" in request:
                await self.http.get(request["path"].replace("$tournament", self._room.tournament))
            elif "page" in request:
                await self.http.load(request["page"])
        await asyncio.get_running_loop().create_connection(
            lambda: self.line, "127.0.0.1", self._room.port
        )
        await self.line.upgraded
        self.line.on_push, self._since = self._hear, time.monotonic()
        self._show("lobby", "lobby")

    def beat(self) -> None:
        if self._me and time.monotonic() - self._heard_at > QUIET_BEFORE_PING:
            self._heard_at = time.monotonic()
            self._send({"type": "ping"})

    def enter(self, phase: str) -> None:
        now = time.monotonic()
        self.seconds[self._phase] += now - self._since
        self._phase, self._since = phase, now
        self._phases.append((now, phase))
        if self._next:
            self._next.cancel()

    def phase_at(self, when: float) -> str:
        return max(entered for entered in self._phases if entered[0] <= when)[1]

    def _count(self, size: int) -> None:
        self.bytes[self._phase] += size

    def _show(self, scene: str, phase: str, without: tuple[str, ...] = ()) -> None:
        self.enter(phase)
        for request in self._room.script[scene]:
            if request["type"] == "GET" and scene != "lobby":
                raise RuntimeError(f"the scene {scene!r} now fetches {request}")
            if request["type"] not in ("GET", *without):
                self._send(request)

    def _send(self, request: Request) -> None:
        filled = {key: self._filled(value) for key, value in request.items()}
        self._sent[id := next(self._ids)] = request["type"], time.monotonic()
        self.line.send(to_json({**filled, "id": id}))

    def _filled(self, value: object) -> object:
        if not (isinstance(value, str) and value.startswith("$")):
            return value
        if not value.startswith("$leaders"):
            return self._names[value]
        ids = dict.fromkeys([self._me, *(row["id"] for row in self._race["players"])])
        return list(ids)[: int(value.split()[1])]

    def _hear(self, frame: bytes) -> None:
        message, self._heard_at = from_json(frame), time.monotonic()
        asked, sent_at = self._sent.pop(message.get("re"), ("", 0.0))
        if asked == "move":
            self._room.answers.append(self._heard_at - sent_at)
        match message["type"]:
            case "welcome":
                self._me = message["player"]["id"]
            case "tournament" if message.get("open") and message["challenge"]:
                self._hear_league(message)
            case "race":
                self._hear_race(message)
            case "scores" if message["race"] == self._code:
                self._race["players"] = message["players"]
            case "board" if (message["player"], message["race"]) == (self._me, self._code):
                self._hear_board(message)
            case "error" if (asked, message["code"]) != ("move", "wrong_phase"):
                self._room.refusals[f"{asked}: {message['code']}"] += 1

    @property
    def _code(self) -> str | None:
        return self._race.get("race")

    @property
    def _way_to_play(self) -> str:
        return f"play after {'result' if self._phase == 'result' else 'standings'}"

    def _hear_league(self, league: dict[str, Any]) -> None:
        if (challenge := league["challenge"]) in self._challenges:
            return
        self._challenges.add(challenge)
        self._room.dealt[league["round"]][self._me] = time.monotonic()
        delay = self._random.uniform(0, league["round_length"] / 2)
        asyncio.get_running_loop().call_later(delay, self._tap_play, challenge)

    def _tap_play(self, challenge: str) -> None:
        """The rest of the scene needs the code of the race, which the reply brings."""
        self._names |= {"$earlier": self._names.get("$challenge"), "$challenge": challenge}
        self._after_tap = self._way_to_play
        self.enter("play")
        self._send(self._room.script[self._after_tap][0])

    def _hear_race(self, race: dict[str, Any]) -> None:
        if race["race"] not in self._races:
            self._races.add(race["race"])
            self._names |= {"$last": self._code, "$race": race["race"]}
            self._race = race
            if not self._after_tap:
                self._room.dealt[self._room.round].setdefault(self._me, time.monotonic())
            self._stops_at = time.monotonic() + self._room.time_limit * self._random.uniform(
                0.5, 1.2
            )
            if self._ended_at:
                self._room.waits.append(time.monotonic() - self._ended_at)
            self._show(self._after_tap or self._way_to_play, "play", ("play_challenge",))
        elif race["race"] == self._code:
            was, self._race = self._race, race
            if race["phase"] == "over" and was["phase"] != "over":
                self._ended_at = time.monotonic()
                self._show("result", "result", SECRET if race["opens_at"] else ())
                if self._random.random() < 0.5:
                    self._later(READING, self._show, "standings", "standings")
            elif self._phase == "result" and was["opens_at"] and not race["opens_at"]:
                script = self._room.script
                secret = [request for request in script["result"] if request["type"] in SECRET]
                for request in script.get("opened", secret):
                    self._send(request)

    def _hear_board(self, board: dict[str, Any]) -> None:
        if self._phase != "play":
            return
        if board["status"] != "playing":
            # A league's attempt has nobody else in it to watch.
            if "watching" in self._room.script:
                self._show("watching", "watching")
        elif board["legal"]:
            self._later(self._random.uniform(*THINKING), self._move, board)

    def _move(self, board: dict[str, Any]) -> None:
        moves = [move for move in board["legal"] if move not in ("undo", "finish")]
        going = moves and time.monotonic() < self._stops_at
        move = self._random.choice(moves) if going else "finish"
        self._names |= {"$seq": board["seq"] + 1, "$move": move}
        self._send(self._room.script["move"][0])

    def _later(self, seconds: float, *call: Any) -> None:
        if self._next:
            self._next.cancel()
        self._next = asyncio.get_running_loop().call_later(seconds, *call)
