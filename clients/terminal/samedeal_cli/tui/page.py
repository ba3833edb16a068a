"""What every full screen has: a heading, a line for news, and the keys at the foot."""

from collections.abc import Awaitable, Callable
from typing import Protocol, cast

from pydantic import ValidationError
from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer, Static

from samedeal import Challenge, Client, Race, RaceOptions, Refusal, Strength
from samedeal_cli.running import plain
from samedeal_cli.tui.panels import spread
from samedeal_cli.tui.words import sentence
from samedeal_protocol.games import ModeName
from samedeal_protocol.wire import explain


class Navigator(Protocol):
    """What a page may ask of the app: the player's choices, and the way to other pages."""

    client: Client
    server: str
    mode: ModeName
    options: RaceOptions

    @property
    def page(self) -> "Page": ...

    def is_repeat(self, deed: str) -> bool: ...
    def link_to(self, kind: str, code: str) -> str: ...
    def link_to_challenge(self, challenge: Challenge) -> str: ...
    def follow(self, challenge: Challenge) -> None: ...
    def variant_of(self, mode: ModeName) -> ModeName: ...
    def withdraw_offers(self) -> None: ...
    async def pick_strength(self) -> Strength | None: ...
    async def create(self, mode: ModeName, seats: int) -> Race: ...
    async def solo(self, mode: ModeName) -> None: ...
    async def go_to(self, text: str, *, watching: bool) -> None: ...
    async def attend(self, code: str, key: str | None = None) -> None: ...
    async def return_to(self, tournament: str) -> None: ...
    async def open_challenge(self, asked: Awaitable[Challenge]) -> None: ...
    async def drop_challenges(self) -> None: ...
    async def enter(self, asked: Awaitable[Race], key: str | None = None) -> Race: ...
    async def show(self, race: Race, key: str | None = None) -> None: ...
    async def close(self, page: "Page") -> None: ...


class Page(Screen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.said = ""
        self.challenge: Challenge | None = None
        """The one whose news it shows."""
        self._busy = self._laid_out = False
        self._drawn: dict[str, object] = {}

    @property
    def navigator(self) -> Navigator:
        return cast(Navigator, self.app)

    @property
    def client(self) -> Client:
        return self.navigator.client

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        yield from self.body()
        yield Static(id="news")
        yield Footer(compact=True, show_command_palette=False)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self) -> tuple[Text, str, str]:
        """Bring the body up to date, and give the heading, its right corner, and a prompt."""
        raise NotImplementedError

    def while_offline(self) -> str:
        return "Your game is safe on the server."

    def look_away(self) -> None:
        """It has been covered or closed, so the server need not send what only it shows."""

    def on_mount(self) -> None:
        self._laid_out = True
        self.redraw()

    def on_unmount(self) -> None:
        self._laid_out = False

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not self._laid_out or not self.query("#news"):
            return
        heading, corner, prompt = self.draw()
        news = Text(plain(sentence(self.said)), "bold #ffd95e") if self.said else Text(prompt)
        if not self.client.connected:
            news = Text(f"Reconnecting… {self.while_offline()}", "bold #ff9b8a")
        top = spread(heading, Text(corner), self.size.width - 2)
        for id, text in ("#heading", top), ("#news", news):
            if self.changed(id, text):
                self.query_one(id, Static).update(text, layout=False)
        actions = [binding.action for _, binding in self._bindings]
        if self.changed("keys", [self.check_action(action, ()) for action in actions]):
            self.refresh_bindings()

    def changed(self, part: str, shows: object) -> bool:
        """Whether a part shows anything other than when this was last asked."""
        stale = part not in self._drawn or self._drawn[part] != shows
        self._drawn[part] = shows
        return stale

    def say(self, words: str) -> None:
        self.said = words
        self.redraw()

    def copy(self, text: str, what: str) -> None:
        self.app.copy_to_clipboard(text)
        self.say(f"{what} is copied, if your terminal allows that")

    def attempt(self, work: Callable[[], Awaitable[object]]) -> None:
        """Do one thing at a time, without holding up the screen. A refusal is shown as news."""

        async def guarded() -> None:
            try:
                await work()
            except (Refusal, ConnectionError) as refusal:
                self._report(str(refusal))
            except ValidationError as error:
                self._report(explain(error))
            finally:
                self._busy = False

        if not self._busy:
            self._busy = True
            self.say("")
            # The app owns it, since the work may replace this very screen.
            self.app.run_worker(guarded())

    def _report(self, words: str) -> None:
        (self if self.is_attached else self.navigator.page).say(words)
