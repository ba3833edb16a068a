"""The player's own table: keys and the mouse become moves, made in the order given."""

import asyncio
from collections.abc import Callable
from typing import ClassVar, cast

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from samedeal import Board, ErrorCode, Race, Refusal
from samedeal_cli.games import game_of
from samedeal_cli.games.felt import Felt, Marks
from samedeal_cli.games.hand import HOME, STOCK, WASTE, Hand, Spot, carries_from, carry_of
from samedeal_cli.tui.page import Navigator
from samedeal_protocol.games import Move

TYPE_AHEAD = 8
"""Gestures that may wait for the server. More would be made blind."""

Gesture = Callable[[Board], Move | None]


class Table(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,d", f"press('{STOCK}')", "Stock", show=False),
        Binding("w,0", f"press('{WASTE}')", "Waste", show=False),
        Binding("f", f"press('{HOME}')", "Foundation", show=False),
        *(Binding(str(n), f"press('t{n}')", f"Column {n}", show=False) for n in range(1, 8)),
        Binding("left", "step(-1)", "Left", show=False),
        Binding("right", "step(1)", "Right", show=False),
        Binding("enter", "press_at_cursor", "Pick", show=False),
    ]
    ALLOW_SELECT = False

    class Said(Message):
        """Why a move was refused, or nothing once one was made."""

        def __init__(self, words: str) -> None:
            super().__init__()
            self.words = words

    class Peeking(Message):
        """An undo was held back, since it would take the game off the leaderboards."""

        def __init__(self, seq: int) -> None:
            super().__init__()
            self.seq = seq

    def __init__(self, race: Race) -> None:
        super().__init__(id="table")
        self.race = race
        self.hand = Hand()
        self.felt: Felt | None = None
        self._gestures: asyncio.Queue[tuple[Gesture, bool]] = asyncio.Queue(TYPE_AHEAD)
        self._cursor: str | None = None
        self._grabbed: Spot | None = None
        self._dragging = False
        self._hint: tuple[int, Move] | None = None
        self.sent_at: int | None = None
        """When the move that is unanswered was sent."""
        self._peeked = False
        self.too_late = False
        """Whether the race ended while a move was on its way."""

    @property
    def counts(self) -> bool:
        """Whether a hint, or an undo of a new card, still has something to cost."""
        me = self.race.me
        helped = self._peeked or me is None or me.assisted
        info = self.race.info
        alone = info.kind == "casual" and info.settings.seats == 1
        easier = alone and info.settings.deal == "playable"
        return info.source == "server" and not (helped or easier)

    def on_mount(self) -> None:
        self.run_worker(self._make_moves())

    def render(self) -> Text:
        if not (board := self.race.board):
            return Text()
        self.felt = Felt(self.size.height, self._marks(board))
        game_of(board).lay_out(self.felt)
        return self.felt.text()

    def play(self, move: Move) -> None:
        self.hand.held = None
        self._gesture(lambda _: move)

    def undo(self, agreed: int | None = None) -> None:
        """`agreed` is the `seq` of the board on which the player has accepted the cost."""

        def undo(board: Board) -> Move | None:
            if board.undo_peeks and "undo" in board.legal and self.counts:
                if board.seq != agreed:
                    self._drop_gestures()
                    self.post_message(self.Peeking(board.seq))
                    return None
                self._peeked = True
            return "undo"

        self.hand.held = None
        self._gesture(undo)

    def send_home(self) -> None:
        """Play to the foundations for as long as anything can go there."""
        self.hand.held = None
        self._gesture(lambda b: next((m for m in b.legal if m.endswith(f">{HOME}")), None), True)

    def show_hint(self, seq: int, move: Move) -> None:
        self.hand.held, self._hint = None, (seq, move)
        self.refresh()

    def put_down(self) -> bool:
        """Whether anything was held."""
        held = self.hand.put_down()
        self.refresh()
        return held is not None

    def action_press(self, place: str) -> None:
        if self.felt and place in self.felt.places:
            self._gesture(lambda board: game_of(board).press(self.hand, Spot(place)))

    def action_step(self, by: int) -> None:
        if places := self.felt and self.felt.places:
            at = places.index(self._cursor) + by if self._cursor else places.index("t1")
            self._cursor = places[at % len(places)]
            self.refresh()

    def action_press_at_cursor(self) -> None:
        if self._cursor:
            self.action_press(self._cursor)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._grabbed = self._spot_under(event)
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._grabbed and not self._dragging and self._spot_under(event) != self._grabbed:
            self._dragging = True
            self.refresh()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        source, target = self._grabbed, self._spot_under(event)
        self._grabbed, self._dragging = None, False
        self.release_mouse()
        if not (source and target):
            self.put_down()
        elif source.place == target.place:
            self._gesture(lambda board: game_of(board).click(self.hand, source))
        else:
            self.hand.put_down()
            self._gesture(lambda board: game_of(board).drop(source, target))

    def _spot_under(self, event: events.MouseEvent) -> Spot | None:
        return self.felt.spots.get((event.x, event.y)) if self.felt else None

    def _marks(self, board: Board) -> Marks:
        if not self.race.playing:
            return Marks()
        if held := self._grabbed if self._dragging else self.hand.held:
            targets = {carry.target for carry in carries_from(board, held).values()}
            return Marks(held, targets, self._cursor)
        if self._hint and self._hint[0] == board.seq:
            if carry := carry_of(self._hint[1]):
                return Marks(Spot(carry.source, carry.cards), {carry.target}, self._cursor)
            return Marks(None, {STOCK}, self._cursor)
        return Marks(cursor=self._cursor)

    def _gesture(self, gesture: Gesture, repeat: bool = False) -> None:
        if not self._gestures.full():
            self._gestures.put_nowait((gesture, repeat))

    async def _make_moves(self) -> None:
        """Each gesture is read against the board that the one before it left."""
        while True:
            gesture, repeat = await self._gestures.get()
            try:
                while self.race.playing and self.race.board and (move := gesture(self.race.board)):
                    await self._make(move, self.race.board.seq + 1)
                    if not repeat:
                        break
            except (Refusal, ConnectionError) as refusal:
                if isinstance(refusal, Refusal) and refusal.code == ErrorCode.OUT_OF_ORDER:
                    self._overtaken(1)
                else:
                    self.post_message(self.Said(str(refusal)))
            finally:
                self.sent_at = None
            self.refresh()

    async def _make(self, move: Move, seq: int) -> None:
        self.sent_at = cast(Navigator, self.app).client.now()
        board = await self.race.play(move)
        self.too_late = board.seq < seq and move != "finish"
        self.post_message(self.Said(""))
        if board.seq > seq and not self._gestures.empty():
            self._overtaken(0)

    def _drop_gestures(self) -> None:
        while not self._gestures.empty():
            self._gestures.get_nowait()

    def _overtaken(self, dropped: int) -> None:
        """Keys that were pressed ahead were meant for cards that are no longer there."""
        dropped += self._gestures.qsize()
        self._drop_gestures()
        moves = f"{dropped} move{'s' * (dropped != 1)}"
        self.post_message(self.Said(f"{moves} did not count: the game moved on elsewhere"))
