"""Setting text in the pictures' one typeface, which has Latin, Greek and Cyrillic letters."""

from functools import cache
from importlib.resources import files
from typing import Literal
from unicodedata import bidirectional, category

from PIL.ImageFont import FreeTypeFont, Layout

NO_CHARACTER = "\uffff"
"""No font has it, so it is drawn as any missing letter is."""
EMOJI_PARTS = frozenset("\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}\u20e3")
LONE_WORD = 5
"""A last line of no more characters is given company."""


@cache
def font(size: int, weight: Literal["Regular", "Semibold", "Bold"] = "Bold") -> FreeTypeFont:
    path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    # The other layout needs a system library, and every node must draw the same picture.
    return FreeTypeFont(str(path), size, layout_engine=Layout.BASIC)


def legible(name: str) -> str | None:
    """A name without its emoji, or None if any of its letters would come out wrong."""
    kept = " ".join("".join(letter for letter in name if not _is_ornament(letter)).split())
    return kept if kept and all(map(_is_drawn, kept)) else None


def shortened(text: str, face: FreeTypeFont, width: float) -> str:
    if face.getlength(text) <= width:
        return text
    while text and face.getlength(f"{text}…") > width:
        text = text[:-1].rstrip()
    return f"{text}…"


def wrapped(text: str, face: FreeTypeFont, width: float) -> list[str]:
    """A word that is too long for a line is not broken."""
    lines: list[str] = []
    for word in text.split():
        if lines and face.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    # A score looks lost on a line of its own.
    if len(lines) > 1 and len(lines[-1]) <= LONE_WORD and " " in lines[-2]:
        lines[-2], word = lines[-2].rsplit(" ", 1)
        lines[-1] = f"{word} {lines[-1]}"
    return lines


def _is_ornament(letter: str) -> bool:
    symbol = category(letter) in ("So", "Sk", "Cf") and not _is_drawn(letter)
    return symbol or letter in EMOJI_PARTS


@cache
def _is_drawn(letter: str) -> bool:
    """Marks and right-to-left letters need shaping, even where the font has them."""
    if category(letter)[0] in "MC" or bidirectional(letter) in ("R", "AL", "AN"):
        return False
    return _shape(letter) != _shape(NO_CHARACTER)


def _shape(letter: str) -> bytes:
    return bytes(font(24).getmask(letter))
