"""The search for Vegas.

It does not track which column a run is in. Call two cards of one rank and colour a *pair*. A run
on one of a pair can cross to the other whenever that is bare, so all that matters is how many of
each pair are bare: its `room`. A position is then no more than how far each column has been dug,
the foundations, and what is left of the *talon* (the waste, then the stock). That fits in 64 bits,
so the table of positions is exact.

A card is `rank * 4 + suit`, from the Ace at rank 0, with the black suits first: `card >> 1` is its
pair. A step takes one card home or to the tableau. Draws are part of the step that needs them.
"""

from samedeal_server.solver.kernel.search import Search

# Where a card is. 0 to 6: the first face-up card of that column, still where it was dealt.
LOOSE = 7
"""Face up in the tableau, on a card of the pair above it or, for a King, in a gap."""
HOME = 8
TALON = 9
DOWN = 10

KING = 48
GAP = 26
"""The `room` for Kings."""
ANY = -1
WIDEST = 64

# The order in which steps are tried, lowest first. It changes the speed, and never the verdict.
CLEARING = 0
DIGGING = 14
HOMING = 20
EMPTYING = 30
TALON_HOMING = 30
BUILDING = 40
TAKING_BACK = 200


def holder(card: int) -> int:
    """The pair that this card can lie on."""
    return GAP if card >= KING else ((card >> 1) + 2) ^ 1


def pack(card: int, homeward: bool, index: int, pass_: int) -> int:
    """A step. `index` and `pass_` say where and when a card of the talon is on top."""
    return card | homeward << 6 | index << 7 | pass_ << 12


def unpack(step: int) -> tuple[int, bool]:
    return step & 63, bool(step & 64)


class VegasSearch(Search):
    def __init__(
        self,
        columns: list[tuple[list[int], list[int]]],
        waste: list[int],
        stock: list[int],
        homes: list[int],
        pass_: int,
        passes: int,
        draws: int,
    ) -> None:
        """Each column is its face-down cards and its face-up ones."""
        super().__init__()
        self.first_drawn, self.first_pass = len(waste), pass_
        self.passes, self.draws = passes, draws
        self.homes, self.at_home = homes, sum(homes)
        self.size = len(waste) + len(stock)
        self.talon = waste + stock + [0] * (24 - len(waste) - len(stock))
        self.places = [HOME] * 52
        self.room = [0] * 27
        self.piles = [0] * 49
        self.left = [0] * 7
        """For each column, how many cards are still where they were dealt."""
        self.dug = [0] * 7
        self.taken = [0] * 52
        """What a card that leaves this column, or the talon, adds to `key`."""
        self.key = 1 << 7
        self.ranks = [0] * 64
        self.noise = self.dice = 0
        self.first = self.end = 0
        """Where in `choices` the steps that are being listed lie."""
        for index, card in enumerate(waste + stock):
            self.places[card] = TALON
            self.taken[card] = 1 << (24 + index)
        weight = 1 << 48
        for column, (down, up) in enumerate(columns):
            self.lay_out(column, down, up)
            self.dug[column] = weight
            weight *= self.left[column] + 1
        for suit in range(4):
            self.key += homes[suit] << (8 + 4 * suit)

    def lay_out(self, column: int, down: list[int], up: list[int]) -> None:
        self.left[column] = len(down + up[:1])
        for index, card in enumerate(down + up[:1]):
            self.piles[column * 7 + index] = card
            self.places[card] = DOWN if card in down else column
        for card in up[1:]:
            self.places[card] = LOOSE
        self.room[up[len(up) - 1] >> 1 if up else GAP] += 1

    def run(self, nodes: int, noise: int) -> None:
        """`noise` shuffles the order of steps by so much, differently each time."""
        self.begin(nodes)
        self.noise = noise
        self.explore(0, self.first_drawn, self.first_pass, ANY)

    def explore(self, depth: int, drawn: int, pass_: int, owed: int) -> bool:
        """True when the whole search is to stop.

        Emptying a column, or taking a card back from home, can always wait until the room that it
        makes is needed. `owed` is the room that was so made, which the next step has to use.
        """
        if self.exhausted(depth):
            return True
        if self.seen(drawn, pass_, owed == ANY):
            return False
        if self.at_home > self.best:
            self.reached(self.at_home, depth)
            self.won = self.at_home == 52
            if self.won:
                return True
        self.first = self.end = first = depth * WIDEST
        self.choose(drawn, pass_, owed)
        for choice in range(first, self.end):
            step = self.trail[depth] = self.choices[choice]
            card, homeward, index = step & 63, step & 64 != 0, step >> 7 & 31
            place, key = self.places[card], self.key
            self.lift(card, place, index)
            self.drop(card, homeward)
            if place == TALON:
                stop = self.explore(depth + 1, index, step >> 12, ANY)
            elif place == HOME:
                stop = self.explore(depth + 1, drawn, pass_, card >> 1)
            elif not homeward and not self.left[place]:
                stop = self.explore(depth + 1, drawn, pass_, GAP)
            else:
                stop = self.explore(depth + 1, drawn, pass_, ANY)
            self.take_back(card, homeward, place, index)
            self.key = key
            if stop:
                return True
        return False

    def seen(self, drawn: int, pass_: int, remember: bool) -> bool:
        """Whether this position was met before, or one that leads to it by draws alone."""
        entry = self.key | pass_ << 5 | drawn
        slot = self.first_slot(entry)
        while other := self.slots[slot]:
            if (
                other >> 7 == entry >> 7
                and 0 < self.reach(other & 31, other >> 5 & 3, drawn) <= pass_
            ):
                return True
            slot = self.next_slot(slot)
        if remember:
            self.fill(slot, entry)
        return False

    def reach(self, drawn: int, pass_: int, wanted: int) -> int:
        """The first pass in which the waste can be `wanted` cards high, or 0 if there is none."""
        if wanted == self.size or (wanted >= drawn and (wanted - drawn) % self.draws == 0):
            return pass_
        return pass_ + 1 if pass_ < self.passes and wanted % self.draws == 0 else 0

    def choose(self, drawn: int, pass_: int, owed: int) -> None:
        """List the steps worth trying, the likeliest first."""
        for suit in range(4):
            card = self.homes[suit] * 4 + suit
            if card < 52 and self.places[card] <= LOOSE and self.may_use(card >> 1, owed):
                if owed == ANY and self.spent(card):
                    self.end = self.first
                    self.offer(pack(card, True, 0, 0), 0)
                    return
                self.offer(
                    pack(card, True, 0, 0), HOMING if self.places[card] == LOOSE else CLEARING
                )
        # A card may be taken back, or a column emptied, to prepare for taking back another.
        preparing = ANY if owed != GAP else GAP
        for column in range(7):
            left = self.left[column]
            card = self.piles[column * 7 + left - 1] if left else KING
            if left > 1 and self.may_use(holder(card), owed):
                self.offer(pack(card, False, 0, 0), DIGGING - 2 * left)
            makes_a_gap = left == 1 and card < KING and not self.room[GAP]
            if makes_a_gap and self.may_use(holder(card), preparing):
                self.offer(pack(card, False, 0, 0), EMPTYING)
        for suit in range(4):
            card = self.homes[suit] * 4 + suit - 4
            if card >= 0 and self.may_use(holder(card), preparing) and not self.spent(card):
                self.offer(pack(card, False, 0, 0), TAKING_BACK)
        self.choose_from_talon(drawn, pass_, owed)

    def choose_from_talon(self, drawn: int, pass_: int, owed: int) -> None:
        for index in range(max(drawn - 1, 0) if pass_ == self.passes else 0, self.size):
            card = self.talon[index]
            homeward = self.homes[card & 3] == card >> 2
            if not homeward and not self.room[holder(card)]:
                continue
            when = self.reach(drawn, pass_, index + 1)
            if not when:
                continue
            wait = 4 * ((when - pass_) * self.size + index + 1 - drawn)
            if homeward and owed == ANY:
                self.offer(pack(card, True, index, when), TALON_HOMING + wait)
            if homeward and self.spent(card):
                # Drawing three, a card that stays in the talon changes which others come up.
                if self.draws == 1 and self.passes == 1:
                    return
            elif self.may_use(holder(card), owed):
                self.offer(pack(card, False, index, when), BUILDING + wait - 8 * self.digs(card))

    def digs(self, card: int) -> int:
        """Whether a column's first card could move onto this one."""
        child = (card ^ 2) - 4
        return child >= 0 and (self.places[child] < LOOSE or self.places[child ^ 1] < LOOSE)

    def may_use(self, pair: int, owed: int) -> bool:
        return self.room[pair] > 0 if owed == ANY else pair == owed and self.room[pair] == 1

    def spent(self, card: int) -> bool:
        """Whether all that could be built on this card can go home instead."""
        rank, suit = card >> 2, card & 3
        other_colour = min(self.homes[suit ^ 2], self.homes[suit ^ 3])
        return other_colour >= rank - 1 and self.homes[suit ^ 1] >= rank - 2

    def offer(self, step: int, rank: int) -> None:
        """Add a step to the choices, which are kept in order of rank, lowest first."""
        if self.noise:
            self.dice = (self.dice * 69069 + 1) & 0xFFFFFFF
            rank += (self.dice >> 12) % self.noise
        index = self.end
        while index > self.first and self.ranks[index - self.first - 1] > rank:
            self.choices[index] = self.choices[index - 1]
            self.ranks[index - self.first] = self.ranks[index - self.first - 1]
            index -= 1
        self.choices[index], self.ranks[index - self.first] = step, rank
        self.end += 1

    def lift(self, card: int, place: int, index: int) -> None:
        if place == TALON:
            self.size -= 1
            for later in range(index, self.size):
                self.talon[later] = self.talon[later + 1]
            self.key += self.taken[card]
        elif place == HOME:
            self.homes[card & 3] -= 1
            self.at_home -= 1
            self.key -= 256 << (4 * (card & 3))
        elif place == LOOSE:
            self.room[card >> 1] -= 1
            self.room[holder(card)] += 1
        else:
            self.room[card >> 1] -= 1
            self.left[place] -= 1
            self.key += self.dug[place]
            self.turn(place, 1)

    def drop(self, card: int, homeward: bool) -> None:
        if homeward:
            self.places[card] = HOME
            self.homes[card & 3] += 1
            self.at_home += 1
            self.key += 256 << (4 * (card & 3))
        else:
            self.places[card] = LOOSE
            self.room[card >> 1] += 1
            self.room[holder(card)] -= 1

    def take_back(self, card: int, homeward: bool, place: int, index: int) -> None:
        """Undo a `lift` and its `drop`, all but the key."""
        self.lift(card, HOME if homeward else LOOSE, 0)
        if place == TALON:
            for later in range(self.size, index, -1):
                self.talon[later] = self.talon[later - 1]
            self.talon[index] = card
            self.size += 1
        elif place < LOOSE:
            self.turn(place, -1)
            self.left[place] += 1
            self.room[card >> 1] += 1
        else:
            self.drop(card, place == HOME)
        self.places[card] = place

    def turn(self, column: int, way: int) -> None:
        """Turn a column's next card up (1) or down again (-1). Under the last one is a gap."""
        if self.left[column]:
            card = self.piles[column * 7 + self.left[column] - 1]
            self.places[card] = column if way > 0 else DOWN
            self.room[card >> 1] += way
        else:
            self.room[GAP] += way
