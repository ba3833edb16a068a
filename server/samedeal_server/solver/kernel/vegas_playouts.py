"""Playouts of Vegas, by a rule of thumb that weighs what each step opens and what it shuts.

A step is `TURN`, or a card, with `HOMEWARD` if it goes home. A step to the tableau may begin by
taking back the card that is to hold it, which is named above those bits. Every step is progress.
"""

from array import array

from samedeal_server.solver.kernel import sets
from samedeal_server.solver.kernel.playouts import Playouts
from samedeal_server.solver.kernel.vegas_table import VegasTable

ONE = 1
SUIT = 0x1111111111111
TURN = 63
HOMEWARD = 64
BACK = 7
UNSEEN = -1
ALWAYS = 1 << 24
"""More than any promise."""

KINDS = ("waste to tableau", "waste home", "column to tableau", "column home")
STAGES = ("pass 1", "pass 2", "pass 3", "no draw left")
FEATURES = (
    "always",
    "rank",
    "is a King",
    "face-down cards beneath",
    "lies on nothing",
    "takes a card back",
    "makes room for a cover",
    "makes room for a lone card",
    "makes room for unseen cards",
    "makes room for coming cards",
    "makes room for other talon cards",
    "takes room from a cover",
    "takes room from a lone card",
    "takes room from unseen cards",
    "takes room from coming cards",
    "takes room from other talon cards",
    "waste's top can then go home",
    "waste's top then fits",
    "waste's top then lets a cover move",
    "two cards from moving a cover",
    "next of its suit is face up",
    "next of its suit is a cover",
    "next of its suit is coming",
    "next of its suit is unseen",
    "lower ones of its suit face up",
    "lower ones of its suit unseen",
    "lower ones of its suit in the talon",
    "buries a card that can go home",
    "lower ones of its holders' suits not home",
    "could hold cards that need it",
    "its twin is face up",
    "its twin is unseen",
    "comes again next pass",
    "next pass brings more cards for home",
    "next pass brings more cards that fit",
    "next pass brings more holders of covers",
    "face-down cards",
    "cards in the stock",
    "cards home",
    "Kings that need a gap",
    "gaps",
    "cards for home near the waste's top",
)


def pack(card: int, homeward: bool) -> int:
    return card | (HOMEWARD if homeward else 0)


def unpack(step: int) -> list[tuple[int, bool]]:
    """Each card that a step moves, and whether it goes home. A turn moves none."""
    back = [((step >> BACK) - 1, False)] if step >> BACK else []
    return [] if step == TURN else [*back, (step & 63, bool(step & HOMEWARD))]


def turn() -> int:
    return TURN


class VegasPlayouts(Playouts):
    def __init__(
        self,
        weights: "array[int]",
        unseen: list[int],
        columns: list[tuple[int, list[int]]],
        talon: list[int],
        homes: list[int],
        turns: tuple[int, int, int, int],
    ) -> None:
        """Each column is its count of face-down cards, and its face-up ones. `turns` is the size
        of the waste, the pass, the passes allowed and the cards in a draw.
        """
        super().__init__(weights, len(FEATURES), unseen)
        self.start = start = VegasTable()
        self.table = VegasTable()
        self.steps = [0] * 24
        self.listed = self.face_down = 0
        self.later = self.next_pass = self.talon = 0
        self.offsets = [0] * 7
        """Where in the deck each column's face-down cards are."""
        start.drawn, start.pass_, start.passes, start.draws = turns
        start.size, start.talon, start.heights = len(talon), talon + [0] * (24 - len(talon)), homes
        for card in unseen:
            start.unseen |= ONE << card
        for card in range(52):
            start.home |= ONE << card if card >> 2 < homes[card & 3] else 0
        for column, (down, up) in enumerate(columns):
            self.offsets[column], start.down[column] = self.face_down, down
            self.face_down += down
            if not up:
                start.room += sets.holder_room(48)
                continue
            start.turn_up(column, up[0])
            for card in up:
                start.up |= ONE << card
            start.room = start.room - sets.own_room(up[0]) + sets.own_room(up[len(up) - 1])

    def choices(self, steps: list[int]) -> dict[int, tuple[int, int, list[int]]]:
        """What could follow these steps, which show no card, each with its description."""
        self.deal(0)
        for step in steps:
            self.take(step)
        self.look()
        self.weigh_talon()
        described = {}
        for index in range(self.listed):
            self.describe(self.steps[index])
            described[self.steps[index]] = self.description()
        return described

    def forced(self) -> int:
        """A step that is at least as good as any other, or -1."""
        self.deal(0)
        return self.look()

    def play_out(self, steps: list[int], first: int, samples: int) -> list[int]:
        """How many cards get home in each sample, after these steps."""
        homes = []
        for sample in range(first, first + samples):
            self.deal(sample)
            for step in steps:
                self.take(step)
            while (step := self.choose()) >= 0:
                self.take(step)
            homes.append(sets.count(self.table.home))
        return homes

    def deal(self, sample: int) -> None:
        self.shuffle(sample)
        self.table.copy(self.start)
        dealt = self.face_down
        for index in range(self.table.size):
            if self.table.talon[index] == UNSEEN:
                self.table.talon[index] = self.deck[dealt]
                dealt += 1

    def take(self, step: int) -> None:
        if step == TURN:
            self.table.turn()
            return
        if step >> BACK:
            self.table.move((step >> BACK) - 1, False)
        column = self.table.move(step & 63, step & HOMEWARD != 0)
        if column >= 0:
            self.table.turn_up(column, self.deck[self.offsets[column] + self.table.down[column]])

    def choose(self) -> int:
        """The step that promises most, or -1 to stop. A turn promises 0."""
        best = self.look()
        if best >= 0:
            return best
        turning = self.table.can_turn()
        best, most = TURN if turning else -1, 0
        if self.listed:
            self.weigh_talon()
        for index in range(self.listed):
            step = self.steps[index]
            self.describe(step)
            promise = self.promise() + (0 if turning or step >> BACK else ALWAYS)
            if promise > most:
                best, most = step, promise
        return best

    def look(self) -> int:
        """List the steps that move a card. Gives one that is as good as any other, or -1."""
        table = self.table
        top, forced = table.waste_card(0), -1
        self.listed = 0
        homing = sets.wanted(table.home) & (table.up & sets.bare(table.room) | top)
        while homing:
            card = sets.lowest(homing)
            homing &= homing - 1
            self.offer(card | HOMEWARD)
            # A card that stays in the talon changes which others come up on the next pass.
            if table.spent(card) and (not top >> card & 1 or table.pass_ == table.passes):
                forced = card | HOMEWARD
        fits = sets.fitting(table.room)
        last_home = table.home & ~(table.home >> 4) & fits
        moving = (table.covers | table.lone | top) & (fits | sets.riders(last_home))
        while moving:
            card = sets.lowest(moving)
            moving &= moving - 1
            backs = 0 if fits >> card & 1 else sets.holders(ONE << card) & last_home
            self.offer(card | (sets.lowest(backs) + 1 << BACK if backs else 0))
        return forced

    def offer(self, step: int) -> None:
        self.steps[self.listed] = step
        self.listed += 1

    def weigh_talon(self) -> None:
        """Sort the talon's seen cards by when they can next be played."""
        table = self.table
        self.talon = ~(table.up | table.home | table.unseen) & SUIT * 15
        self.later = table.tops(table.drawn, 24) if table.pass_ > 1 else 0
        self.next_pass = table.tops(0, 24) if table.pass_ < table.passes else 0

    def describe(self, step: int) -> None:
        """Fill in the row and the features, in the order of `FEATURES`."""
        table, card, homeward = self.table, step & 63, step & HOMEWARD != 0
        bit, twin = ONE << card, ONE << (card ^ 1)
        drawn = not table.up & bit
        room, home = table.room_without(card), table.home
        if step >> BACK:
            back = (step >> BACK) - 1
            room, home = room + sets.own_room(back) - sets.holder_room(back), home & ~(ONE << back)
        if homeward:
            home |= bit
        else:
            room = room + sets.own_room(card) - sets.holder_room(card)
        fitted, fits, wants = sets.fitting(table.room), sets.fitting(room), sets.wanted(home)
        opened, shut = fits & ~fitted & ~bit, fitted & ~fits & ~bit
        top = table.waste_card(drawn)
        next_pass = self.next_pass
        if drawn and table.pass_ < table.passes:
            next_pass = table.tops(0, table.drawn - 1)
        coming = (self.later | next_pass | top) & ~bit
        waiting = self.talon & ~coming
        stranded = table.covers & ~fits & ~bit
        keys = sets.holders(stranded) & fits
        lower = SUIT << (card & 3) & (bit - 1) & ~home
        held = sets.holders(bit) & table.up
        stage = table.pass_ - 1 if table.can_turn() else 3
        self.row = stage * 4 + (0 if drawn else 2) + homeward

        self.features[0] = 4
        self.features[1] = card >> 2
        self.features[2] = 4 * (card >= 48)
        self.features[3] = table.down[table.column_of(card)] + 2 if table.covers & bit else 0
        self.features[4] = 4 * (table.lone & bit != 0)
        self.features[5] = 4 * (step >> BACK != 0)
        self.count_among(6, opened, coming, waiting)
        self.count_among(11, shut, coming, waiting)
        self.features[16] = 4 * (top & wants != 0)
        self.features[17] = 4 * (top & fits != 0)
        self.features[18] = 4 * (top & keys != 0)
        self.features[19] = 2 * sets.count(keys & opened & (coming | table.unseen))
        self.features[20] = 4 * (bit << 4 & table.up != 0)
        self.features[21] = 4 * (bit << 4 & table.covers != 0)
        self.features[22] = 4 * (bit << 4 & coming != 0)
        self.features[23] = 4 * (bit << 4 & table.unseen != 0)
        self.features[24] = sets.count(lower & table.up)
        self.features[25] = sets.count(lower & table.unseen)
        self.features[26] = 2 * min(sets.count(lower & self.talon), 2)
        self.features[27] = 4 * (wants & table.up & sets.bare(table.room) & ~sets.bare(room) != 0)
        self.features[28] = 0 if homeward else self.distance(held)
        self.features[29] = 2 * sets.count(sets.riders(bit) & ~home & (~table.up | table.covers))
        self.features[30] = 4 * (twin & table.up != 0)
        self.features[31] = 4 * (twin & table.unseen != 0)
        self.features[32] = 4 * (bit & self.next_pass != 0)
        gained = next_pass & ~self.next_pass & ~self.later
        lost = self.next_pass & ~next_pass & ~self.later & ~bit
        self.features[33] = 4 * (sets.count(gained & wants) - sets.count(lost & wants))
        self.features[34] = 4 * (sets.count(gained & fits) - sets.count(lost & fits))
        self.features[35] = 4 * (sets.count(gained & keys) - sets.count(lost & keys))
        stock = table.size - table.drawn
        self.features[36] = (sets.count(table.unseen) - (stock if table.pass_ == 1 else 0)) >> 1
        self.features[37] = stock >> 1
        self.features[38] = sets.count(home) >> 1
        kings = (table.covers | coming | table.unseen) >> 48 & ~(bit >> 48)
        self.features[39] = 2 * sets.count(kings) if table.lone & bit or card >= 48 else 0
        self.features[40] = 4 * (table.room >> 52 != 0)
        near = table.waste_card(drawn + 1) | table.waste_card(drawn + 2)
        self.features[41] = 4 * sets.count(near & (wants | keys))

    def count_among(self, first: int, cards: int, coming: int, waiting: int) -> None:
        self.features[first] = 4 * (cards & self.table.covers != 0)
        self.features[first + 1] = 4 * (cards & self.table.lone != 0)
        self.features[first + 2] = 2 * sets.count(cards & self.table.unseen)
        self.features[first + 3] = 4 * (cards & coming != 0)
        self.features[first + 4] = 4 * (cards & waiting != 0)

    def distance(self, cards: int) -> int:
        """How many cards must go home before the first of these can, up to 6."""
        nearest = 6
        while cards:
            card = sets.lowest(cards)
            cards &= cards - 1
            nearest = min(nearest, (card >> 2) - self.table.heights[card & 3])
        return nearest
