"""One race as a client knows it, kept current by the server's pushes."""

import asyncio
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events import races as told
from samedeal_protocol.events.players import Ok, Pong
from samedeal_protocol.events.races import Board, Racer, Record, Score, Scores
from samedeal_protocol.games import Move
from samedeal_protocol.requests import races, watching
from samedeal_protocol.requests.players import Ping
from samedeal_protocol.settings import Strength

if TYPE_CHECKING:
    from samedeal.client import Client


class Race:
    def __init__(self, client: "Client", info: told.Race) -> None:
        self.info = info
        """The newest `race` message."""
        self.boards: dict[str, Board] = {}
        """The newest board of each player that this client may see."""
        self.scores: dict[str, Score] = {}
        self.watching: watching.Watch | None = None
        self._client = client
        self._played: dict[int, Move] = {}
        """Acknowledged moves by `seq`, to send again if a failover loses them."""
        self._moving = asyncio.Lock()
        self._heard = 0

    @property
    def code(self) -> str:
        return self.info.race

    @property
    def ended(self) -> bool:
        return self.info.phase in ("over", "cancelled")

    @property
    def board(self) -> Board | None:
        """This player's own, once the race has started."""
        return self.boards.get(self._client.player.id)

    @property
    def me(self) -> Racer | None:
        """This player's seat, if they have one."""
        return next((p for p in self.info.players if p.id == self._client.player.id), None)

    async def ready(self, ready: bool = True) -> None:
        await self._client.enter(races.Ready(race=self.code, ready=ready))

    async def start(self) -> None:
        await self._client.enter(races.Start(race=self.code), repeatable=False)

    async def add_bot(self, strength: Strength = "medium") -> None:
        await self._client.enter(races.AddBot(race=self.code, strength=strength), repeatable=False)

    async def remove(self, player: str) -> None:
        await self._client.enter(
            races.RemovePlayer(race=self.code, player=player), repeatable=False
        )

    async def leave(self) -> None:
        await self._client.enter(races.Leave(race=self.code))
        if self.me is None:
            self._client.races.pop(self.code, None)

    async def unwatch(self) -> None:
        """Stop following the race. A seat in it is kept."""
        await self._client.ask(watching.Unwatch(race=self.code), Ok)
        self._client.races.pop(self.code, None)

    async def rematch(self) -> "Race":
        """Offer or accept a rematch. This player is ready in the race that is returned."""
        return await self._client.enter(races.Rematch(race=self.code))

    async def replay(self, seats: int = 1) -> "Race":
        """A new lobby on this race's deal."""
        return await self._client.enter(races.Replay(race=self.code, seats=seats), repeatable=False)

    async def record(self) -> Record:
        return await self._client.record(self.code)

    async def play(self, move: Move) -> Board:
        """Make a move, exactly once, and return the board after it."""
        async with self._moving:
            await self._mend()
            seq = (self.board.seq if self.board else 0) + 1
            try:
                return await self._send(seq, move)
            except Refusal as refusal:
                if refusal.code != ErrorCode.OUT_OF_ORDER:
                    raise
                await self._catch_up()
                if not await self._mend():
                    raise
                return await self._send(seq, move)

    async def turns(self) -> AsyncIterator[Board]:
        """Get ready, then give this player's board each time it is theirs to move, until they stop.

        The race may end while a move is being chosen, and `play` then raises `wrong_phase`.
        """
        if self.info.phase == "lobby" and self.me and not self.me.ready:
            await self.ready()
        given = None
        while self.me and not self.ended:
            if self.board is given:
                await self._client.next_change()
            elif (given := self.board) and given.status == "playing":
                yield given
            else:
                return

    async def updates(self) -> AsyncIterator["Race"]:
        """Give this race after each change, the last time once it has ended."""
        seen = -1
        while True:
            if seen == self._heard:
                await self._client.next_change()
                continue
            seen, ended = self._heard, self.ended
            yield self
            if ended:
                return

    async def result(self) -> told.Race:
        """Wait until the race is over or cancelled."""
        await self._client.until(lambda: self.ended)
        return self.info

    def hear(self, event: told.Race | Board | Scores) -> None:
        self._heard += 1
        if isinstance(event, Scores):
            self.scores = {score.id: score for score in event.players}
        elif isinstance(event, told.Race):
            self.info = event
            self.scores = {p.id: _score(p.id, p) for p in event.players}
        else:
            self.boards[event.player] = event
            if event.player not in self.scores or self.scores[event.player].seq <= event.seq:
                self.scores[event.player] = _score(event.player, event)
            if event is self.board and event.seq + 1 in self._played and not self._moving.locked():
                self._client.in_background(self.resume())

    async def resume(self) -> None:
        """Follow the race again on a new connection."""
        if self.watching or not self.me or self.info.phase == "lobby":
            # Joining a lobby could take back a seat that was given up elsewhere.
            await self._client.enter(self.watching or watching.Watch(race=self.code))
        if self.me:
            async with self._moving:
                await self._catch_up()
                await self._mend()

    async def _catch_up(self) -> None:
        await self._client.enter(races.Join(race=self.code))
        # The board follows that reply, and so comes before this one.
        await self._client.ask(Ping(), Pong)

    async def _mend(self) -> bool:
        """Send again the acknowledged moves that the store no longer has, if there are any."""
        mended = False
        while (board := self.board) and board.status == "playing" and board.seq + 1 in self._played:
            try:
                await self._send(board.seq + 1, self._played[board.seq + 1])
            except Refusal as refusal:
                if refusal.code in (ErrorCode.ILLEGAL_MOVE, ErrorCode.WRONG_PHASE):
                    self._played.clear()
                raise
            mended = True
        return mended

    async def _send(self, seq: int, move: Move) -> Board:
        board = await self._client.ask(races.Play(race=self.code, seq=seq, move=move), Board)
        self._played[seq] = move
        return board


def _score(player: str, source: Racer | Board) -> Score:
    return Score(id=player, seq=source.seq, score=source.score, status=source.status)
