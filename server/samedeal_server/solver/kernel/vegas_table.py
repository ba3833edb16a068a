"""The rules of Vegas on sets of cards. Cards and pairs are as in `vegas.py`."""

from samedeal_server.solver.kernel import sets

ONE = 1
GAP = 0x10000000000000
UNSEEN = -1


class VegasTable:
    def __init__(self) -> None:
        self.up = self.home = self.room = 0
        self.covers = 0
        """The face-up cards that lie on face-down ones."""
        self.lone = 0
        """Those, other than Kings, that lie on nothing."""
        self.unseen = 0
        self.heights = [0] * 4
        self.firsts = [UNSEEN] * 7
        """Each column's card among `covers` or `lone`."""
        self.down = [0] * 7
        self.talon = [0] * 24
        self.size = self.drawn = self.pass_ = self.passes = self.draws = 0

    def copy(self, other: "VegasTable") -> None:
        self.up, self.home, self.room = other.up, other.home, other.room
        self.covers, self.lone, self.unseen = other.covers, other.lone, other.unseen
        self.size, self.drawn, self.pass_ = other.size, other.drawn, other.pass_
        self.passes, self.draws = other.passes, other.draws
        for index in range(4):
            self.heights[index] = other.heights[index]
        for index in range(7):
            self.firsts[index], self.down[index] = other.firsts[index], other.down[index]
        for index in range(24):
            self.talon[index] = other.talon[index]

    def turn_up(self, column: int, card: int) -> None:
        """Make a card the first face-up one of its column."""
        self.up |= ONE << card
        self.unseen &= ~(ONE << card)
        self.room += sets.own_room(card)
        self.firsts[column] = card if self.down[column] or card < 48 else UNSEEN
        if self.down[column]:
            self.covers |= ONE << card
        elif card < 48:
            self.lone |= ONE << card

    def can_turn(self) -> bool:
        return self.drawn < self.size or (self.size > 0 and self.pass_ < self.passes)

    def turn(self) -> None:
        """Draw, or turn the waste over."""
        if self.drawn == self.size:
            self.drawn, self.pass_ = 0, self.pass_ + 1
            return
        end = min(self.drawn + self.draws, self.size)
        for index in range(self.drawn, end):
            self.unseen &= ~(ONE << self.talon[index])
        self.drawn = end

    def waste_card(self, depth: int) -> int:
        """As a set, which is empty if the waste is not so deep."""
        return ONE << self.talon[self.drawn - 1 - depth] if depth < self.drawn else 0

    def column_of(self, card: int) -> int:
        column = 0
        while self.firsts[column] != card:
            column += 1
        return column

    def room_without(self, card: int) -> int:
        """The room once a card is lifted, before any is turned up."""
        if not self.up >> card & 1:
            return self.room
        room = self.room - sets.own_room(card)
        if self.covers >> card & 1:
            return room
        return room + (GAP if self.lone >> card & 1 else sets.holder_room(card))

    def move(self, card: int, homeward: bool) -> int:
        """Take a card home or to the tableau. Gives the column that needs a card turned, or -1."""
        bit, opened = ONE << card, -1
        self.room = self.room_without(card)
        if bit & (self.covers | self.lone):
            column = self.column_of(card)
            self.firsts[column] = UNSEEN
            if bit & self.covers:
                self.down[column] -= 1
                opened = column
            self.covers &= ~bit
            self.lone &= ~bit
        elif bit & self.home:
            self.home &= ~bit
            self.heights[card & 3] -= 1
        elif not bit & self.up:
            self.drawn -= 1
            self.size -= 1
            for index in range(self.drawn, self.size):
                self.talon[index] = self.talon[index + 1]
        if homeward:
            self.up &= ~bit
            self.home |= bit
            self.heights[card & 3] += 1
        else:
            self.up |= bit
            self.room = self.room + sets.own_room(card) - sets.holder_room(card)
        return opened

    def spent(self, card: int) -> bool:
        """Whether all that could be built on this card can go home instead."""
        rank, suit = card >> 2, card & 3
        return (
            min(self.heights[suit ^ 2], self.heights[suit ^ 3]) + 1 >= rank
            and self.heights[suit ^ 1] + 2 >= rank
        )

    def tops(self, first: int, skipping: int) -> int:
        """The seen cards that draws from `first` on leave on top, if one place is skipped."""
        size, tops = self.size - (skipping < self.size), 0
        while first < size:
            first = min(first + self.draws, size)
            tops |= ONE << self.talon[first if first > skipping else first - 1]
        return tops & ~self.unseen
