"""One race as a client knows it, kept current by the server's pushes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from samedeal.pauses import Pauses
from samedeal.subject import Followed, Subject
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events import races as told
from samedeal_protocol.events.challenges import Ghost, Ghosts
from samedeal_protocol.events.players import Ok
from samedeal_protocol.events.races import Board, Racer, Record, Score, Scores
from samedeal_protocol.events.solving import Analysis, Coach, Hint, Lesson
from samedeal_protocol.events.watching import (
    Forecast,
    Forecasts,
    Frame,
    Frames,
    Outlooks,
    Progress,
    Spectators,
)
from samedeal_protocol.excerpts import Excerpt
from samedeal_protocol.games import Move
from samedeal_protocol.requests import races, solving, watching
from samedeal_protocol.settings import Strength
from samedeal_protocol.wire import Event

ASK_AGAIN = 10.0
"""Seconds to wait for a pushed analysis or lesson, which is lost if the connection is."""


class Race(Subject[told.Race]):
    def __init__(self, kin: Followed["Race"], info: told.Race) -> None:
        super().__init__(kin, info.race, info)
        self.boards: dict[str, Board] = {}
        """The newest board of each player that this client may see, by player id."""
        self.scores: dict[str, Score] = {}
        """Everyone's live score, by player id. Of an excerpt, those that it has."""
        self.excerpt: Excerpt | None = None
        """Set while `scores` is a part of the field."""
        self.ghosts: list[Ghost] = []
        """In an attempt at a challenge: earlier attempts, as score over time."""
        self.forecast: Forecast | None = None
        """For a spectator: each player's expected score and chance of first place."""
        self.spectators = 0
        self.idle_at: int | None = None
        """When the race will end if nobody moves."""
        self._watching: watching.Watch | None = None
        self._analysis: Analysis | None = None
        self._lessons: dict[str, Lesson] = {}
        self._played: dict[int, Move] = {}
        """Acknowledged moves by `seq`, to send again if a failover loses them."""
        self._behind: Board | None = None
        """The server's board, while it lacks some of those. Nobody should choose a move on it."""
        self._moving = asyncio.Lock()
        self._knows_the_end = False
        self._pauses = Pauses()

    @property
    def board(self) -> Board | None:
        """This player's own, once the race has started."""
        return self.boards.get(self._client.player.id)

    @property
    def me(self) -> Racer | None:
        """This player's seat, if they have one."""
        return next((p for p in self.info.players if p.id == self._client.player.id), None)

    @property
    def playing(self) -> bool:
        """Whether this player can move now."""
        return not self.ended and self.board is not None and self.board.status == "playing"

    @property
    def elapsed(self) -> int:
        """Milliseconds since the deal. In an untimed solo game, without the time away."""
        info = self.info
        now = (self.ended and info.ends_at) or self._client.now()
        away = 0 if info.settings.time_limit else self._pauses.away(now)
        return max(0, now - (info.starts_at or now) - away)

    async def ready(self, ready: bool = True) -> None:
        await self._kin.ask(races.Ready(race=self.code, ready=ready))

    async def start(self) -> None:
        """The host starts with whoever is seated."""
        await self._begin(self._kin.ask(races.Start(race=self.code)))

    async def add_bot(self, strength: Strength = "medium") -> None:
        await self._kin.ask(races.AddBot(race=self.code, strength=strength), once=True)

    async def remove(self, player: str) -> None:
        await self._kin.ask(races.RemovePlayer(race=self.code, player=player), once=True)

    async def set_listed(self, listed: bool) -> None:
        await self._kin.ask(watching.SetListed(race=self.code, listed=listed))

    async def leave(self) -> None:
        """Free the seat in a lobby, or stop at the present score."""
        await self._kin.ask(races.Leave(race=self.code))
        if self.me is None:
            self._drop()

    async def unwatch(self) -> None:
        """Stop following the race. A seat in it is kept."""
        await self._client.ask(watching.Unwatch(race=self.code), Ok)
        self._drop()

    async def rematch(self) -> "Race":
        """Offer or accept a rematch. This player is ready in the race that is returned."""
        return await self._kin.ask(races.Rematch(race=self.code))

    async def replay(self, seats: int = 1, *, running_total: bool = True) -> "Race":
        """A new lobby on this race's deal."""
        request = races.Replay(race=self.code, seats=seats, running_total=running_total)
        return await self._kin.ask(request, once=True)

    async def hint(self) -> Hint:
        return await self._client.ask(solving.GetHint(race=self.code), Hint)

    async def record(self) -> Record:
        return await self._client.ask(races.GetRecord(race=self.code), Record)

    async def progress(self, players: list[str] | None = None) -> Progress:
        request = watching.GetProgress(race=self.code, players=players)
        return await self._client.ask(request, Progress)

    async def frames(self, player: str) -> list[Frame]:
        """A player's board at the deal and after each move, once the race is over."""
        frames: list[Frame] = []
        while True:
            request = watching.GetFrames(race=self.code, player=player, offset=len(frames))
            page = await self._client.ask(request, Frames)
            frames += page.frames
            if len(frames) >= page.total or not page.frames:
                return frames

    async def forecasts(self) -> list[Outlooks]:
        """Wait for the forecast at each moment of a finished race."""
        request = watching.GetForecasts(race=self.code)
        while not (found := await self._client.ask(request, Forecasts)).complete:
            await asyncio.sleep(1)
        return found.moments

    async def analysis(self, players: list[str] | None = None) -> Analysis:
        """Wait for the solver's whole review of a finished race."""
        request = solving.GetAnalysis(race=self.code, players=players)
        while not (analysis := await self._client.ask(request, Analysis)).complete:
            with suppress(TimeoutError):
                completed = self._client.until(partial(self._completion_of, analysis))
                return await asyncio.wait_for(completed, ASK_AGAIN)
        return analysis

    async def coach(self, player: str | None = None) -> Lesson:
        """Wait for the mistakes and the luck of a finished game: this player's, or another's."""
        request = solving.GetCoach(race=self.code, player=player)
        while not (coach := await self._client.ask(request, Coach)).lesson:
            with suppress(TimeoutError):
                pushed = self._client.until(partial(self._lessons.get, coach.player))
                return await asyncio.wait_for(pushed, ASK_AGAIN)
        return coach.lesson

    async def try_from(self, seq: int, player: str | None = None) -> "Race":
        """A running solo game from the position after that move. It counts for nothing."""
        request = solving.TryFrom(race=self.code, seq=seq, player=player)
        return await self._kin.ask(request, once=True)

    async def turns(self) -> AsyncIterator[Board]:
        """Get ready, then yield this player's board each time it changes, until they stop."""
        if self.info.phase == "lobby" and self.me and not self.me.ready:
            await self.ready()
        given: Board | None = None

        def changed() -> bool:
            return self.board is not given or self.ended or not self.me

        while True:
            await self._until(changed)
            if not (self.playing and (given := self.board)):
                return
            yield given

    async def play(self, move: Move) -> Board:
        """Make a move, exactly once, and return the board after it.

        A race can end while a move is on its way. That move is then not made, and the final board
        is returned. Moves after that are refused with `wrong_phase`.
        """
        async with self._moving:
            dealt = self.board
            try:
                board = await self._play((dealt.seq if dealt else 0) + 1, move)
            except Refusal as refusal:
                if refusal.code != ErrorCode.WRONG_PHASE or not dealt or self._knows_the_end:
                    raise
                # The store refuses a late move a moment before the race is announced as over.
                await self._catch_up()
                await self._until(lambda: not self.playing)
                board = self.board or dealt
            self._knows_the_end = not self.playing
            return board

    def _completion_of(self, begun: Analysis) -> Analysis | None:
        heard = self._analysis or begun
        same = {review.id for review in heard.players} == {review.id for review in begun.players}
        return heard if same and heard.complete else None

    async def _play(self, seq: int, move: Move) -> Board:
        await self._mend()
        if self.board and self.board.seq + 1 < seq:
            raise Refusal(ErrorCode.WRONG_PHASE, "this game has ended")
        try:
            return await self._send(seq, move)
        except Refusal as refusal:
            if refusal.code != ErrorCode.OUT_OF_ORDER:
                raise
            await self._catch_up()
            await self._mend()
            if not self.board or self.board.seq + 1 != seq:
                raise
            return await self._send(seq, move, again=True)

    async def _send(self, seq: int, move: Move, *, again: bool = False) -> Board:
        """A move that is sent `again` must still follow the one that it was made after."""
        tied = again and seq - 1 in self._played and self._client.welcome.protocol > 1
        after = [self._played[seq - 1]] if tied else None
        request = races.Play(race=self.code, seq=seq, move=move, after=after)
        board = await self._client.ask(request, Board)
        self._played[seq] = move
        return board

    async def _mend(self) -> None:
        """Send again the acknowledged moves that the store no longer has, if there are any."""
        while behind := self._behind:
            try:
                await self._send(behind.seq + 1, self._played[behind.seq + 1], again=True)
            except Refusal as refusal:
                if refusal.code in (ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED):
                    raise
                await self._catch_up()
                if self._behind and self._behind.seq == behind.seq:
                    # They cannot be put back, so the server's board is the true one.
                    self._played.clear()
                    self._hear(self._behind)
                    self._client._wake()

    async def _mend_when_free(self) -> None:
        async with self._moving:
            await self._mend()

    async def _catch_up(self) -> None:
        await self._kin.ask(races.Join(race=self.code))
        # The board follows that reply, and so comes before this one.
        await self._client.ping()

    async def _resume(self) -> None:
        if self._watching or not self.me or self.info.phase == "lobby":
            # Joining a lobby could take back a seat that was given up elsewhere.
            await self._kin.ask(self._watching or watching.Watch(race=self.code))
        else:
            await self._catch_up()

    def _hear(self, event: Event) -> None:
        self._heard += 1
        if self.info.settings.seats == 1:
            self._note_pause(event)
        match event:
            case told.Race():
                self.info, self.excerpt = event, event.excerpt
                self.scores = {p.id: _score(p) for p in event.players}
            case Scores():
                self.scores = {score.id: score for score in event.players}
                self.idle_at, self.excerpt = event.idle_at, event.excerpt
            case Spectators():
                self.spectators = event.count
            case Forecast():
                self.forecast = event
            case Ghosts():
                self.ghosts = event.ghosts
            case Coach(lesson=Lesson() as lesson):
                self._lessons[event.player] = lesson
            case Analysis():
                self._analysis = event
            case Board():
                self._hear_board(event)

    def _note_pause(self, event: Event) -> None:
        """The mover is sent no scores, so their board is the only word of their move."""
        known = sum(score.seq for score in self.scores.values())
        match event:
            case told.Race(players=[player]):
                self._pauses.told(player.away or 0, moved_since=player.seq != known)
            case Scores(idle_at=int(idle_at)):
                self._pauses.moved(idle_at - round(self.info.settings.idle_limit * 1000))
            case Board() if event.seq > known:
                self._pauses.moved(self._client.now())

    def _hear_board(self, board: Board) -> None:
        if board.player == self._client.player.id:
            lost = board.status == "playing" and board.seq + 1 in self._played
            if lost and not self._behind:
                self._client._keep_up(self._mend_when_free, self._fail)
            self._behind = board if lost else None
            if lost:
                return
        self.boards[board.player] = board
        if (known := self.scores.get(board.player)) and known.seq <= board.seq:
            fresh = {"seq": board.seq, "score": board.score, "status": board.status}
            self.scores[board.player] = known.model_copy(update=fresh)


def _score(racer: Racer) -> Score:
    """Of an excerpt, with all that a row of its `scores` has."""
    wanted = {"id", "seq", "score", "status"} if racer.seat is None else set(Score.model_fields)
    return Score(**racer.model_dump(include=wanted))
