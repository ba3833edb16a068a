"""A tournament's standings, for entrants, watchers and its organiser."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import DataTable, Static

from samedeal import Tournament, Window
from samedeal_cli import tournament_cells as cells
from samedeal_cli.drawing import name_text
from samedeal_cli.namesakes import rows_told_apart
from samedeal_cli.running import plain
from samedeal_cli.tui import organising
from samedeal_cli.tui.dialogs import Confirm, Pick
from samedeal_cli.tui.field_page import FieldPage
from samedeal_cli.tui.panels import GOLD, reach, spread
from samedeal_cli.tui.tournament_words import is_removed, moved_entry, own_place, why_closed
from samedeal_cli.tui.words import clock
from samedeal_protocol.events.tournaments import Standing, TournamentTable
from samedeal_protocol.games import mode_of

TIEBREAKS = {"time": "Time", "buchholz": "Buch.", "sonneborn_berger": "S-B", "wins": "Wins"}
BESIDE_ROWS = 8
"""Lines that are neither a page's rows nor the words above them. One is for the player's own."""


class Standings(DataTable[Text]):
    """The cursor goes on from one page to the next."""

    class RanOff(Message):
        def __init__(self, direction: int) -> None:
            super().__init__()
            self.direction = direction

    def action_cursor_up(self) -> None:
        if self.cursor_row == 0:
            self.post_message(self.RanOff(-1))
        super().action_cursor_up()

    def action_cursor_down(self) -> None:
        if self.cursor_row >= self.row_count - 1:
            self.post_message(self.RanOff(1))
        super().action_cursor_down()


class TournamentPage(FieldPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "join", "Enter"),
        Binding("l", "leave", "Withdraw"),
        Binding("s", "start", "Start"),
        Binding("b", "add_bot", "Add a bot"),
        Binding("p", "hold", "Hold"),
        Binding("p", "resume", "Resume"),
        Binding("a", "applicants", "Applicants"),
        Binding("n", "next", "Next one"),
        Binding("r", "again", "Run it again"),
        Binding("e", "earlier", "Champions"),
        Binding("escape", "back", "Back"),
    ]
    TIP = "Enter on a player watches their table."
    NAME_WIDTH = 26

    def __init__(self, tournament: Tournament, key: str | None = None) -> None:
        super().__init__()
        self.tournament, self._key = tournament, key
        self._standings = Standings(cursor_type="row", id="standings")
        self._cursor_to_foot = False

    def body(self) -> ComposeResult:
        yield Static(id="about")
        yield self._standings
        yield Static(id="paging")

    def draw(self) -> tuple[Text, str, str]:
        info = self.tournament.info
        about = f"{info.format.title()} · {mode_of(info.mode).title}"
        about += f" · {self.tournament.field_size} entered"
        if info.waiting and not self.tournament.ended:
            about += f" · {info.waiting} waiting for approval"
        link = plain(self.navigator.link_to("t", info.tournament))
        warning = reach(link) if info.phase == "lobby" else ""
        lines = Text(about), *self.terms(), Text(link, "dim"), Text(warning, "dim")
        if self.changed("about", text := Text("\n").join(line for line in lines if line)):
            self.query_one("#about", Static).update(text)
        above = text.wrap(self.app.console, max(1, self.app.size.width - 2))
        self.pager.fit(self.size.height - BESIDE_ROWS - len(above))
        self._draw_page()
        heading = Text(f"Tournament {info.tournament} · {cells.title(info)}")
        return heading, self.stage(), self.prompt()

    def terms(self) -> list[Text]:
        """What the format has to say above the standings."""
        return []

    def prompt(self) -> str:
        info = self.tournament.info
        prompt, tip = own_place(info, self.client.player.id), self.TIP if info.races else ""
        if info.next:
            tip = f"Press n for the next {'season' if info.repeat else 'one'}."
        elif self.check_action("applicants", ()):
            tip = "Press a to answer the applicants."
        return f"{prompt} {tip}".strip() if len(prompt + tip) < self.size.width - 2 else prompt

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        info, me, live = self.tournament.info, self.tournament.me, not self.tournament.ended
        in_charge = live and self.client.player.id in info.organisers
        return {
            "join": live and self._may_join(),
            "leave": (live and me is not None and me.status in ("active", "paused"))
            or self.tournament.applying,
            "applicants": in_charge and bool(info.waiting),
            "next": info.next is not None,
            "again": not live and info.next is None,
            "earlier": info.previous is not None,
            "start": in_charge and info.phase == "lobby",
            "add_bot": in_charge and info.phase == "lobby",
            "hold": in_charge and info.phase == "running" and not info.held,
            "resume": in_charge and info.held,
            "turn": self.pager.needed,
            "search": self.pager.needed,
        }.get(action, True)

    def look_away(self) -> None:
        if self.tournament.info.excerpt and not self.tournament.ended:
            self._watch(Window(leaders=0), tables=False)

    def turned(self) -> None:
        self._standings.move_cursor(row=0)
        self.redraw()

    def on_standings_ran_off(self, message: Standings.RanOff) -> None:
        if 0 <= self.pager.number + message.direction <= self.pager.last:
            self.action_turn(message.direction)
            if message.direction < 0:
                self._cursor_to_foot = True
                self.redraw()

    def action_join(self) -> None:
        moved = moved_entry(self.tournament.info, self.client.player.id)
        enter = self.client.claim_entry if moved else self.client.join_tournament
        self.attempt(lambda: enter(self.tournament.code))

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

    def action_applicants(self) -> None:
        self.attempt(lambda: organising.answer_applicants(self, self.tournament))

    def action_again(self) -> None:
        self.attempt(lambda: organising.run_again(self, self.tournament))

    def action_next(self) -> None:
        self.attempt(lambda: self.navigator.attend(self.tournament.info.next or ""))

    def action_earlier(self) -> None:
        async def choose() -> None:
            seasons = [
                (f"{cells.title(s)}: {cells.champions(s) or 'no champion'}", s.tournament)
                for s in await self.tournament.seasons()
            ]
            choices = [*seasons, ("Go back", "")]
            if code := await self.app.push_screen_wait(Pick("Earlier champions", choices)):
                await self.navigator.attend(code)

        self.attempt(choose)

    def action_back(self) -> None:
        async def back() -> None:
            if not (self.tournament.me or self.tournament.applying):
                await self.tournament.unwatch()
            await self.navigator.close(self)

        if not self.end_search():
            self.attempt(back)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.open_table(event.row_key.value or "")

    def open_table(self, player: str) -> None:
        table = self.table_of(player)
        if table and (code := table.race):
            watch = partial(self.client.watch, code, players=[], key=self._key)
            self.attempt(lambda: self.navigator.enter(watch(), self._key))
        else:
            self.say("That player has no race in this round")

    def _may_join(self) -> bool:
        info, player = self.tournament.info, self.client.player.id
        if me := self.tournament.me:
            return me.status in ("withdrawn", "absent")
        if self.tournament.applying and info.approval:
            return False
        return not is_removed(info, player) and bool(
            moved_entry(info, player) or not why_closed(info)
        )

    def stage(self) -> str:
        info, now = self.tournament.info, self.client.now()
        if self.tournament.ended:
            stopped = "Removed by a moderator" if info.taken_down else "Cancelled"
            return "Final standings" if info.phase == "over" else stopped
        if info.phase == "lobby":
            return f"Starts in {clock(info.starts_at - now)}" if info.starts_at else "Not started"
        if info.next_round_at:
            return f"Round {info.round + 1} in {clock(info.next_round_at - now + 999)}"
        return f"Round {info.round} of {info.rounds}" + ", then held" * info.held

    def _draw_page(self) -> None:
        info, me = self.tournament.info, self.tournament.me
        names = [row.player.name for row in info.standings]
        own = info.standings.index(me) if me else None
        listing = self.pager.listing(rows_told_apart(info.standings), names, own, info.excerpt)
        if self.changed(
            "standings", (listing.shown, info.phase, self.tournament.live_round, self.columns())
        ):
            self._draw_standings(listing.shown)
        if self.changed("paging", caption := Text("   ").join(self.pager.caption(listing.excerpt))):
            self.query_one("#paging", Static).update(caption, layout=False)
        if not (info.excerpt or self._wanted) or self._watch(self.pager.window(), tables=True):
            if self._cursor_to_foot:
                self._standings.move_cursor(row=len(listing.shown) - 1)
            self._cursor_to_foot = False

    def _watch(self, window: Window, *, tables: bool) -> bool:
        tournament, client = self.tournament, self.client

        async def watch() -> None:
            if tournament.ended or tournament.code in client.tournaments:
                await client.watch_tournament(tournament.code, tables=tables, window=window)

        return self.ask_for((window, tables), watch)

    def _draw_standings(self, rows: list[Standing]) -> None:
        standings = self._standings
        row, scrolled = standings.cursor_row, standings.scroll_y
        standings.clear(columns=True)
        headings = [Text(words) for words in ("", "Player", "Points", *self.columns(), "Now")]
        lines = [self._cells(standing) for standing in rows]
        # The table measures its cells only when it is idle, and until then cuts them.
        for column in zip(headings, *lines, strict=True):
            standings.add_column(column[0], width=max(cell.cell_len for cell in column))
        for standing, line in zip(rows, lines, strict=True):
            standings.add_row(*line, key=standing.player.id)
        standings.move_cursor(row=row, scroll=False)
        standings.scroll_to(y=scrolled, animate=False, immediate=True)

    def columns(self) -> list[str]:
        """The headings of `details`."""
        return [TIEBREAKS.get(name, plain(name)) for name in self.tournament.info.tiebreaks]

    def details(self, standing: Standing) -> list[Text]:
        tiebreaks = zip(self.tournament.info.tiebreaks, standing.tiebreaks, strict=False)
        return [
            Text(clock(value) if kind == "time" else f"{value:g}", justify="right")
            for kind, value in tiebreaks
        ]

    def doing(self, standing: Standing) -> str:
        """What an active player is at."""
        if not (table := self.table_of(standing.player.id)):
            return ""
        seat = next(seat for seat in table.seats if seat.id == standing.player.id)
        mode = mode_of(self.tournament.info.mode)
        score = "bye" if seat.score is None else mode.format_score(seat.score)
        return score + ", playing" * seat.playing

    def _cells(self, standing: Standing) -> list[Text]:
        player = standing.player
        name = name_text(player, f"bold {GOLD}" if player.id == self.client.player.id else "")
        now = cells.status(self.tournament.info, standing)
        if not now and not self.tournament.ended:
            now = self.doing(standing)
        mark = cells.movement(standing) or cells.streak(standing)
        return [
            Text("-" if standing.unplayed else f"{standing.rank}."),
            spread(name, mark, self.NAME_WIDTH),
            Text(cells.points(self.tournament.info, standing), justify="right"),
            *self.details(standing),
            Text(now),
        ]

    def table_of(self, player: str) -> TournamentTable | None:
        tables = self.tournament.live_round.tables if self.tournament.live_round else []
        return next((t for t in tables if any(seat.id == player for seat in t.seats)), None)
