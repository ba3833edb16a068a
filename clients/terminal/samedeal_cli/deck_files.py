"""Finding the deals in a file: a line each, or the several lines of a layout."""

import re
from collections.abc import Iterator

from samedeal_protocol.cards import CARD, CARDS, as_typed
from samedeal_protocol.layouts import HEADING, PRINTOUT, TALON, without_comments, without_reports

LONGEST_PART = 31
"""The most cards in one line of a layout: the stock, run together with the tallest column."""
FEWEST_IN_LAYOUT = 24
"""Short lines that hold fewer cards between them are separate mistakes, not one damaged deal."""
MOST_LINES = 200

_EMPTY = re.compile(r"""[\s,;"'|\[\]]*|sep=.\s*""")


def numbered(text: str) -> list[tuple[int, str]]:
    """As an editor numbers them, which `splitlines` does not. Joined files keep their marks."""
    return list(enumerate(re.split(r"\r\n|\r|\n", text.replace("\ufeff", "")), 1))


def deals_in(text: str) -> Iterator[tuple[int, str]]:
    """Each deal's first line and its text. Whatever is no deal is given too, to be refused."""
    text = without_reports("\n".join(line for _, line in numbered(text)))
    if printout := PRINTOUT.search(text):
        # It may hold hundreds of positions, and one refusal does for them all.
        yield text.count("\n", 0, printout.start()) + 1, printout[0]
        return
    lines = text.split("\n")
    at = 0
    while at < len(lines):
        if _is_empty(lines[at]):
            at += 1
            continue
        ahead = lines[at : at + MOST_LINES]
        if _opens_object(ahead[0]):
            length = _object_length(ahead)
        else:
            length = _wrapped_length(ahead) or _layout_length(ahead)
        yield at + 1, "\n".join(ahead[:length])
        at += length


def _is_empty(line: str) -> bool:
    return bool(_EMPTY.fullmatch(without_comments(as_typed(line))) or HEADING.fullmatch(line))


def _opens_object(line: str) -> bool:
    return line.lstrip().startswith("{")


def _object_length(lines: list[str]) -> int:
    """A deal in JSON holds no other object, so it ends at its first closing brace."""
    for at, line in enumerate(lines):
        if at and _opens_object(line):
            return at
        if "}" in line:
            return at + 1
    return len(lines)


def _wrapped_length(lines: list[str]) -> int | None:
    """Of one deck's cards or digits, broken into lines of any width."""
    cards: list[str] = []
    digits = 0
    for length, line in enumerate(lines, 1):
        text = without_comments(as_typed(line)).strip()
        if text.isdecimal() and not cards:
            digits += len(text)
        elif (more := CARD.findall(text)) and not digits:
            cards += more
        else:
            break
        if len(cards) >= len(CARDS) or digits >= 3 * len(CARDS):
            whole = len(cards) == len(set(cards)) == len(CARDS) or digits == 3 * len(CARDS)
            return length if whole else None
    return None


def _layout_length(lines: list[str]) -> int:
    """Short lines go together until they hold a deck. Only a whole deck may span an empty line."""
    total = talons = length = 0
    before_gap: tuple[int, int] | None = None
    for at, line in enumerate(lines):
        if _is_empty(line):
            before_gap = before_gap or (length, total)
            continue
        text = without_comments(as_typed(line))
        cards = len(CARD.findall(text))
        talons += bool(TALON.search(text))
        if cards > LONGEST_PART or talons > 1 or _opens_object(line) or not (cards or total):
            break
        total, length = total + cards, at + 1
        if total >= len(CARDS):
            break
    if total != len(CARDS) and before_gap:
        length, total = before_gap
    return length if (total >= FEWEST_IN_LAYOUT and length > 2) or total == len(CARDS) else 1
