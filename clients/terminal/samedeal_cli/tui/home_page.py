"""The first screen: choose a game, and what to do with it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ClassVar, get_args

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import OptionList, Static, Tab, Tabs

from samedeal_cli.drawing import card_text, name_text
from samedeal_cli.running import plain
from samedeal_cli.tui import panels
from samedeal_cli.tui.dialogs import Ask, Dialog, Pick
from samedeal_cli.tui.page import Page
from samedeal_protocol.events.tournaments import FormatName
from samedeal_protocol.games import MODES, mode_of

Deed = Callable[[], Awaitable[object]]
MOST_RESUMED = 3


class HomePage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "switch(-1)", "Game", show=False, priority=True),
        Binding("right", "switch(1)", "Game", priority=True),
        Binding("q", "app.quit", "Quit"),
    ]
    AUTO_FOCUS = "OptionList"

    def body(self) -> ComposeResult:
        aces = Text(" ").join(card_text(f"A{suit}") for suit in "SHDC")
        with Vertical(id="home"):
            yield Static(Text.assemble(aces, ("   Everyone plays the same deal.", "bold")))
            modes = (Tab(mode.title, id=name) for name, mode in MODES.items())
            tabs = Tabs(*modes, active=self.navigator.mode)
            tabs.can_focus = False
            yield tabs
            yield OptionList(compact=True)

    def draw(self) -> tuple[Text, str, str]:
        labels = [(label, about) for label, about, _ in self._menu()]
        if self.changed("menu", labels):
            menu = self.query_one(OptionList)
            menu.set_options(
                Text.assemble(f" {label:<17}", (about, "dim")) for label, about in labels
            )
            menu.highlighted = 0
        heading = Text.assemble("Same Deal · ", name_text(self.client.player))
        return (
            heading,
            plain(self.navigator.server),
            "Arrows choose, Enter goes. The mouse works too.",
        )

    def action_switch(self, by: int) -> None:
        tabs = self.query_one(Tabs)
        (tabs.action_next_tab if by > 0 else tabs.action_previous_tab)()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        self.navigator.mode = next(name for name in MODES if name == event.tab.id)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.attempt(self._menu()[event.option_index][2])

    def _menu(self) -> list[tuple[str, str, Deed]]:
        navigator, client = self.navigator, self.client
        unfinished = [race for race in client.races.values() if race.me][-MOST_RESUMED:]
        return [
            *(
                ("Resume", panels.heading(race), partial(navigator.show, race))
                for race in unfinished
            ),
            ("Solo", "At your own pace, with hints", lambda: navigator.solo(navigator.mode)),
            ("Quick match", "A rated race against whoever is waiting", self._quick_match),
            ("Race friends", "Open a lobby and share its link", self._host),
            ("Race a bot", "Easy, medium or hard", self._race_a_bot),
            ("Daily deal", "One deal for everyone, one attempt", self._daily),
            ("Join", "A race or a tournament, by its code or link", self._join),
            ("Watch", "Races that are running now", self.choose_live_race),
            ("Tournaments", "Enter, follow or organise one", self._tournaments),
            ("Your name", "What others see", self._rename),
        ]

    async def _quick_match(self) -> None:
        words = f"Looking for an opponent at {MODES[self.navigator.mode].title}…"
        waiting = Pick(words, [("Stop looking", False), ("Race a bot instead", True)])
        answer: asyncio.Future[bool | None] = asyncio.Future()
        await self.app.push_screen(waiting, answer.set_result)
        pairing = asyncio.create_task(self.client.quick_match(self.navigator.mode))
        either: list[asyncio.Future[Any]] = [pairing, answer]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            pairing.cancel()
        await asyncio.wait([pairing])
        if not pairing.cancelled():
            if self.app.screen is waiting:
                await waiting.dismiss()
            await self.navigator.show(pairing.result())
        elif answer.result():
            await self._race_a_bot()

    async def _host(self) -> None:
        choices = [("One friend", 2), *((f"Up to {n} players", n) for n in (4, 8, 50, 500))]
        if seats := await self.app.push_screen_wait(Pick("How many?", choices)):
            await self.navigator.enter(self.navigator.create(self.navigator.mode, seats))

    async def _race_a_bot(self) -> None:
        if strength := await self.navigator.pick_strength():
            race = await self.navigator.create(self.navigator.mode, 2)
            await race.add_bot(strength)
            await race.ready()
            await self.navigator.show(race)

    async def _daily(self) -> None:
        total = self.navigator.options.get("running_total", True)
        await self.navigator.enter(self.client.daily(self.navigator.mode, running_total=total))

    async def _join(self) -> None:
        if text := await self.app.push_screen_wait(Ask("Type a code, or paste a link")):
            await self.navigator.go_to(text, watching=False)

    async def choose_live_race(self) -> None:
        choices = []
        for race in (await self.client.live_races()).races:
            mode = mode_of(race.mode)
            leaders = (f"{name_text(p)} {mode.format_score(p.score)}" for p in race.leaders)
            choices.append((f"{mode.title}: {', '.join(leaders)}", race.race))
        question = "Watch which race?" if choices else "No listed race is running."
        code = await self.app.push_screen_wait(Pick(question, [*choices, ("Type a code…", "")]))
        if code == "":
            code = await self.app.push_screen_wait(Ask("Type a code, or paste a link"))
        if code:
            await self.navigator.go_to(code, watching=True)

    async def _tournaments(self) -> None:
        found = await self.client.list_tournaments()
        choices = {
            t.tournament: f"{plain(t.name)} · {t.format} · {t.players} entered · {t.phase}"
            for t in (*found.mine, *found.listed)
        }
        options = [*((label, code) for code, label in choices.items()), ("Organise one…", "")]
        code = await self.app.push_screen_wait(Pick("Tournaments", options))
        if code:
            await self.navigator.attend(code)
        elif code == "":
            await self._organise()

    async def _organise(self) -> None:
        formats: list[tuple[str, FormatName]] = [(f.title(), f) for f in get_args(FormatName)]
        name = await self.app.push_screen_wait(Ask("Name the tournament"))
        if name and (format := await self.app.push_screen_wait(Pick("Which format?", formats))):
            deal = self.navigator.options.get("deal", "winnable")
            made = await self.client.create_tournament(name, format, self.navigator.mode, deal=deal)
            keep = "Write down this recovery key. It makes you the organiser on another device, "
            keep += f"and is shown only now.\n\n{made.recovery_key}"
            await self.app.push_screen_wait(Dialog(keep))
            await self.navigator.attend(made.code)

    async def _rename(self) -> None:
        if name := await self.app.push_screen_wait(Ask("Your name", self.client.player.name)):
            await self.client.rename(name)
