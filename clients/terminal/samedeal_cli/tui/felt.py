"""A board laid out in character cells, each of which knows the spot that it shows."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import groupby

from rich.text import Text

from samedeal_cli.drawing import face_of
from samedeal_cli.tui.hand import DISCARD, HOME, STOCK, WASTE, Spot
from samedeal_protocol.cards import RANKS, RED, SUIT_SYMBOLS, Card, Pile
from samedeal_protocol.games import AcesUpView, VegasView, View

WIDTH, CARD_WIDTH, CARD_HEIGHT, PITCH = 56, 6, 3, 8
PAPER, LIT = "#f5f2e9", "#ffd95e"
BACK, OUTLINE, LABEL = "#dbe6ff on #27509b", "#86b99a", "#cfe8d7"
TARGET, CURSOR = f"bold #000000 on {LIT}", "bold reverse"


@dataclass(frozen=True)
class Marks:
    lifted: Spot | None = None
    targets: Collection[str] = ()
    cursor: str | None = None


@dataclass
class Felt:
    height: int
    marks: Marks
    spots: dict[tuple[int, int], Spot] = field(default_factory=dict)
    places: list[str] = field(default_factory=list)
    """From left to right, as the cursor visits them."""
    _cells: dict[tuple[int, int], tuple[str, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, view: View, score: int, height: int, marks: Marks) -> "Felt":
        felt = cls(height, marks)
        if isinstance(view, AcesUpView):
            felt._aces_up(view, score)
        else:
            felt._vegas(view)
        return felt

    def text(self) -> Text:
        return Text("\n", no_wrap=True).join(map(self._row, range(self.height)))

    def _row(self, y: int) -> Text:
        cells = (self._cells.get((x, y), (" ", "")) for x in range(WIDTH))
        runs = groupby(cells, key=lambda cell: cell[1])
        return Text.assemble(*(("".join(cell[0] for cell in run), style) for style, run in runs))

    def _aces_up(self, view: AcesUpView, discarded: int) -> None:
        self._label(1, 1, STOCK, "space")
        self._back(1, 2, Spot(STOCK), view.stock, "")
        for number, pile in enumerate(view.columns):
            self._column(13 + number * PITCH, 1, number + 1, 0, pile)
        self._write(49, 1, " out ", TARGET if DISCARD in self.marks.targets else LABEL)
        self._back(49, 2, Spot(DISCARD), discarded, "")

    def _vegas(self, view: VegasView) -> None:
        again = view.waste_size and view.pass_ < view.passes
        self._label(1, 0, STOCK, "space")
        self._back(1, 1, Spot(STOCK), view.stock, "↻" if again else "×")
        self._label(9, 0, WASTE, "w")
        self._write(16, 0, f"pass {view.pass_}/{view.passes}", OUTLINE)
        self._gap(9, 1, Spot(WASTE), "")
        for index, card in enumerate(view.waste):
            self._card(9 + 4 * index, 1, Spot(WASTE, 1), card, index == len(view.waste) - 1)
        self._label(25, 0, HOME, "f")
        for index, (suit, height) in enumerate(view.foundations.items()):
            x, spot = 25 + index * PITCH, Spot(HOME + suit, 1)
            if height:
                self._card(x, 1, spot, RANKS[height - 1] + suit, True)
            else:
                self._gap(x, 1, spot, SUIT_SYMBOLS[suit])
        for number, column in enumerate(view.columns):
            self._column(1 + number * PITCH, 4, number + 1, column.down, column.up)

    def _column(self, x: int, y: int, number: int, down: int, up: Pile) -> None:
        """One that is too long has its face-down cards stacked in a single, counted row."""
        place = f"t{number}"
        for row in range(y, self.height):
            self._write(x, row, " " * CARD_WIDTH, "", Spot(place))
        self._label(x, y, place, str(number))
        y += 1
        fits = y + down + len(up) + CARD_HEIGHT - 1 <= self.height
        for count in [""] * down if fits or not down else [f" {down} "]:
            self._write(x, y, count.center(CARD_WIDTH, "░"), f"underline {BACK}", Spot(place))
            y += 1
        for index, card in enumerate(up):
            self._card(x, y + index, Spot(place, len(up) - index), card, index == len(up) - 1)
        if not up:
            self._gap(x, y, Spot(place), "")

    def _card(self, x: int, y: int, spot: Spot, card: Card, whole: bool) -> None:
        held = self.marks.lifted
        lit = held and held.place == spot.place and (spot.cards or 1) <= (held.cards or 13)
        lit = lit and (whole or spot.place != WASTE)
        style = f"bold {'#c01c28' if card in RED else '#15171a'} on {LIT if lit else PAPER}"
        face = face_of(card).strip()
        corner = face.ljust(CARD_WIDTH - 1) + ("◂" if lit else " ")
        if not whole and spot.place != WASTE:
            self._write(x, y, corner, f"underline {style}", spot)
            return
        rows = corner, "", face.rjust(CARD_WIDTH) if whole else ""
        for row, words in enumerate(rows):
            self._write(x, y + row, words.ljust(CARD_WIDTH), style, spot)
            if not whole:
                self._write(x + 3, y + row, "▕", f"#8a877d on {PAPER}", spot)

    def _back(self, x: int, y: int, spot: Spot, count: int, when_empty: str) -> None:
        if not count:
            self._gap(x, y, spot, when_empty)
            return
        for row, words in enumerate(("", f" {count} ", "")):
            self._write(x, y + row, words.center(CARD_WIDTH, "░"), BACK, spot)

    def _gap(self, x: int, y: int, spot: Spot, sign: str) -> None:
        lifted = self.marks.lifted
        style = f"bold {LIT}" if lifted and lifted.place == spot.place else OUTLINE
        for row, words in enumerate(("╭────╮", f"│{sign:^4}│", "╰────╯")):
            self._write(x, y + row, words, style, spot)

    def _label(self, x: int, y: int, place: str, key: str) -> None:
        self.places.append(place)
        style = LABEL
        if place in self.marks.targets:
            key, style = key if place == STOCK else f"▾ {key}", TARGET
        if place == self.marks.cursor:
            style = f"{style} {CURSOR}"
        self._write(x, y, key.center(CARD_WIDTH), style, Spot(place))

    def _write(self, x: int, y: int, words: str, style: str, spot: Spot | None = None) -> None:
        for offset, letter in enumerate(words):
            self._cells[x + offset, y] = letter, style
            if spot:
                self.spots[x + offset, y] = spot
