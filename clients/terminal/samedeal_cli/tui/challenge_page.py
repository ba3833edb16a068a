"""A challenge or a day's deal: what it asks, its standings, and the way to the one attempt."""

from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from samedeal import Challenge, Window
from samedeal_cli.drawing import name_text
from samedeal_cli.namesakes import rows_told_apart
from samedeal_cli.running import plain
from samedeal_cli.tui import challenge_words as words
from samedeal_cli.tui.dialogs import Confirm
from samedeal_cli.tui.field_page import FieldPage
from samedeal_cli.tui.panels import GOLD, GREEN, reach, spread
from samedeal_cli.tui.words import clock
from samedeal_protocol.events.challenges import Attempt
from samedeal_protocol.excerpts import DEFAULT_WINDOW
from samedeal_protocol.games import MODES, mode_of

BESIDE_ROWS = 8
"""Lines that are neither a page's rows nor the words above them. One is for the player's own."""


def can_answer(challenge: Challenge) -> bool:
    return challenge.info.mine is not None and challenge.info.tally is not None


class ChallengePage(FieldPage):
    # Not Enter, which opens this page: pressed twice, it would use the attempt.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "play", "Play"),
        Binding("p", "resume", "Resume"),
        Binding("p", "practise", "Practise"),
        Binding("v", "result", "Result"),
        Binding("r", "answer", "Challenge back"),
        Binding("t", "league", "League"),
        Binding("c", "copy", "Copy link"),
        Binding("x", "close", "Close"),
        Binding("escape", "back", "Back"),
    ]
    AUTO_FOCUS = ""

    def __init__(self, challenge: Challenge) -> None:
        super().__init__()
        self.challenge: Challenge = challenge

    def body(self) -> ComposeResult:
        yield Static(id="about")
        yield Static(id="attempts")
        yield Static(id="paging")

    def draw(self) -> tuple[Text, str, str]:
        info, pager, me = self.challenge.info, self.pager, self.client.player.id
        about = self._about()
        if self.changed("about", about):
            self.query_one("#about", Static).update(about)
        lines = about.wrap(self.app.console, max(1, self.app.size.width - 2))
        pager.fit(self.app.size.height - BESIDE_ROWS - len(lines))
        rows = rows_told_apart(info.standings)
        own = next((index for index, row in enumerate(rows) if row.player.id == me), None)
        listing = pager.listing(rows, [row.player.name for row in rows], own, info.excerpt)
        if self.changed("attempts", listing.shown):
            self.query_one("#attempts", Static).update(self._table(listing.shown), layout=False)
        if self.changed("paging", caption := Text("   ").join(pager.caption(listing.excerpt))):
            self.query_one("#paging", Static).update(caption, layout=False)
        if info.excerpt and self.navigator.page is self:
            self._watch(pager.window())
        corner = f"{info.playing:,} playing now" if info.playing else ""
        heading = Text(plain(f"{words.title(info)} · {mode_of(info.mode).title}"))
        return heading, corner if info.phase == "open" else "Closed", self._prompt()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        info = self.challenge.info
        is_open = info.phase == "open"
        return {
            "play": is_open and not info.race and not info.mine and info.kind != "quick",
            "resume": info.race is not None and not info.mine,
            "practise": self.challenge.ended,
            "result": info.race is not None and info.mine is not None,
            "answer": can_answer(self.challenge),
            "league": info.league is not None,
            "copy": info.kind != "quick",
            "close": is_open and info.by is not None and info.by.id == self.client.player.id,
            "turn": self.pager.needed,
            "search": self.pager.needed,
        }.get(action, True)

    def while_offline(self) -> str:
        if self.check_action("resume", ()):
            return "Your attempt's clock runs on."
        return "These standings may be out of date."

    def look_away(self) -> None:
        if self.challenge.info.excerpt and self in self.app.screen_stack:
            self._watch(DEFAULT_WINDOW)

    def action_play(self) -> None:
        async def play() -> None:
            info, navigator = self.challenge.info, self.navigator
            if info.kind == "daily" and not navigator.options.get("running_total", True):
                mode = next(name for name in MODES if name == info.mode)
                await navigator.enter(self.client.daily(mode, running_total=False))
            else:
                await navigator.enter(self.challenge.play())

        self.attempt(play)

    def action_resume(self) -> None:
        self.attempt(lambda: self.navigator.enter(self.challenge.play()))

    def action_result(self) -> None:
        self.action_resume()

    def action_practise(self) -> None:
        self.attempt(lambda: self.navigator.enter(self.challenge.practise()))

    def action_answer(self) -> None:
        self.attempt(lambda: self.navigator.open_challenge(self.challenge.back()))

    def action_league(self) -> None:
        if league := self.challenge.info.league:
            self.attempt(lambda: self.navigator.return_to(league.tournament))

    def action_copy(self) -> None:
        self.copy(self.navigator.link_to_challenge(self.challenge), "The link")

    def action_close(self) -> None:
        async def close() -> None:
            question = "Close it? Nobody else can then play, and its deal becomes public."
            if await self.app.push_screen_wait(Confirm(question, "Close it")):
                await self.challenge.close()

        self.attempt(close)

    def action_back(self) -> None:
        if not self.end_search():
            self.app.run_worker(self.navigator.close(self))

    def _about(self) -> Text:
        info = self.challenge.info
        lines = [Text(words.invitation(info, self.client.player.id), "bold")]
        if info.mine:
            lines.append(Text(words.outcome(info, info.mine), f"bold {GREEN}"))
        elif info.race:
            lines.append(Text("Your attempt has begun, and its clock is running.", f"bold {GOLD}"))
        elif self.check_action("play", ()):
            lines.append(Text(words.terms(info), f"bold {GOLD}"))
        lines += [Text(words.tally(info)), Text(words.bot_score(info)), Text(words.closing(info))]
        if info.on_honour:
            lines.append(Text("Its deal could be known, so it counts on no leaderboard.", "dim"))
        if info.seed:
            lines.append(Text(plain(f"Seed {info.seed}"), "dim"))
        if info.kind != "quick":
            link = plain(self.navigator.link_to_challenge(self.challenge))
            lines.append(Text.assemble("Link  ", (link, "bold")))
            if self.check_action("close", ()):
                lines.append(Text(reach(link), "dim"))
        return Text("\n").join(line for line in lines if line)

    def _table(self, rows: list[Attempt]) -> RenderableType:
        if not rows:
            return Group()
        info = self.challenge.info
        table = Table("", "", "Score", "Time", "", box=None, pad_edge=False, header_style="dim")
        table.columns[0].justify = table.columns[2].justify = table.columns[3].justify = "right"
        for row in rows:
            maker = info.by is not None and row.player.id == info.by.id
            notes = "challenger" * maker, "solved" * row.won, "assisted" * row.assisted
            table.add_row(
                f"{row.rank}." if row.rank and info.ranked > 1 else "",
                spread(name_text(row.player), Text(), 26),
                mode_of(info.mode).format_score(row.score),
                clock(row.time),
                Text(", ".join(note for note in notes if note), "dim"),
                style=f"bold {GOLD}" if row.player.id == self.client.player.id else "",
            )
        return table

    def _prompt(self) -> str:
        info = self.challenge.info
        if self.check_action("play", ()):
            return "Press p to play. Nothing starts until you do."
        if self.check_action("resume", ()):
            return "Press p to go back to your game."
        if info.next and info.tally and info.mine:
            return f"There is a next round with {name_text(info.tally.players[1])}: press r."
        if self.challenge.ended:
            late = "" if info.mine else "It is too late for an attempt. "
            return f"{late}Press p to practise this deal, for nothing."
        if info.kind == "quick" and not info.mine:
            return "This deal is played only through quick match."
        return "The deal stays secret until it has closed and its last attempt has ended."

    def _watch(self, window: Window) -> None:
        code, client = self.challenge.code, self.client
        self.ask_for(window, lambda: client.watch_challenge(code, window=window))
