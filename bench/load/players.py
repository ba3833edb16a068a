"""Players who make a random legal move on a fixed beat. Delays count from when a move was due."""

import asyncio
import random
import time
from collections import deque
from dataclasses import dataclass, field

from pydantic_core import from_json

from bench.load.talker import Talker, crowd

RACE = {"mode": "vegas-3", "deal": "any", "undo": "free", "countdown": 0}
LONG = {"time_limit": 3600, "idle_limit": 3600}
SLEEP = 0.001


@dataclass
class Log:
    """What the players saw. Cleared when the warm-up ends."""

    answers: list[float] = field(default_factory=list)
    rival_scores: list[float] = field(default_factory=list)
    board_bytes: int = 0
    scores_bytes: int = 0
    refusals: int = 0

    def clear(self) -> None:
        self.answers, self.rival_scores = [], []
        self.board_bytes = self.scores_bytes = 0


class Player:
    def __init__(self, talker: Talker, log: Log) -> None:
        self.talker, self.log = talker, log
        self.race = b""
        self.rival: Player | None = None
        self.dealt: asyncio.Future[None] = asyncio.Future()
        self.due_at: list[float] = []
        """For each move so far, when it was due."""
        self._legal: list[str] = []
        self._answered = 0
        self._unseen: deque[float] = deque()
        talker.on_push = self.hear

    def move(self, due: float) -> None:
        """A move that falls due before the last is answered waits, and its wait counts."""
        self.due_at.append(due)
        if self.rival:
            self.rival._unseen.append(due)
        if len(self.due_at) == self._answered + 1:
            self._send()

    def hear(self, message: bytes) -> None:
        now, log = time.monotonic(), self.log
        if message.startswith(b'{"type":"board"'):
            start = message.index(b'"legal":') + len(b'"legal":')
            self._legal = from_json(message[start : message.index(b"]", start) + 1])
            if not self.dealt.done():
                self.dealt.set_result(None)
            elif self._answered < len(self.due_at):
                log.answers.append(now - self.due_at[self._answered])
                log.board_bytes += len(message)
                self._answered += 1
                if self._answered < len(self.due_at):
                    self._send()
        elif message.startswith(b'{"type":"scores"') and self._unseen:
            log.rival_scores.append(now - self._unseen.popleft())
            log.scores_bytes += len(message)
        elif message.startswith(b'{"type":"error"'):
            log.refusals += 1

    def _send(self) -> None:
        move = random.choice([move for move in self._legal if move != "finish"]).encode()
        seq = self._answered + 1
        self.talker.send(
            b'{"type":"move","race":"%b","seq":%d,"move":"%b","id":%d}'
            % (self.race, seq, move, seq)
        )


async def seat(players: list[Player], **settings: object) -> str:
    """Put these players in one race, and return its code once each has a board."""
    host, *guests = (player.talker for player in players)
    race = (await host.ask("create", seats=len(players), **RACE, **LONG, **settings))["race"]

    async def sit(talker: Talker) -> None:
        await talker.ask_unparsed("join", race=race)
        await talker.ask_unparsed("ready", race=race)

    await asyncio.gather(host.ask_unparsed("ready", race=race), *map(sit, guests))
    for player in players:
        player.race = race.encode()
        await player.dealt
    if len(players) == 2:
        players[0].rival, players[1].rival = players[1], players[0]
    return str(race)


async def duels(port: int, connections: int, log: Log, rivals_port: int = 0) -> list[Player]:
    """With `rivals_port`, each race has one player on each port."""
    hosts = await crowd(port, connections // 2)
    guests = await crowd(rivals_port or port, connections // 2)
    players = [Player(talker, log) for pair in zip(hosts, guests, strict=True) for talker in pair]
    for start in range(0, connections, 100):
        pairs = range(start, min(start + 100, connections), 2)
        await asyncio.gather(*(seat(players[n : n + 2]) for n in pairs))
    return players


async def play(players: list[Player], moves_a_second: float, seconds: float) -> None:
    """Spread this many moves a second evenly over time and over the players."""
    order, began, made = random.sample(players, len(players)), time.monotonic(), 0
    while (now := time.monotonic()) < began + seconds:
        while (due := began + made / moves_a_second) <= now:
            order[made % len(order)].move(due)
            made += 1
        await asyncio.sleep(max(SLEEP, due - now))
