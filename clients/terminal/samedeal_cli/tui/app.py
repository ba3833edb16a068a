"""The terminal client's app: one session, and the way between its screens."""

import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from samedeal import Challenge, Client, ErrorCode, Race, RaceOptions, Refusal
from samedeal_cli.games import GAMES
from samedeal_cli.identity import caster_key, same_server, site_url, split_link
from samedeal_cli.links import challenge_behind, daily_of, first_found, is_attempt
from samedeal_cli.tui.arena_page import ArenaPage, ArenaRacePage
from samedeal_cli.tui.attempt_page import AttemptPage
from samedeal_cli.tui.challenge_page import ChallengePage
from samedeal_cli.tui.dialogs import Dialog, Pick
from samedeal_cli.tui.home_page import HomePage
from samedeal_cli.tui.league_page import LeaguePage
from samedeal_cli.tui.page import Page
from samedeal_cli.tui.race_page import RacePage
from samedeal_cli.tui.tournament_page import TournamentPage
from samedeal_protocol.games import ModeName, mode_of
from samedeal_protocol.settings import Strength
from samedeal_protocol.strategies import STRENGTHS
from samedeal_protocol.wire import Event

TICK = 0.25

DOUBLE_PRESS = 0.75

NEWCOMER = 20
"""Whoever has played so many races is no newcomer, even if none was solo."""

FORMAT_PAGES: dict[str, type[TournamentPage]] = {"league": LeaguePage, "arena": ArenaPage}

HELP = "".join(f"{game.help}\n\n" for game in GAMES.values())
HELP += """\
Left, right and Enter do the same with a cursor.
With the mouse, click a card to move it, or drag it.
In a long list of players, PgUp, PgDn, Home and End turn the page,
and / searches.
Ctrl-C quits, and `samedeal play` brings you back to your game."""


class SameDeal(App[tuple[str, bool]]):
    """Ends with a link, and whether it is to be watched, if that link is to another server."""

    CSS_PATH = "app.tcss"
    TITLE = "Same Deal"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "Help"),
        Binding("ctrl+c", "quit", "Quit", show=False, priority=True),
    ]

    def __init__(
        self,
        client: Client,
        server: str,
        mode: ModeName = "aces-up",
        options: RaceOptions | None = None,
        *,
        link: str | None = None,
        watching: bool = False,
    ) -> None:
        super().__init__()
        self.client, self.server, self.mode = client, server, mode
        self.options = options or RaceOptions()
        """For the races that this player creates."""
        self.failure: Exception | None = None
        self._link, self._watching = link, watching
        self._called_to: set[str] = set()
        self._followed: set[Challenge] = set()
        self._played_solo = False
        self._redraw_due = False
        self._pressed: dict[str, float] = {}

    @property
    def page(self) -> Page:
        """The top screen, under any dialog."""
        return next(screen for screen in reversed(self.screen_stack) if isinstance(screen, Page))

    def get_default_screen(self) -> HomePage:
        return HomePage()

    def on_mount(self) -> None:
        self.client.listeners.append(self._hear)
        self.set_interval(TICK, self._redraw)
        self.call_after_refresh(self.page.attempt, self._arrive)
        self.run_worker(self._answer_calls())

    def on_unmount(self) -> None:
        self.client.listeners.remove(self._hear)

    def action_help(self) -> None:
        if not isinstance(self.screen, Dialog):
            self.push_screen(Dialog(HELP))

    def is_repeat(self, deed: str) -> bool:
        """Whether its key was pressed a moment ago too, on this page or the one before."""
        before, self._pressed[deed] = self._pressed.get(deed, -math.inf), time.monotonic()
        return self._pressed[deed] - before < DOUBLE_PRESS

    def link_to(self, kind: str, code: str) -> str:
        return f"{self.client.welcome.public_url or site_url(self.server)}/{kind}/{code}"

    def link_to_challenge(self, challenge: Challenge) -> str:
        info = challenge.info
        if info.day:
            return self.link_to("daily", f"{info.mode}/{info.day}")
        return self.link_to("c", challenge.code)

    def variant_of(self, mode: ModeName) -> ModeName:
        """The menu's choice, if that is a variant of the same game."""
        return self.mode if mode_of(self.mode).game == mode_of(mode).game else mode

    def withdraw_offers(self) -> None:
        """A player at a table is no longer waiting for a rematch."""

        async def withdraw(race: Race) -> None:
            with suppress(Refusal, ConnectionError):
                if race.info.host == self.client.player.id:
                    await race.leave()
                elif race.me and race.me.ready:
                    await race.ready(False)

        for race in self.client.races.values():
            if race.info.previous and race.info.phase == "lobby":
                self.run_worker(withdraw(race))

    async def pick_strength(self) -> Strength | None:
        choices = [(strength.title(), strength) for strength in STRENGTHS]
        return await self.push_screen_wait(Pick("How strong a bot?", choices))

    async def create(self, mode: ModeName, seats: int) -> Race:
        options = self.options.copy()
        options["seats"] = seats
        return await self.client.create(mode, **options)

    async def solo(self, mode: ModeName) -> None:
        race = await self._first_solo(mode) or await self.create(mode, 1)
        await race.ready()
        await self.show(race)

    async def _first_solo(self, mode: ModeName) -> Race | None:
        """A playable deal, for a newcomer who has chosen no deal, if the server can give one."""
        first, self._played_solo = not self._played_solo, True
        if (
            not first
            or self.client.welcome.protocol < 2
            or {"deal", "seed", "deck"} & {*self.options}
        ):
            return None
        with suppress(Refusal):
            past = (await self.client.profile(races=NEWCOMER)).races
            if len(past) < NEWCOMER and all(race.players > 1 for race in past):
                options = self.options.copy()
                options["seats"], options["deal"] = 1, "playable"
                return await self.client.create(mode, **options)
        return None

    async def go_to(self, text: str, *, watching: bool) -> None:
        """Open what a code or a link names. A race that cannot be joined is watched."""
        server, code, kind = split_link(text, self.server)
        if not any(same_server(server, s) for s in (self.server, self.client.welcome.public_url)):
            self.exit((text, watching))
            return
        key = caster_key(text)
        ways: dict[str, Callable[[], Awaitable[None]]] = {
            "r": lambda: self._go_to_race(code, key, watching),
            "t": lambda: self._go_to_tournament(code, key, watching),
            "c": lambda: self.open_challenge(self.client.watch_challenge(code)),
        }
        if kind == "daily":
            await self.open_challenge(self.client.watch_daily(*daily_of(code, self.mode)))
        else:
            await first_found(ways, kind)

    async def open_challenge(self, asked: Awaitable[Challenge]) -> None:
        """It takes the place of the race or the challenge that led to it."""
        self.follow(challenge := await asked)
        await self.close_dialogs()
        if isinstance(self.page, RacePage) and isinstance(self.screen_stack[-2], ChallengePage):
            await self.close(self.page)
        if isinstance(page := self.page, ChallengePage) and page.challenge is challenge:
            return
        replaced = isinstance(page, RacePage | ChallengePage)
        await (self.switch_screen if replaced else self.push_screen)(ChallengePage(challenge))
        page.look_away()
        self.run_worker(self.drop_challenges())

    def follow(self, challenge: Challenge) -> None:
        self._followed.add(challenge)

    async def drop_challenges(self) -> None:
        """What happens in a challenge is news only to somebody who is not watching it."""
        for challenge in list(self._followed):
            pages = (page for page in self.screen_stack if isinstance(page, Page))
            if challenge in self._followed and all(p.challenge is not challenge for p in pages):
                self._followed.remove(challenge)
                with suppress(Refusal, ConnectionError):
                    await challenge.unwatch()

    async def attend(self, code: str, key: str | None = None) -> None:
        tournament = await self.client.watch_tournament(code, tables=True)
        await self.close_dialogs()
        page = self.page
        await self.push_screen(
            FORMAT_PAGES.get(tournament.info.format, TournamentPage)(tournament, key)
        )
        page.look_away()

    async def return_to(self, tournament: str) -> None:
        """From a race or a round of it, whether or not that was reached through its page."""
        await self.close_dialogs()
        while isinstance(self.page, RacePage | ChallengePage):
            await self.close(self.page)
        if not (
            isinstance(page := self.page, TournamentPage) and page.tournament.code == tournament
        ):
            await self.attend(tournament)

    async def enter(self, asked: Awaitable[Race], key: str | None = None) -> Race:
        await self.show(race := await asked, key)
        return race

    async def show(self, race: Race, key: str | None = None) -> None:
        """One race replaces another, so that going back always leads to where it was chosen."""
        self._called_to.add(race.code)
        if not isinstance(page := self.page, RacePage) or page.race is not race:
            await self.close_dialogs()
            opening = self.switch_screen if isinstance(page, RacePage) else self.push_screen
            await opening(self._page_of(race, key))
            page.look_away()

    async def close(self, page: Page) -> None:
        if self.screen is page:
            await self.pop_screen()
            page.look_away()

    async def close_dialogs(self) -> None:
        while isinstance(self.screen, Dialog):
            await self.screen.dismiss(None)

    def _page_of(self, race: Race, key: str | None) -> RacePage:
        tournament = self.client.tournaments.get(race.info.tournament or "")
        if race.me and tournament and tournament.info.format == "arena":
            return ArenaRacePage(race, tournament)
        return AttemptPage(race) if is_attempt(race) and race.me else RacePage(race, key)

    async def _arrive(self) -> None:
        for code in self.client.welcome.races:
            with suppress(Refusal):
                await self.client.join(code)
        races = self.client.races.values()
        urgent = [race for race in races if race.info.settings.seats > 1 or is_attempt(race)]
        if self._link:
            await self.go_to(self._link, watching=self._watching)
        elif self._watching and isinstance(home := self.page, HomePage):
            await home.choose_live_race()
        elif begun := [race for race in urgent if race.info.phase != "lobby"]:
            await self.show(begun[0])

    async def _go_to_race(self, code: str, key: str | None, watching: bool) -> None:
        race, why = None, ""
        if not watching and not key:
            try:
                race = await self.client.join(code)
            except Refusal as refusal:
                if refusal.code not in (ErrorCode.RACE_FULL, ErrorCode.WRONG_PHASE):
                    raise
                why = f"{refusal}, so you are watching"
        if not race or race.ended:
            race = await self.client.watch(code, players=[], key=key, newest=True)
        if challenge := challenge_behind(race):
            if not race.ended:
                await race.unwatch()
            await self.open_challenge(self.client.watch_challenge(challenge))
        else:
            await self.show(race, key)
            self.page.say(why)

    async def _go_to_tournament(self, code: str, key: str | None, watching: bool) -> None:
        await self.attend(code, key)
        if not watching and isinstance(page := self.page, TournamentPage):
            page.call_after_refresh(page.run_action, "join")

    def _call(self) -> Race | None:
        """A race that the server has paired this player in, unless they are racing already."""
        page = self.page
        if isinstance(page, RacePage) and page.race.playing and page.race.info.settings.seats > 1:
            return None
        paired = (r for r in self.client.races.values() if r.info.kind in ("tournament", "quick"))
        return next((race for race in paired if race.me and race.code not in self._called_to), None)

    async def _answer_calls(self) -> None:
        try:
            while True:
                race = await self.client.until(self._call)
                self._called_to.add(race.code)
                pages = (page for page in self.screen_stack if isinstance(page, TournamentPage))
                code = race.info.tournament
                if code and all(page.tournament.code != code for page in pages):
                    with suppress(Refusal):
                        await self.attend(code)
                self.bell()
                await self.show(race)
        except (Refusal, ConnectionError) as failure:
            self.failure = failure
            self.exit()

    def _hear(self, event: Event) -> None:
        if not self._redraw_due:
            self._redraw_due = True
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._redraw_due = False
        if self.is_running and self.screen_stack:
            self.page.redraw()
