"""What the playouts of every game need: shuffles of the unseen cards, and a rule of thumb.

A playout deals the unseen cards at random and plays to the end, looking at none before it is shown.
Sample number n is the same shuffle whatever is tried on it, so two moves meet the same luck.
"""

from array import array

ALL_BITS = 0xFFFFFFFFFFFFFFFF
SCATTER = 0x9E3779B97F4A7C15
STIR = 0xBF58476D1CE4E5B9


class Playouts:
    def __init__(self, weights: "array[int]", width: int, unseen: list[int]) -> None:
        """`weights` has a row of `width` features for each kind of choice."""
        self.weights, self.width = weights, width
        self.features = [0] * 48
        """Of the choice that was last described."""
        self.row = 0
        self.unseen_count = len(unseen)
        self.unseen_cards = unseen + [0] * (52 - len(unseen))
        self.deck = [0] * 52
        """The unseen cards, in the order of the sample that is being played."""

    def shuffle(self, sample: int) -> None:
        dice = (sample + 1) * SCATTER & ALL_BITS
        for index in range(self.unseen_count):
            dice = ((dice ^ dice >> 29) * STIR + index) & ALL_BITS
            other = (dice >> 32) * (index + 1) >> 32
            self.deck[index] = self.deck[other]
            self.deck[other] = self.unseen_cards[index]

    def promise(self) -> int:
        """How good the choice that was last described looks."""
        total, first = 0, self.row * self.width
        for index in range(self.width):
            total += self.weights[first + index] * self.features[index]
        return total

    def description(self) -> tuple[int, int, list[int]]:
        return self.promise(), self.row, [self.features[index] for index in range(self.width)]
