"""The columns and foundations of Vegas: all that a draw leaves as it was."""

from dataclasses import dataclass, field
from typing import TypeAlias

from samedeal_protocol.cards import CARDS, RANK, RED, SUITS, Card, Pile
from samedeal_protocol.games.position import Move
from samedeal_protocol.games.vegas_moves import COLUMNS, FOUNDATION, MOVES, WASTE
from samedeal_protocol.games.views import pile_json

SUIT = {card: SUITS.index(card[1]) for card in CARDS}
TAKES: dict[Card | None, Pile] = {
    None: tuple(card for card in CARDS if RANK[card] == 13),
    **{
        top: tuple(c for c in CARDS if RANK[c] == RANK[top] - 1 and (c in RED) != (top in RED))
        for top in CARDS
    },
}
"""The cards that fit on a column, by its top card."""

Targets: TypeAlias = dict[Card, tuple[int, ...]]
"""For each card that fits on a column, the columns that it fits on."""

_ONLY = [(column,) for column in range(COLUMNS)]
_DOWN_JSON = [f'{{"down":{count},"up":' for count in range(len(CARDS))]


@dataclass(slots=True, unsafe_hash=True)
class Tableau:
    """Its cards never change, so what is worked out from them is kept for the draws to come."""

    down: tuple[Pile, ...]
    up: tuple[Pile, ...]
    foundations: tuple[int, ...]
    """How many cards are home, in the order of `SUITS`."""
    _found: tuple[list[Move], Targets] | None = field(
        default=None, init=False, repr=False, compare=False
    )
    _json: str = field(default="", init=False, repr=False, compare=False)

    def moves(self, waste: Pile) -> list[Move]:
        """Every card move, those of the waste's top card last."""
        found, targets = self._found = self._found or self._find_moves()
        moves = found.copy()
        if waste:
            card = waste[-1]
            for column in targets.get(card, ()):
                moves.append(MOVES[WASTE, column, 1])
            if RANK[card] == self.foundations[SUIT[card]] + 1:
                moves.append(MOVES[WASTE, FOUNDATION, 1])
        return moves

    def columns_json(self) -> str:
        if not self._json:
            down, up = self.down, self.up
            columns = [f"{_DOWN_JSON[len(down[c])]}{pile_json(up[c])}}}" for c in range(COLUMNS)]
            self._json = ",".join(columns)
        return self._json

    def forget(self) -> None:
        """Let go of what was worked out, since a game keeps every position that it has left."""
        self._found, self._json = None, ""

    def _find_moves(self) -> tuple[list[Move], Targets]:
        targets: Targets = {}
        for column, run in enumerate(self.up):
            for card in TAKES[run[-1] if run else None]:
                targets[card] = (*targets[card], column) if card in targets else _ONLY[column]
        home, moves = self.foundations, []
        for suit, height in enumerate(home):
            if height:
                for column in targets.get(CARDS[13 * suit + height - 1], ()):
                    moves.append(MOVES[FOUNDATION + suit, column, 1])
        for source, run in enumerate(self.up):
            for card in run:
                if card in targets:
                    for column in targets[card]:
                        moves.append(MOVES[source, column, len(run) - run.index(card)])
            if run and RANK[card] == home[SUIT[card]] + 1:
                moves.append(MOVES[source, FOUNDATION, 1])
        return moves, targets
