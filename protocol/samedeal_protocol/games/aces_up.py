"""Aces Up: discard every card that a higher one of its suit is showing against."""

from itertools import permutations
from typing import NamedTuple

from samedeal_protocol.cards import CARDS, RANK, SUIT_NOUNS, Card, Deck, Pile
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.games.position import Move
from samedeal_protocol.games.views import AcesUpView, pile_json

COLUMNS = 4
ACE = 14
HEIGHT = {card: ACE if RANK[card] == 1 else RANK[card] for card in CARDS}

DISCARDS = {f"x{column + 1}": column for column in range(COLUMNS)}
SHIFTS = {f"t{a + 1}>t{b + 1}": (a, b) for a, b in permutations(range(COLUMNS), 2)}


class AcesUp(NamedTuple):
    columns: tuple[Pile, ...]
    stock: Pile
    """The next card to be dealt comes first."""
    strict: bool = False
    """Whether only an Ace may fill an empty column."""

    @classmethod
    def dealt(cls, deck: Deck, *, strict: bool) -> "AcesUp":
        return cls(((),) * COLUMNS, deck, strict).deal()

    @property
    def score(self) -> int:
        return len(CARDS) - len(self.stock) - sum(map(len, self.columns))

    @property
    def won(self) -> bool:
        return not self.stock and all(len(c) == 1 and HEIGHT[c[0]] == ACE for c in self.columns)

    @property
    def stuck(self) -> bool:
        if self.stock:
            return False
        reached, ahead = {self}, [self]
        while ahead:
            position = ahead.pop()
            legal = position.legal
            if position.won or any(move in DISCARDS for move in legal):
                return False
            fresh = {position.play(move) for move in legal} - reached
            reached |= fresh
            ahead += fresh
        return True

    @property
    def hidden(self) -> Pile:
        return self.stock

    @property
    def legal(self) -> list[Move]:
        columns = self.columns
        moves = ["d"] if self.stock else []
        moves += [m for m, c in DISCARDS.items() if columns[c] and self.outranked(columns[c][-1])]
        if not all(columns):
            moves += [
                move
                for move, (source, target) in SHIFTS.items()
                if columns[source] and not columns[target] and self.fills_gap(columns[source][-1])
            ]
        return moves

    def play(self, move: Move) -> "AcesUp":
        if move == "d":
            return self.deal()
        if move in DISCARDS:
            return self.discard(DISCARDS[move])
        if move in SHIFTS:
            return self.shift(*SHIFTS[move])
        raise IllegalMove("that is not an Aces Up move; they look like d, x2 and t1>t3")

    def deal(self) -> "AcesUp":
        if not self.stock:
            raise IllegalMove("the stock is empty")
        columns = tuple((*pile, card) for pile, card in zip(self.columns, self.stock, strict=False))
        return AcesUp(columns, self.stock[COLUMNS:], self.strict)

    def discard(self, column: int) -> "AcesUp":
        card = self.top(column)
        if not self.outranked(card):
            raise IllegalMove(f"no higher {SUIT_NOUNS[card[1]]} is showing")
        columns = list(self.columns)
        columns[column] = columns[column][:-1]
        return AcesUp(tuple(columns), self.stock, self.strict)

    def shift(self, source: int, target: int) -> "AcesUp":
        card = self.top(source)
        if self.columns[target]:
            raise IllegalMove("a card can only move to an empty column")
        if not self.fills_gap(card):
            raise IllegalMove("only an Ace can fill an empty column")
        columns = list(self.columns)
        columns[source], columns[target] = columns[source][:-1], (card,)
        return AcesUp(tuple(columns), self.stock, self.strict)

    def top(self, column: int) -> Card:
        if not self.columns[column]:
            raise IllegalMove(f"column {column + 1} is empty")
        return self.columns[column][-1]

    def outranked(self, card: Card) -> bool:
        return any(c and c[-1][1] == card[1] and HEIGHT[c[-1]] > HEIGHT[card] for c in self.columns)

    def fills_gap(self, card: Card) -> bool:
        return not self.strict or HEIGHT[card] == ACE

    def shown_since(self, before: "AcesUp") -> Pile:
        return before.stock[: len(before.stock) - len(self.stock)]

    def view_json(self) -> str:
        columns = ",".join(map(pile_json, self.columns))
        return f'{{"game":"aces-up","columns":[{columns}],"stock":{len(self.stock)}}}'

    def view(self) -> AcesUpView:
        return AcesUpView(columns=self.columns, stock=len(self.stock))
