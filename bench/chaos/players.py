"""Scripted players, and the ledger of what the server has told them."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from samedeal import ConnectionLost, ErrorCode, Refusal
from samedeal_protocol.events import races as told
from samedeal_protocol.events.ladder import Queued, Unqueued
from samedeal_protocol.games import MODES
from samedeal_protocol.requests.challenges import PlayChallenge
from samedeal_protocol.requests.ladder import Queue, Unqueue
from samedeal_protocol.requests.races import Play
from samedeal_protocol.strategies import STRATEGIES

ANY_DEAL = {"deal": "any", "countdown": 0.2}


@dataclass
class Ledger:
    moves: dict = field(default_factory=lambda: defaultdict(list))
    """Acknowledged moves, by race and player."""
    races: set = field(default_factory=set)
    results: dict = field(default_factory=lambda: defaultdict(set))
    """By race, each different result that anybody was told."""
    tournaments: set = field(default_factory=set)
    attempts: dict = field(default_factory=dict)
    """By challenge and player, each race that they were given as their attempt."""

    def hear(self, event):
        if isinstance(event, told.Race):
            self.races.add(event.race)
            if event.phase == "over":
                self.results[event.race].add(result_of(event))


def result_of(race):
    return tuple((player.id, player.score, player.rank) for player in race.players)


class Script:
    """Each method keeps some clients busy until `closing` is set, and finishes what it began."""

    def __init__(self, ledger, random):
        self.ledger, self.random = ledger, random
        self.closing = False

    async def duels(self, host, guest):
        while not self.closing:
            # Some races end by the clock, with moves on their way.
            limit = {"time_limit": 2} if self.random.random() < 0.25 else {}
            race = await _until_answered(host.create, self._mode(), **ANY_DEAL, **limit)
            await asyncio.gather(self._play(host, race), self._join(guest, race.code))

    async def quick_matches(self, client):
        def match():
            return next((race for race in client.races.values() if race.me), None)

        while not self.closing:
            await client.ask(Queue(mode="aces-up"), Queued)
            # A place in the queue goes with its connection.
            with suppress(TimeoutError):
                await asyncio.wait_for(client.until(match), 2)
            if race := match():
                await self._play(client, race)
        if code := (await client.ask(Unqueue(), Unqueued)).race:
            await self._join(client, code)

    async def challenges(self, maker, friends):
        while not self.closing:
            made = await _until_answered(maker.create_challenge, self._mode(), **ANY_DEAL)
            self.ledger.attempts[made.code] = defaultdict(set)
            attempts = [self._attempt(client, made.code) for client in (maker, *friends)]
            # It closes with some attempts in play, and some about to begin.
            await asyncio.gather(*attempts, self._close(made))
            await made.result()
            await made.unwatch()

    async def _attempt(self, client, code):
        await asyncio.sleep(self.random.uniform(0, 1))
        request = PlayChallenge(challenge=code)
        asked = await asyncio.gather(
            *(client.ask(request, told.Race) for _ in range(2)), return_exceptions=True
        )
        for reply in asked:
            if isinstance(reply, told.Race):
                self.ledger.attempts[code][client.player.id].add(reply.race)
            elif getattr(reply, "code", None) != ErrorCode.WRONG_PHASE:
                raise reply
        for race in self.ledger.attempts[code][client.player.id]:
            await self._join(client, race)

    async def _close(self, challenge):
        await asyncio.sleep(self.random.uniform(0.5, 2))
        await challenge.close()

    async def tournaments(self, organiser, entrants, format, own):
        while not self.closing:
            plan = "Chaos", format, self._mode()
            event = await _until_answered(
                organiser.create_tournament, *plan, pause=0.2, **own, **ANY_DEAL
            )
            self.ledger.tournaments.add(event.code)
            entries = [await client.join_tournament(event.code) for client in entrants]
            await event.start()
            await asyncio.gather(*map(self._compete, entrants, entries), event.result())

    async def _compete(self, client, entry):
        async for race in entry.races():
            await self._play(client, race)

    async def _join(self, client, code):
        await self._play(client, await client.join(code))

    async def _play(self, client, race):
        """Not with `race.play`, which would hide a lost move by sending it again."""
        moves = self.ledger.moves[race.code, client.player.id]
        length = self.random.randint(5, 30)
        async for turn in race.turns():
            if turn.seq != len(moves):
                continue
            await asyncio.sleep(self.random.uniform(0.01, 0.15))
            move = STRATEGIES["medium"](turn, self.random) if turn.seq < length else "finish"
            try:
                await client.ask(Play(race=race.code, seq=turn.seq + 1, move=move), told.Board)
            except Refusal as refusal:
                if refusal.code != ErrorCode.WRONG_PHASE:
                    raise
                break
            moves.append(move)
        await race.result()

    def _mode(self):
        return self.random.choice(sorted(MODES))


async def _until_answered(create, *arguments, **options):
    """An attempt that gets no answer may leave an unused lobby, as it would for a person."""
    while True:
        try:
            return await create(*arguments, **options)
        except ConnectionLost:
            pass
        except Refusal as refusal:
            if refusal.code != ErrorCode.UNAVAILABLE:
                raise
        await asyncio.sleep(0.2)
