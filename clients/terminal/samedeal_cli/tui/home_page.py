"""The first screen: choose a game, and what to do with it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import OptionList, Static, Tab, Tabs

from samedeal import ChallengeOptions, Race, Refusal
from samedeal_cli.drawing import card_text, name_text
from samedeal_cli.running import plain
from samedeal_cli.standings import phase_in_words
from samedeal_cli.tournament_cells import title
from samedeal_cli.tui import panels
from samedeal_cli.tui.challenge_words import is_news, news_in_words, try_in_words
from samedeal_cli.tui.dialogs import Ask, Confirm, Pick
from samedeal_cli.tui.organising import organise
from samedeal_cli.tui.page import Page
from samedeal_cli.tui.quick_match import find_opponent
from samedeal_protocol.events.challenges import ChallengeNews, Challenges
from samedeal_protocol.games import MODES, mode_of

Deed = Callable[[], Awaitable[object]]
MOST_RESUMED, MOST_NEWS = 3, 4
NEWS, NEWS_EVERY = "News", 30
CHALLENGE_RULES = "deal", "undo", "time_limit", "countdown"


class HomePage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "switch(-1)", "Game", show=False, priority=True),
        Binding("right", "switch(1)", "Game", priority=True),
        Binding("q", "app.quit", "Quit"),
    ]
    AUTO_FOCUS = "OptionList"

    def __init__(self) -> None:
        super().__init__()
        self._news: Challenges | None = None
        self._deeds: list[Deed] = []

    def on_mount(self) -> None:
        self.set_interval(NEWS_EVERY, self._ask_for_news)

    def on_screen_resume(self) -> None:
        self._ask_for_news()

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
        menu = self.query_one(OptionList)
        if self.changed("connected", self.client.connected):
            self._ask_for_news()
        entries = self._menu()
        self._deeds = [deed for _, _, deed in entries]
        labels = [(label, about) for label, about, _ in entries]
        if self.changed("menu", labels):
            # News comes by itself, and must not move the highlight from under a finger.
            resumed = [about for label, about in labels if label == "Resume"]
            at = 0 if self.changed("resumed", resumed) else menu.highlighted or 0
            menu.set_options(_entry(label, about) for label, about in labels)
            menu.highlighted = min(at, len(labels) - 1)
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
        self.attempt(self._deeds[event.option_index])

    def _ask_for_news(self) -> None:
        async def ask() -> None:
            await self.navigator.drop_challenges()
            with suppress(Refusal, ConnectionError):
                self._news = await self.client.list_challenges()

        if self.app.screen is self and self.client.connected and self.client.welcome.protocol > 1:
            self.run_worker(ask())

    def _news_entries(self, room: int) -> list[tuple[str, str, Deed]]:
        me, now = self.client.player.id, self.client.now()
        rows = [row for row in self._news.challenges if is_news(row, now)] if self._news else []
        return [
            (NEWS, news_in_words(row, me, now), partial(self._open_news, row))
            for row in rows[:room]
        ]

    def _about_daily(self) -> str:
        news = self._news
        for daily in news.dailies if news else ():
            if news and daily.race and (daily.day, daily.mode) == (news.today, self.navigator.mode):
                return f"Today's try is {'used: ' if daily.mine else ''}{try_in_words(daily)}"
        return "One deal for everyone: one attempt, ten minutes"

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
            ("Challenge a friend", "Play now, and they play the same deal later", self._challenge),
            ("Race a bot", "From easy to expert", self._race_a_bot),
            ("Daily deal", self._about_daily(), self._daily),
            ("Challenges", "Those that are open, and yesterday's deal", self._challenges),
            ("Join", "A race, challenge or tournament, by code or link", self._join),
            ("Watch", "Races that are running now", self.choose_live_race),
            ("Tournaments", "Enter, follow or organise one", self._tournaments),
            ("Your name", "What others see", self._rename),
            *self._news_entries(MOST_NEWS - len(unfinished)),
        ]

    async def _quick_match(self) -> None:
        found = await find_opponent(self.app, self.client, self.navigator.mode)
        if isinstance(found, Race):
            await self.navigator.show(found)
        elif found == "bot":
            await self._race_a_bot()

    async def _challenge(self) -> None:
        chosen = self.navigator.options.items()
        rules = cast(ChallengeOptions, {k: v for k, v in chosen if k in CHALLENGE_RULES})
        await self.navigator.open_challenge(
            self.client.create_challenge(self.navigator.mode, **rules)
        )

    async def _challenges(self) -> None:
        news, me, now = (
            await self.client.list_challenges(),
            self.client.player.id,
            self.client.now(),
        )
        choices = [
            (plain(f"{row.challenge} · {news_in_words(row, me, now)}"), row.challenge)
            for row in news.challenges
        ]
        choices += [
            (plain(f"Daily deal {daily.day}: {try_in_words(daily)}"), daily.challenge)
            for daily in news.dailies
            if daily.mode == self.navigator.mode
        ]
        question = "Your challenges" if choices else "You have no open challenges."
        if code := await self.app.push_screen_wait(Pick(question, [*choices, ("Go back", "")])):
            await self._open_challenge(code)

    async def _open_news(self, news: ChallengeNews) -> None:
        if news.league:
            await self.navigator.attend(news.league.tournament)
        else:
            await self._open_challenge(news.challenge)

    async def _open_challenge(self, code: str) -> None:
        await self.navigator.open_challenge(self.client.watch_challenge(code))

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
        navigator, client = self.navigator, self.client
        if client.welcome.protocol > 1:
            await navigator.open_challenge(client.watch_daily(navigator.mode))
            return
        terms = "You have one attempt, of 10:00. The clock runs on if you leave."
        if await self.app.push_screen_wait(Confirm(terms, "Play")):
            total = navigator.options.get("running_total", True)
            await navigator.enter(client.daily(navigator.mode, running_total=total))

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
            t.tournament: plain(f"{title(t)} · {t.format} · {t.players} entered · ")
            + phase_in_words(t)
            for t in (*found.scheduled, *found.mine, *found.listed)
        }
        options = [*((label, code) for code, label in choices.items()), ("Organise one…", "")]
        code = await self.app.push_screen_wait(Pick("Tournaments", options))
        if code:
            await self.navigator.attend(code)
        elif code == "":
            await organise(self)

    async def _rename(self) -> None:
        if name := await self.app.push_screen_wait(Ask("Your name", self.client.player.name)):
            await self.client.rename(name)


def _entry(label: str, about: str) -> Text:
    styles = (f"bold {panels.GOLD}", panels.GOLD) if label == NEWS else ("", "dim")
    return Text.assemble((f" {label:<20}", styles[0]), (about, styles[1]))
