"""Questions, asked over the present screen. Escape, or a click outside, answers None."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

T = TypeVar("T")


class Dialog(ModalScreen[T | None], Generic[T]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "close", "Back")]

    def __init__(self, words: RenderableType) -> None:
        super().__init__()
        self._words = words

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_subtitle = "esc goes back"
            yield Static(self._words, markup=False)
            yield from self.answers()

    def answers(self) -> ComposeResult:
        yield from ()

    def action_close(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(Vertical).region.contains_point(event.screen_offset):
            self.answer(None)

    def answer(self, answer: T | None) -> None:
        """The second of a double click would otherwise close the screen beneath."""
        if self.app.screen is self:
            self.dismiss(answer)


class Pick(Dialog[T]):
    def __init__(self, words: str, choices: Sequence[tuple[str, T]]) -> None:
        super().__init__(Text(words, "bold"))
        self._choices = choices

    def answers(self) -> ComposeResult:
        yield OptionList(*(Text(label) for label, _ in self._choices), compact=True)

    def revise(self, words: Text, choices: Sequence[tuple[str, T]]) -> None:
        """The highlight stays where it is."""
        options = self.query_one(OptionList)
        self._choices, at = choices, options.highlighted
        self.query_one(Static).update(words)
        options.set_options(Text(label) for label, _ in choices)
        options.highlighted = at

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._choices[event.option_index][1])


class Confirm(Pick[bool]):
    def __init__(self, question: str, yes: str) -> None:
        super().__init__(question, [(yes, True), ("Go back", False)])


class Ask(Dialog[str]):
    def __init__(self, words: str, value: str = "") -> None:
        super().__init__(Text(words, "bold"))
        self._value = value

    def answers(self) -> ComposeResult:
        yield Input(self._value, max_length=500)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.answer(event.value.strip() or None)
