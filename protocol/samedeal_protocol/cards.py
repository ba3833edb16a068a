"""Cards, written as a rank and a suit (`AS`, `TD`), and decks as people type them."""

import re
import unicodedata
from collections import Counter
from typing import TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]
"""Cards from bottom to top."""
Deck: TypeAlias = tuple[Card, ...]
"""All 52 cards, in the order in which they are dealt."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
CARDS: Deck = tuple(rank + suit for suit in SUITS for rank in RANKS)
FOGGED: Card = "??"

RANK = {card: RANKS.index(card[0]) + 1 for card in CARDS}
"""Ace 1 to King 13."""
RED = frozenset(card for card in CARDS if card[1] in "HD")

SUIT_NOUNS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}

# Emoji keyboards follow a suit symbol with a variation selector; editors add a byte-order mark.
_AS_TYPED = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", "\ufe0e\ufe0f\ufeff\u200b")
_SEPARATORS = re.compile(r"""[\s,;|"'`“”‘’\[\]]+|\.\s*$""")
CARD = re.compile(r"(?<![^\W_])(?:10|[2-9ATJQK])[SHDC](?![^\W_])", re.IGNORECASE)
"""A card among other words, in text that has been through `as_typed`."""


def name_of(card: Card) -> str:
    return f"{RANK_NAMES.get(card[0], card[0])} of {SUIT_NOUNS[card[1]]}s"


def as_typed(text: str) -> str:
    """With letters for suit symbols, and without the marks that keyboards and editors add."""
    return unicodedata.normalize("NFKC", text).translate(_AS_TYPED)


def cards_in(text: str) -> list[Card]:
    """Read cards in any case, with `10` or `T`, letters or suit symbols, and any separator."""
    return [_parse_card(word) for word in _SEPARATORS.split(as_typed(text)) if word]


def parse_deck(text: str) -> Deck:
    """Read 52 cards in the order of dealing. `layouts.read_deal` also knows other orders."""
    deck = tuple(cards_in(text))
    counts = Counter(deck)
    faults = [
        f"{fault} {_listed(cards)}"
        for fault, cards in (
            ("repeats", [card for card in CARDS if counts[card] > 1]),
            ("is missing", [card for card in CARDS if not counts[card]]),
        )
        if cards
    ]
    if faults:
        size = "" if len(deck) == len(CARDS) else f" has {len(deck)} cards, not 52: it"
        raise ValueError(f"the deck{size} {' and '.join(faults)}")
    return deck


def _parse_card(word: str) -> Card:
    card = word.upper().replace("10", "T")
    if card not in RANK:
        raise ValueError(f"{word[:12]!r} is not a card; write a rank and a suit, like AS or 10h")
    return card


def _listed(cards: list[Card], most: int = 8) -> str:
    more = f" and {len(cards) - most} more" if len(cards) > most else ""
    return ", ".join(cards[:most]) + more
