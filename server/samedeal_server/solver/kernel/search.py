"""What the depth-first search of every game needs: a budget, a trail and a table of positions."""

from array import array

COMPILED = not __file__.endswith(".py")

DEEPEST = 600
WIDEST = 64
"""No position has more steps to choose from."""
FIRST_BITS = 10
MOST_BITS = 24
"""The table grows to 2**24 slots, which is 128 MB."""
SCATTER = 0x9E3779B97F4A7C15
ALL_BITS = 0xFFFFFFFFFFFFFFFF


class Search:
    """A step is an integer, in a form that each game chooses."""

    def __init__(self) -> None:
        self.nodes = 0
        self.best = -1
        self.line: list[int] = []
        """The steps that reach `best`."""
        self.won = False
        self.trail = array("i", [0]) * DEEPEST
        self.choices = array("i", [0]) * (DEEPEST * WIDEST)
        """For each depth, the steps to try there."""
        self.begin(0)

    def begin(self, nodes: int) -> None:
        """Start afresh, with this many more positions to spend. The best line is kept."""
        self.limit = self.nodes + nodes
        self.cut_short = False
        self.bits = FIRST_BITS
        self.filled = 0
        self.slots = array("Q", [0]) * (1 << FIRST_BITS)

    def exhausted(self, depth: int) -> bool:
        """Count a position, unless the search has to stop here."""
        if self.nodes >= self.limit or depth >= DEEPEST:
            self.cut_short = True
            return True
        self.nodes += 1
        return False

    def reached(self, score: int, depth: int) -> None:
        self.best = score
        self.line = [self.trail[index] for index in range(depth)]

    def first_slot(self, entry: int) -> int:
        """Entries that differ only in their lowest byte start from the same slot."""
        return (((entry >> 8) * SCATTER) & ALL_BITS) >> (64 - self.bits)

    def next_slot(self, slot: int) -> int:
        return (slot + 1) & ((1 << self.bits) - 1)

    def fill(self, slot: int, entry: int) -> None:
        """Put an entry, which is never 0, in an empty slot."""
        self.slots[slot] = entry
        self.filled += 1
        if self.bits < MOST_BITS:
            if self.filled * 2 > 1 << self.bits:
                self.grow()
        elif self.filled * 5 > 4 << self.bits:
            self.limit = self.nodes

    def grow(self) -> None:
        old = self.slots
        self.bits += 1
        self.slots = array("Q", [0]) * (1 << self.bits)
        for index in range(1 << (self.bits - 1)):
            if old[index]:
                slot = self.first_slot(old[index])
                while self.slots[slot]:
                    slot = self.next_slot(slot)
                self.slots[slot] = old[index]
