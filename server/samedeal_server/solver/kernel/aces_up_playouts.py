"""Playouts of Aces Up, by a rule of thumb that weighs each table that could be dealt on.

Cards are numbered as in `aces_up.py`. Every discard is made, since within a round none can spoil
another. So the choices are which cards to move into the gaps.
"""

from array import array

from samedeal_server.solver.kernel import sets
from samedeal_server.solver.kernel.playouts import Playouts

ONE = 1
SUIT = 0xFFFF
ACE = 14
TALLEST = 16
DEEPEST = 6
"""Gaps filled in one round, beyond which no more are tried."""
WHOLE = 256
"""Certainty, as a chance."""

KINDS = ("table",)
STAGES = ("1 deal left", "2", "3", "4 or 5", "6 to 8", "9 or more")
FEATURES = (
    "cards",
    "gaps",
    "columns of one",
    "columns of two",
    "lowest column",
    "second lowest column",
    "Aces at the foot",
    "Aces higher up",
    "cards under Aces",
    "cards over Aces at the foot",
    "Aces on top, higher up",
    "columns without an Ace",
    "ease of cards at the foot",
    "ease of cards higher up",
    "hardness times depth",
    "hardness times cover",
    "cards with no higher one to come",
    "such cards at the foot",
    "cards under such cards",
    "unseen cards that the tops outrank",
    "unseen cards that the second cards outrank",
    "unseen cards that lone cards outrank",
    "buried cards that a top outranks",
    "cards on a higher one of their suit",
    "cards on a lower one of their suit",
    "chance of clearing each column",
    "best chance of clearing one",
    "second best",
    "chance of reaching each foot",
    "chance of reaching each Ace at the foot",
    "chance of reaching each Ace higher up",
    "height of cards at the foot",
    "height of the tops",
    "squares of the columns' heights",
)


class AcesUpPlayouts(Playouts):
    def __init__(
        self,
        weights: "array[int]",
        unseen: list[int],
        columns: list[list[int]],
        stock: int,
        strict: bool,
    ) -> None:
        super().__init__(weights, len(FEATURES), unseen)
        self.strict, self.first_stock, self.stock = strict, stock, stock
        self.first_unseen = self.unseen = 0
        self.tables = [0] * 576
        """The start, the best yet and one for each gap filled. Each is four columns, and a
        column is its height and then its cards, in `TALLEST` places."""
        self.best = 0
        for card in unseen:
            self.first_unseen |= ONE << card
        for column, cards in enumerate(columns):
            for place, value in enumerate([len(cards), *cards]):
                self.tables[column * TALLEST + place] = value

    def described(self) -> tuple[int, int, list[int]]:
        self.stock, self.unseen = self.first_stock, self.first_unseen
        self.describe(0)
        return self.description()

    def play_out(self, first: int, samples: int) -> list[int]:
        """The final score in each sample, starting with a deal."""
        scores = []
        for sample in range(first, first + samples):
            self.shuffle(sample)
            self.stock, self.unseen = self.first_stock, self.first_unseen
            self.copy(0, 128)
            while self.stock:
                self.deal(128)
                self.discard(128)
                if self.has_gap(128):
                    self.best = -(1 << 30)
                    self.explore(128, 0)
                    self.copy(64, 128)
            scores.append(52 - self.cards(128))
        return scores

    def copy(self, table: int, to: int) -> None:
        for place in range(64):
            self.tables[to + place] = self.tables[table + place]

    def cards(self, table: int) -> int:
        cards = 0
        for column in range(4):
            cards += self.tables[table + column * TALLEST]
        return cards

    def top(self, column: int) -> int:
        """0 for a gap."""
        return self.tables[column + self.tables[column]]

    def has_gap(self, table: int) -> bool:
        return not (
            self.top(table)
            and self.top(table + 16)
            and self.top(table + 32)
            and self.top(table + 48)
        )

    def push(self, column: int, card: int) -> None:
        self.tables[column] += 1
        self.tables[column + self.tables[column]] = card

    def deal(self, table: int) -> None:
        for column in range(4):
            self.stock -= 1
            self.unseen &= ~(ONE << self.deck[self.stock])
            self.push(table + column * TALLEST, self.deck[self.stock])

    def discard(self, table: int) -> None:
        showing, column, quiet = 0, 0, 0
        for column in range(4):
            showing |= ONE << self.top(table + column * TALLEST)
        while quiet < 4:
            column = (column + 1) & 3
            card = self.top(table + column * TALLEST)
            quiet += 1
            while card and showing & higher(card):
                self.tables[table + column * TALLEST] -= 1
                card, quiet = self.top(table + column * TALLEST), 1
                showing |= ONE << card

    def explore(self, table: int, depth: int) -> None:
        """Keep the best of this table and all that filling its gaps leads to."""
        gap, moved = -1, False
        for column in range(4):
            if not self.tables[table + column * TALLEST]:
                gap = column * TALLEST
        for column in range(4 if gap >= 0 and depth < DEEPEST else 0):
            source = column * TALLEST
            card = self.top(table + source)
            if self.tables[table + source] > 1 and (card & 15 == ACE or not self.strict):
                self.copy(table, table + 64)
                self.tables[table + 64 + source] -= 1
                self.push(table + 64 + gap, card)
                self.discard(table + 64)
                self.explore(table + 64, depth + 1)
                moved = True
        promise = -self.cards(table)
        if self.stock and (depth or moved):
            self.describe(table)
            promise = self.promise()
        if promise > self.best:
            self.best = promise
            self.copy(table, 64)

    def describe(self, table: int) -> None:
        """Fill in the row and the features, in the order of `FEATURES`."""
        deals = self.stock >> 2
        self.row = max(deals - 1, 0) if deals < 4 else 3 + (deals > 5) + (deals > 8)
        for index in range(self.width):
            self.features[index] = 0
        tops = feet = lying = 0
        lowest = second = TALLEST
        for column in range(table, table + 64, 16):
            height = self.tables[column]
            second, lowest = min(second, max(lowest, height)), min(lowest, height)
            tops |= ONE << self.top(column)
            feet |= ONE << self.tables[column + 1] if height else 0
            for place in range(column + 1, column + 1 + height):
                lying |= ONE << self.tables[place]
            self.features[0] += 4 * height
            if height < 3:
                self.features[1 + height] += 4
            self.features[33] += height * height >> 1
        self.features[4], self.features[5] = 4 * lowest, 4 * second
        best = second = 0
        for column in range(table, table + 64, 16):
            chance = self.describe_column(column, tops, feet, lying)
            second, best = max(second, min(best, chance)), max(best, chance)
            self.features[25] += chance >> 4
        self.features[26], self.features[27] = best >> 4, second >> 4

    def describe_column(self, column: int, tops: int, feet: int, lying: int) -> int:
        """Gives a rough chance that every card of it can be discarded."""
        height, chance, aces, own = self.tables[column], WHOLE, 0, 0
        for depth in range(height):
            own |= ONE << self.tables[column + 1 + depth]
        for cover in range(height):
            depth = height - 1 - cover
            card = self.tables[column + 1 + depth]
            above, lower = (
                higher(card),
                sets.count(self.unseen & ~higher(card) & SUIT << (card & 48)),
            )
            if cover < 2:
                self.features[19 + cover] += lower
            self.features[21] += lower if height == 1 else 0
            self.features[32] += 0 if cover else card & 15
            if not depth:
                self.features[28] += chance >> 4
                self.features[31] += card & 15
            elif self.tables[column + depth] >> 4 == card >> 4:
                self.features[23 + (self.tables[column + depth] < card)] += 4
            if card & 15 == ACE:
                self.features[7 if depth else 6] += 4
                self.features[8 if depth else 9] += 2 * (depth or cover)
                self.features[10] += 4 if depth and not cover else 0
                self.features[30 if depth else 29] += chance >> 4
                chance, aces = 0, 1
                continue
            elsewhere = above & lying & ~own
            helps = (
                2 * sets.count(above & self.unseen)
                + sets.count(elsewhere)
                + sets.count(elsewhere & (tops | feet))
            )
            ease = WHOLE * helps // (helps + 4)
            chance = chance * ease >> 8
            self.features[13 if depth else 12] += ease >> 4
            self.features[14] += (WHOLE - ease) * min(depth, 4) >> 5
            self.features[15] += (WHOLE - ease) * min(cover, 4) >> 5
            self.features[22] += 4 if elsewhere & tops else 0
            if not above & self.unseen:
                self.features[16] += 4
                self.features[18 if depth else 17] += 2 * depth or 4
        self.features[11] += 0 if aces else 4
        return chance


def higher(card: int) -> int:
    """The cards that outrank this one."""
    return SUIT << (card & 48) & ~((ONE << card << 1) - 1)
