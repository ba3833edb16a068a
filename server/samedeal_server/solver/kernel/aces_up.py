"""The search for Aces Up.

A card is `suit * 16 + height`, with the Ace at 14, and 0 is no card. A set of cards has one bit
for each. A step is `DEAL`, or `source * 4 + target`, where a card's own column means a discard.
"""

from array import array
from random import Random

from samedeal_server.solver.kernel.search import Search

DEAL = 16
ACE = 14
TALLEST = 64
WIDEST = 64
ALL_BITS = 0xFFFFFFFFFFFFFFFF
ONE = 1
"""In 64 bits, to make sets of cards from."""

_random = Random(0)
MARKS = array("Q", [_random.getrandbits(64) for _ in range(4 * TALLEST * 64)])
"""A position is known by the exclusive or of one mark for each card in its place."""


class AcesUpSearch(Search):
    def __init__(self, columns: list[list[int]], stock: list[int], strict: bool) -> None:
        super().__init__()
        self.strict = strict
        self.stock = stock + [0] * (52 - len(stock))
        self.stocked, self.dealt = len(stock), 0
        self.piles = [0] * 256
        """Each column starts with a 0, so that an empty one has no card on top."""
        self.heights = [0] * 4
        self.ghosts = [0] * 256
        """In a haunted search, for each place in `piles`, the set of ghosts that lie on it."""
        self.greedy = self.haunted = False
        self.easier: AcesUpSearch | None = None
        self.key = self.alive = self.cards = 0
        for column in range(4):
            for card in columns[column]:
                self.put(column, card)
        for pile in [*columns, stock]:
            for card in pile:
                self.alive |= ONE << card
                self.cards += 1

    def run(self, nodes: int, greedy: bool) -> None:
        """A greedy search makes every discard and fills every gap. It can prove no loss."""
        self.begin(nodes)
        self.greedy = greedy
        self.explore(0)

    def explore(self, depth: int) -> bool:
        """True when the whole search is to stop."""
        if self.exhausted(depth):
            return True
        self.won = self.cards == 4 and self.dealt == self.stocked and self.aces_apart()
        if self.won or 52 - self.cards > self.best:
            self.reached(52 - self.cards, depth)
        if self.won:
            return True
        first = end = depth * WIDEST
        showing = self.showing()
        for column in range(4):
            card = self.top(column)
            if card and (showing >> (card & 48) & 0xFFFF) >> (card & 15) > 1:
                if self.greedy or self.haunted or not self.worth_keeping(card, showing):
                    return self.discard(column, depth)
                self.choices[end] = column * 5
                end += 1
        if self.seen():
            return False
        end = self.list_others(first, end)
        while first < end and not self.follow(self.choices[first], depth):
            first += 1
        return first < end

    def worth_keeping(self, card: int, showing: int) -> bool:
        """Only to discard a lower card, after a deal has covered the one that could do so now."""
        out_of_sight = (self.alive & ~showing) >> (card & 48)
        return self.dealt < self.stocked and out_of_sight & ((ONE << (card & 15)) - 1) != 0

    def list_others(self, first: int, end: int) -> int:
        """Add the shifts and the deal to the choices, the likeliest first, and give their end."""
        end = self.list_shifts(end, True)
        if self.dealt == self.stocked:
            return end
        if end == first or not self.greedy:
            self.choices[end] = DEAL
            end += 1
        # Moving a card that lies alone changes nothing but what will be dealt onto it.
        return self.list_shifts(end, False)

    def list_shifts(self, end: int, uncovering: bool) -> int:
        for target in range(4):
            if self.heights[target]:
                continue
            for source in range(4):
                height = self.heights[source]
                fits = not self.strict or self.top(source) & 15 == ACE
                if fits and (height > 1 if uncovering else height == 1):
                    self.choices[end] = source * 4 + target
                    end += 1
        return end

    def follow(self, step: int, depth: int) -> bool:
        self.trail[depth] = step
        if step != DEAL:
            source, target = step >> 2, step & 3
            if source == target:
                return self.discard(source, depth)
            return self.shift(source, target, depth)
        for column in range(4):
            self.put(column, self.stock[self.dealt + column])
        self.dealt += 4
        thorough = self.strict and not self.greedy and not self.haunted
        stop = not (thorough and self.hopeless()) and self.explore(depth + 1)
        self.dealt -= 4
        for column in range(4):
            self.take(column)
        return stop

    def discard(self, column: int, depth: int) -> bool:
        self.trail[depth] = column * 5
        place = self.place(column)
        above, below = self.ghosts[place], self.ghosts[place - 1]
        card = self.take(column)
        if self.haunted:
            self.ghosts[place - 1] |= above | ONE << card
        self.alive ^= ONE << card
        self.cards -= 1
        stop = self.explore(depth + 1)
        self.cards += 1
        self.alive ^= ONE << card
        self.put(column, card)
        self.ghosts[place], self.ghosts[place - 1] = above, below
        return stop

    def shift(self, source: int, target: int, depth: int) -> bool:
        """No card can have been kept on one that moves, or in a gap, so the ghosts there go."""
        place, gap = self.place(source), self.place(target)
        above, below = self.ghosts[place], self.ghosts[gap]
        self.ghosts[gap] = 0
        self.put(target, self.take(source))
        stop = self.explore(depth + 1)
        self.put(source, self.take(target))
        self.ghosts[place], self.ghosts[gap] = above, below
        return stop

    def hopeless(self) -> bool:
        """Strict mode: whether this is lost even in an easier game, which is far smaller.

        In that haunted game every discard is made at once. The card's ghost stays behind, blocks
        nothing, and discards lower cards whenever its place is uncovered, as the card could have.
        """
        if self.easier is None:
            self.easier = AcesUpSearch([[], [], [], []], [], True)
        easier = self.easier
        easier.haunted, easier.best, easier.nodes, easier.key = True, 52, 0, self.key
        easier.cards, easier.dealt, easier.stocked = self.cards, self.dealt, self.stocked
        for index in range(self.stocked):
            easier.stock[index] = self.stock[index]
        for column in range(4):
            easier.heights[column] = self.heights[column]
            for place in range(column * TALLEST, self.place(column) + 1):
                easier.piles[place], easier.ghosts[place] = self.piles[place], 0
        easier.begin(min(self.limit - self.nodes, 100_000))
        stopped = easier.explore(0)
        self.nodes += easier.nodes
        return not stopped

    def seen(self) -> bool:
        entry = self.key ^ MARKS[self.dealt]
        for column in range(4 if self.haunted else 0):
            for place in range(column * TALLEST, self.place(column) + 1):
                entry = ((entry ^ entry >> 32 ^ self.ghosts[place]) * (MARKS[0] | 1)) & ALL_BITS
        entry |= 1
        slot = self.first_slot(entry)
        while self.slots[slot]:
            if self.slots[slot] == entry:
                return True
            slot = self.next_slot(slot)
        self.fill(slot, entry)
        return False

    def aces_apart(self) -> bool:
        aces = 0
        for column in range(4):
            aces += self.top(column) & 15 == ACE
        return aces == 4

    def showing(self) -> int:
        cards = 0
        for column in range(4):
            place = self.place(column)
            cards |= ONE << self.piles[place] | self.ghosts[place]
        return cards

    def place(self, column: int) -> int:
        return column * TALLEST + self.heights[column]

    def top(self, column: int) -> int:
        return self.piles[self.place(column)]

    def put(self, column: int, card: int) -> None:
        self.heights[column] += 1
        place = self.place(column)
        self.piles[place], self.ghosts[place] = card, 0
        self.key ^= MARKS[place * 64 + card]

    def take(self, column: int) -> int:
        place = self.place(column)
        self.heights[column] -= 1
        self.key ^= MARKS[place * 64 + self.piles[place]]
        return self.piles[place]
