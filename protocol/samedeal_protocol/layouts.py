"""A deal as people and other solvers lay it out, read into the order of dealing.

The same 52 cards in another order are another deal, and nothing would show the mistake. So a layout
is read only if it names its own form, or can only be the order of dealing.
"""

import json
import re
from collections.abc import Sequence
from itertools import pairwise

from samedeal_protocol.cards import CARD, CARDS, RANKS, Card, Deck, as_typed, cards_in, parse_deck
from samedeal_protocol.games import MODES, ModeName
from samedeal_protocol.games.vegas_moves import COLUMNS

HEIGHTS = list(range(1, COLUMNS + 1))
STOCK = len(CARDS) - sum(HEIGHTS)
FACE_UP = [sum(HEIGHTS[::-1][:row]) for row in range(COLUMNS)]
"""Where the face-up cards come in the order of dealing."""

TALON = re.compile(r"\btalon *:", re.IGNORECASE)
HEADING = re.compile(
    r"""^[ ,;\t"]*(?:A +B +C +D +E|F +G +H +I +J +K +L|Found\w*:(?: +[SHDC]-0)*)[ ,;\t"]*$""",
    re.MULTILINE,
)
"""A line that names piles and holds no card: MinimalKlondike's letters, or empty foundations."""
PRINTOUT = re.compile(r"^--- (?:Foundations|Tableau Piles) -+ *$", re.MULTILINE)
"""A heading of the positions that Solvitaire prints as it solves."""

_REPORT = re.compile(
    r"^(Deal: \d{156}) *(?:\n(?!Deal: ).*){1,40}?\n\(Deal State:.*(?:\nDone .*)?", re.MULTILINE
)
_COMMENT = re.compile(r"""(?:^|(?<=[\s,;"]))#(?!#?").*|^ *(?://.*|```\w* *$)""", re.MULTILINE)
"""With the fence that a chat puts round a deal."""
_DIGITS = re.compile(r"""[\s,;"']*(?:deal:)?[\s"']*(\d{3}[\d\s,;"']{100,})""", re.I | re.ASCII)
_ROUNDED = re.compile(r"""[\s"]*\d[.,]\d+e\+15[45][\s,;"]*""", re.IGNORECASE)
_DIGIT_SUITS = dict(zip("1234", "CDHS", strict=True))
_BY_NUMBER = dict(enumerate(RANKS, 1))


def read_deal(text: str, mode: ModeName) -> Deck:
    """Raises ValueError, in one line for the user."""
    text = re.sub(r"\r\n?", "\n", as_typed(text))
    if PRINTOUT.search(text):
        raise ValueError("this is Solvitaire's printout of a game; give its deal as JSON")
    text = HEADING.sub("", without_comments(without_reports(text)))
    if text.lstrip().startswith("{"):
        form, read = "Solvitaire's JSON", _solvitaire
    elif TALON.search(text):
        form, read = "a PySolFC board", _pysol
    elif _DIGITS.fullmatch(text) or _ROUNDED.fullmatch(text):
        form, read = "MinimalKlondike's digits", _digits
    elif re.search(rf"\+{CARD.pattern}", text, re.IGNORECASE):
        form, read = "a MinimalKlondike board", _marked_rows
    else:
        _refuse_piles(text)
        return parse_deck(text)
    if MODES[mode].game != "vegas":
        raise ValueError(f"this is {form}, which is read only for Vegas, and the mode is {mode}")
    try:
        return read(text)
    except ValueError as error:
        raise ValueError(f"as {form}, {error}") from None


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def without_reports(text: str) -> str:
    """MinimalKlondike prints its digits, the same deal as a board, and its answer. Only the digits
    stay, and the other lines are left empty.
    """
    return _REPORT.sub(lambda report: report[1] + "\n" * report[0].count("\n"), text)


def _refuse_piles(text: str) -> None:
    """Bare piles do not say which end of a column is face up, or which end of the stock is next."""
    cards = list(CARD.finditer(text))[: len(CARDS)]
    gaps = [text[one.end() : other.start()] for one, other in pairwise(cards)]
    usual = max(gaps, key=gaps.count, default="")
    partings = [[mark in gap for gap in gaps] for mark in set("".join(gaps))]
    partings += [[gap == one for gap in gaps] for one in set(gaps)]
    # Capitals may mark each pile's face-up card, as in Solvitaire.
    capitals = [card[0].isupper() for card in cards[:-1]]
    if capitals[:3] == [True, False, True]:
        partings.append(capitals)
    for parted in [[gap != usual for gap in gaps], *partings]:
        # A digit for the size of each group. The outer columns may run into the stock.
        ends = [0, *(at for at, parts in enumerate(parted, 1) if parts), len(gaps) + 1]
        sizes = "".join(str(min(end - start, 9)) for start, end in pairwise(ends))
        if "23456" in sizes or ("65432" in sizes and not sizes.startswith("765432")):
            raise ValueError(
                "this layout is pile by pile, and could mean more than one deal; list the cards in "
                "the order of dealing, or give a PySolFC board, whose stock begins with `Talon:`"
            )


def _pysol(text: str) -> Deck:
    """The stock with its next card first, and a line for each column, with `<>` for face down."""
    lines = [line.lstrip(" :") for line in text.split("\n") if CARD.search(line)]
    if len(lines) == 1:
        lines = _pysol_lines(lines[0])
    talons = [line for line in lines if TALON.search(line)]
    if len(talons) != 1:
        raise ValueError("it needs one line of cards that begins with `Talon:`")
    rows = [line for line in lines if line not in talons]
    columns = [cards_in(re.sub("[<>]", " ", row)) for row in rows]
    deck = _dealt(columns, cards_in(re.sub("[<>]", " ", TALON.sub("", talons[0]))))
    if any("<" in row for row in rows):
        for row, column in zip(rows, columns, strict=True):
            if cards_in(" ".join(re.findall("<(.*?)>", row))) != column[:-1]:
                raise ValueError("only the last card of each column may be face up, without <>")
    elif [len(column) for column in columns] != HEIGHTS:
        raise ValueError("its lines could be rows or columns; put each face-down card in <>")
    return deck


def _pysol_lines(line: str) -> list[str]:
    """Puts back the line breaks that a box or a shell has turned into spaces."""
    talon = re.search(rf"{TALON.pattern}(?:\W*{CARD.pattern}){{{STOCK}}}", line, re.IGNORECASE)
    if not talon:
        return [line]
    return [talon[0], *re.findall(r"(?:<\w+>[^\w<]*)*\w+", line.replace(talon[0], " "))]


def _solvitaire(text: str) -> Deck:
    """Every pile is from the bottom up, so the stock's next card is its last."""
    try:
        piles = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not well formed: {getattr(error, 'msg', 'too deep')}") from None
    columns = piles.pop("tableau piles", None)
    if not isinstance(columns, list) or "stock" not in piles:
        raise ValueError('it needs "tableau piles" and "stock"')
    stock = piles.pop("stock")
    for name, pile in piles.items():
        if CARD.search(json.dumps(pile)):
            raise ValueError(f"it has cards in {name[:20]!r}, so it is not a fresh deal")
    return _dealt([_json_pile(column) for column in columns], _json_pile(stock)[::-1])


def _json_pile(pile: object) -> list[Card]:
    if not isinstance(pile, list) or not all(isinstance(word, str) for word in pile):
        raise ValueError('each pile must be a list of cards, like ["10h", "AS"]')
    if "##" in pile:
        raise ValueError("its face-down cards are hidden, as ##")
    return cards_in(re.sub(r"\b\d{1,2}(?=\D)", _rank_by_number, " ".join(pile)))


def _rank_by_number(number: re.Match[str]) -> str:
    return _BY_NUMBER.get(int(number[0]), number[0])


def _digits(text: str) -> Deck:
    """In the order of dealing: two digits for the rank, and one for the suit."""
    if _ROUNDED.fullmatch(text):
        raise ValueError("a spreadsheet has rounded it to a number; keep that column as text")
    digits = re.sub(r"\D", "", text)
    if len(digits) != 3 * len(CARDS):
        raise ValueError(f"it needs {3 * len(CARDS)} digits, and has {len(digits)}")
    cards = []
    for rank, suit in re.findall("(..)(.)", digits):
        if int(rank) not in _BY_NUMBER or suit not in _DIGIT_SUITS:
            raise ValueError(f"{rank}{suit} is not a card: a rank is 01 to 13, and a suit 1 to 4")
        cards.append(_BY_NUMBER[int(rank)] + _DIGIT_SUITS[suit])
    return parse_deck(" ".join(cards))


def _marked_rows(text: str) -> Deck:
    """The table row by row, with `+` for face up, and then the stock with its next card first."""
    deck = parse_deck(text.replace("+", " "))
    shown = [at for at, card in enumerate(CARD.finditer(text)) if text[: card.start()][-1:] == "+"]
    if shown != FACE_UP:
        raise ValueError("it is not a fresh deal: each row must begin with its one + card")
    return deck


def _dealt(columns: Sequence[Sequence[Card]], stock: Sequence[Card]) -> Deck:
    """A column's height gives its place, since some programs put the tallest first."""
    if len(columns) != COLUMNS:
        raise ValueError(f"it needs {COLUMNS} columns, and has {len(columns)}")
    parse_deck(" ".join(card for pile in (*columns, stock) for card in pile))
    if sorted(map(len, columns)) != HEIGHTS:
        heights = ", ".join(str(len(column)) for column in columns)
        raise ValueError(f"its columns have {heights} cards, and a fresh deal's have 1 to 7")
    ordered = sorted(columns, key=len)
    return (*(column[row] for row in range(COLUMNS) for column in ordered[row:]), *stock)
