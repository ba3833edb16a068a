"""A screen with a field of players: its keys for paging, and telling the server what it shows."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Input

from samedeal import Refusal
from samedeal_cli.tui.dialogs import Ask
from samedeal_cli.tui.page import Page
from samedeal_cli.tui.paging import Pager
from samedeal_protocol.settings import MAX_SEATS


class FieldPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "turn(-1)", show=False, priority=True),
        Binding("pagedown", "turn(1)", show=False, priority=True),
        Binding("home", f"turn({-MAX_SEATS})", show=False, priority=True),
        Binding("end", f"turn({MAX_SEATS})", show=False, priority=True),
        Binding("slash", "search", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.pager = Pager()
        self._owner = self.app
        """A page that has been closed has a last request to make."""
        self._wanted: tuple[object, Callable[[], Awaitable[object]]] | None = None
        self._granted: object = None
        self._asking = False

    def action_turn(self, pages: int) -> None:
        self.pager.turn(pages)
        self.turned()

    async def action_search(self) -> None:
        """Later keys wait for the box, or letters that came in one burst would act on the page."""

        def search(text: str | None) -> None:
            if text:
                self.pager.find(text)
                self.turned()

        await self.app.push_screen(ask := Ask("Search for a name"), search)
        ask.set_focus(ask.query_one(Input))

    def end_search(self) -> bool:
        """Whether there was one to end."""
        if searching := bool(self.pager.search):
            self.pager.find("")
            self.turned()
        return searching

    def turned(self) -> None:
        self.redraw()

    def ask_for(self, view: object, ask: Callable[[], Awaitable[object]]) -> bool:
        """Whether the server is sending this view. Of several in a row, only the last is asked."""
        self._wanted = view, ask
        if view != self._granted and not self._asking:
            self._asking = True
            self._owner.run_worker(self._ask())
        return view == self._granted and not self._asking

    async def _ask(self) -> None:
        while self._wanted and self._wanted[0] != self._granted:
            view, ask = self._wanted
            try:
                await ask()
            except (Refusal, ConnectionError) as refusal:
                self.said = str(refusal)
            self._granted = view
        self._asking = False
        if self.is_attached and self.navigator.page is self:
            self.redraw()
