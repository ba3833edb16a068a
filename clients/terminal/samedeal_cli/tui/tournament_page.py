"""A tournament's standings, for entrants, watchers and its organiser."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, Static

from samedeal import Tournament
from samedeal_cli.drawing import name_text
from samedeal_cli.running import plain
from samedeal_cli.tui.dialogs import Confirm
from samedeal_cli.tui.page import Page
from samedeal_cli.tui.panels import GOLD, reach, spread
from samedeal_cli.tui.words import clock
from samedeal_protocol.events.tournaments import Standing, TournamentTable
from samedeal_protocol.games import mode_of

TIEBREAKS = {"time": "Time", "buchholz": "Buch.", "sonneborn_berger": "S-B"}


class TournamentPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "join", "Enter"),
        Binding("l", "leave", "Withdraw"),
        Binding("s", "start", "Start"),
        Binding("b", "add_bot", "Add a bot"),
        Binding("p", "hold", "Hold"),
        Binding("p", "resume", "Resume"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, tournament: Tournament, key: str | None = None) -> None:
        super().__init__()
        self.tournament, self._key = tournament, key
        self._standings: DataTable[Text] = DataTable(cursor_type="row", id="standings")

    def body(self) -> ComposeResult:
        yield Static(id="about")
        yield self._standings

    def draw(self) -> tuple[Text, str, str]:
        info = self.tournament.info
        if self.changed("standings", (info, self.tournament.live_round)):
            self._draw_standings()
        about = (
            f"{info.format.title()} · {mode_of(info.mode).title} · {len(info.standings)} entered"
        )
        link = plain(self.navigator.link_to("t", info.tournament))
        if info.phase == "lobby" and (warning := reach(link)):
            link += f"\n{warning}"
        if self.changed("about", text := Text.assemble(about, "\n", (link, "dim"))):
            self.query_one("#about", Static).update(text)
        entered = (me := self.tournament.me) and me.status == "active"
        prompt = "Your races open by themselves. " * bool(entered and not self.tournament.ended)
        prompt += "Enter on a player watches their table." * bool(info.races)
        return Text(f"Tournament {info.tournament} · {plain(info.name)}"), self._stage(), prompt

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        info, me, live = self.tournament.info, self.tournament.me, not self.tournament.ended
        organising = live and self.client.player.id in info.organisers
        return {
            "join": live and (not me or me.status in ("withdrawn", "absent")),
            "leave": live and me is not None and me.status == "active",
            "start": organising and info.phase == "lobby",
            "add_bot": organising and info.phase == "lobby",
            "hold": organising and info.phase == "running" and not info.held,
            "resume": organising and info.held,
        }.get(action, True)

    def action_join(self) -> None:
        self.attempt(lambda: self.client.join_tournament(self.tournament.code))

    def action_leave(self) -> None:
        async def leave() -> None:
            if await self.app.push_screen_wait(Confirm("Withdraw from it?", "Withdraw")):
                await self.tournament.leave()

        self.attempt(leave)

    def action_start(self) -> None:
        self.attempt(self.tournament.start)

    def action_add_bot(self) -> None:
        async def add() -> None:
            if strength := await self.navigator.pick_strength():
                await self.tournament.add_bots(1, strength)

        self.attempt(add)

    def action_hold(self) -> None:
        self.attempt(self.tournament.hold)

    def action_resume(self) -> None:
        self.attempt(self.tournament.resume)

    def action_back(self) -> None:
        async def back() -> None:
            if not self.tournament.me:
                await self.tournament.unwatch()
            await self.navigator.close(self)

        self.attempt(back)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        table = self._table_of(event.row_key.value or "")
        if table and (code := table.race):
            self.attempt(
                lambda: self.navigator.enter(self.client.watch(code, key=self._key), self._key)
            )
        else:
            self.say("That player has no race in this round")

    def _stage(self) -> str:
        info, now = self.tournament.info, self.client.now()
        if self.tournament.ended:
            return "Final standings" if info.phase == "over" else "Cancelled"
        if info.phase == "lobby":
            return f"Starts in {clock(info.starts_at - now)}" if info.starts_at else "Not started"
        if info.next_round_at:
            return f"Round {info.round + 1} in {clock(info.next_round_at - now + 999)}"
        return f"Round {info.round} of {info.rounds}" + ", then held" * info.held

    def _draw_standings(self) -> None:
        standings, info = self._standings, self.tournament.info
        row, scrolled = standings.cursor_row, standings.scroll_y
        standings.clear(columns=True)
        standings.add_columns(
            "", "Player", "Points", *(TIEBREAKS.get(t, plain(t)) for t in info.tiebreaks), "Now"
        )
        for standing in info.standings:
            standings.add_row(*self._cells(standing), key=standing.player.id)
        standings.move_cursor(row=row, scroll=False)
        standings.scroll_to(y=scrolled, animate=False, immediate=True)

    def _cells(self, standing: Standing) -> list[Text]:
        info, player = self.tournament.info, standing.player
        name = name_text(player, f"bold {GOLD}" if player.id == self.client.player.id else "")
        tiebreaks = [
            clock(value) if kind == "time" else f"{value:g}"
            for kind, value in zip(info.tiebreaks, standing.tiebreaks, strict=False)
        ]
        now = standing.status.removesuffix("active")
        if not now and not self.tournament.ended and (table := self._table_of(player.id)):
            seat = next(seat for seat in table.seats if seat.id == player.id)
            score = "bye" if seat.score is None else mode_of(info.mode).format_score(seat.score)
            now = score + ", playing" * seat.playing
        numbers = [Text(cell, justify="right") for cell in (f"{standing.points:g}", *tiebreaks)]
        return [Text(f"{standing.rank}."), spread(name, Text(), 26), *numbers, Text(now)]

    def _table_of(self, player: str) -> TournamentTable | None:
        tables = self.tournament.live_round.tables if self.tournament.live_round else []
        return next((t for t in tables if any(seat.id == player for seat in t.seats)), None)
