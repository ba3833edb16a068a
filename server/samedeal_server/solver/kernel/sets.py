"""Sets of cards, as integers with a bit for each card. All but `count` are for Vegas.

A `room` counts the bare cards of each pair in that pair's two bits, and the gaps above them.
"""

ONE = 1
ALL_BITS = 0xFFFFFFFFFFFFFFFF
DECK = 0xFFFFFFFFFFFFF
ACES = 0xF
KINGS = 0xF000000000000
BLACK = 0x3333333333333
GAP = 0x10000000000000
# The low half of every 2, 4 and 8 bits, and the low bit of every byte.
TWOS = 0x5555555555555555
FOURS = 0x3333333333333333
EIGHTS = 0x0F0F0F0F0F0F0F0F
BYTES = 0x0101010101010101


def count(cards: int) -> int:
    """How many cards a set holds."""
    cards -= cards >> 1 & TWOS
    cards = (cards & FOURS) + (cards >> 2 & FOURS)
    cards = (cards + (cards >> 4)) & EIGHTS
    return (cards * BYTES & ALL_BITS) >> 56


def lowest(cards: int) -> int:
    """The first card of a set that is not empty."""
    return count(~cards & (cards - 1))


def opposite(cards: int) -> int:
    """The cards of the same ranks and the other colour."""
    pairs = bare(cards)
    return (pairs & BLACK) << 2 | pairs >> 2 & BLACK


def riders(cards: int) -> int:
    """The cards that can lie on one of these. No Ace needs to."""
    return opposite(cards) >> 4 & ~ACES


def holders(cards: int) -> int:
    """The cards that one of these can lie on."""
    return opposite(cards) << 4 & DECK


def bare(room: int) -> int:
    """The cards of each pair that has one bare."""
    return ((room | room >> 1) & TWOS & DECK) * 3


def fitting(room: int) -> int:
    """The cards that there is room for."""
    return riders(room) | (KINGS if room >= GAP else 0)


def wanted(home: int) -> int:
    """The next card of each foundation."""
    return (home << 4 | ACES) & ~home & DECK


def own_room(card: int) -> int:
    return ONE << (card & 62)


def holder_room(card: int) -> int:
    return GAP if card >= 48 else ONE << (((card & 62) + 4) ^ 2)
