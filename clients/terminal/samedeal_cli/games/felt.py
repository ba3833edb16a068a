"""A board laid out in character cells, each of which knows the spot that it shows."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import groupby

from rich.text import Text

from samedeal_cli.drawing import face_of
from samedeal_cli.games.hand import STOCK, WASTE, Spot
from samedeal_protocol.cards import RED, Card, Pile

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

    def text(self) -> Text:
        return Text("\n", no_wrap=True).join(map(self._row, range(self.height)))

    def column(self, x: int, y: int, number: int, down: int, up: Pile) -> None:
        """One that is too long has its face-down cards stacked in a single, counted row."""
        place = f"t{number}"
        for row in range(y, self.height):
            self.write(x, row, " " * CARD_WIDTH, "", Spot(place))
        self.label(x, y, place, str(number))
        y += 1
        fits = y + down + len(up) + CARD_HEIGHT - 1 <= self.height
        for count in [""] * down if fits or not down else [f" {down} "]:
            self.write(x, y, count.center(CARD_WIDTH, "░"), f"underline {BACK}", Spot(place))
            y += 1
        for index, card in enumerate(up):
            self.card(x, y + index, Spot(place, len(up) - index), card, index == len(up) - 1)
        if not up:
            self.gap(x, y, Spot(place), "")

    def card(self, x: int, y: int, spot: Spot, card: Card, whole: bool) -> None:
        held = self.marks.lifted
        lit = held and held.place == spot.place and (spot.cards or 1) <= (held.cards or 13)
        lit = lit and (whole or spot.place != WASTE)
        style = f"bold {'#c01c28' if card in RED else '#15171a'} on {LIT if lit else PAPER}"
        face = face_of(card).strip()
        corner = face.ljust(CARD_WIDTH - 1) + ("◂" if lit else " ")
        if not whole and spot.place != WASTE:
            self.write(x, y, corner, f"underline {style}", spot)
            return
        rows = corner, "", face.rjust(CARD_WIDTH) if whole else ""
        for row, words in enumerate(rows):
            self.write(x, y + row, words.ljust(CARD_WIDTH), style, spot)
            if not whole:
                self.write(x + 3, y + row, "▕", f"#8a877d on {PAPER}", spot)

    def back(self, x: int, y: int, spot: Spot, count: int, when_empty: str) -> None:
        if not count:
            self.gap(x, y, spot, when_empty)
            return
        for row, words in enumerate(("", f" {count} ", "")):
            self.write(x, y + row, words.center(CARD_WIDTH, "░"), BACK, spot)

    def gap(self, x: int, y: int, spot: Spot, sign: str) -> None:
        lifted = self.marks.lifted
        style = f"bold {LIT}" if lifted and lifted.place == spot.place else OUTLINE
        for row, words in enumerate(("╭────╮", f"│{sign:^4}│", "╰────╯")):
            self.write(x, y + row, words, style, spot)

    def label(self, x: int, y: int, place: str, key: str) -> None:
        self.places.append(place)
        style = LABEL
        if place in self.marks.targets:
            key, style = key if place == STOCK else f"▾ {key}", TARGET
        if place == self.marks.cursor:
            style = f"{style} {CURSOR}"
        self.write(x, y, key.center(CARD_WIDTH), style, Spot(place))

    def write(self, x: int, y: int, words: str, style: str, spot: Spot | None = None) -> None:
        for offset, letter in enumerate(words):
            self._cells[x + offset, y] = letter, style
            if spot:
                self.spots[x + offset, y] = spot

    def _row(self, y: int) -> Text:
        cells = (self._cells.get((x, y), (" ", "")) for x in range(WIDTH))
        runs = groupby(cells, key=lambda cell: cell[1])
        return Text.assemble(*(("".join(cell[0] for cell in run), style) for style, run in runs))
