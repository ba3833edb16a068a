"""Vegas by sight. Every move that a bot picks is progress, so it never goes round in circles."""

from random import Random

from samedeal_protocol.cards import RANK, RED, SUITS, Card
from samedeal_protocol.games import Move, VegasView
from samedeal_protocol.games.vegas_moves import FOUNDATION, STEPS, WASTE, Step
from samedeal_protocol.settings import Strength


def choose(strength: Strength, view: VegasView, moves: list[Move], random: Random) -> Move | None:
    turn = next((move for move in moves if move in ("d", "r")), None)
    worths = {move: _worth(view, STEPS[move], strength) for move in moves if move in STEPS}
    useful = [move for move, worth in worths.items() if worth > 0]
    if not useful or (strength == "easy" and turn and random.random() < 0.2):
        return turn
    return max(useful, key=worths.__getitem__) if strength == "hard" else random.choice(useful)


def _worth(view: VegasView, step: Step, strength: Strength) -> float:
    """Above 0 for a move that is progress, and higher for one to make first."""
    if step.source >= FOUNDATION:
        return 0
    if step.source == WASTE:
        if step.target == FOUNDATION:
            return 60 if _is_not_needed(view, view.waste[-1]) else 25
        return 30
    column = view.columns[step.source]
    whole_run = step.cards == len(column.up)
    if whole_run and column.down:
        return 40 + column.down
    if step.target == FOUNDATION:
        return 70 if _is_not_needed(view, column.up[-1]) else 10
    if whole_run:
        clears_for_a_king = strength != "hard" or _king_is_waiting(view)
        return 35 if RANK[column.up[0]] < 13 and clears_for_a_king else 0
    uncovered = column.up[-step.cards - 1]
    goes_home = view.foundations[uncovered[1]] + 1 == RANK[uncovered]
    # With the card beneath able to go home too, the run could be passed back and forth.
    target = view.columns[step.target].up
    covers_one = bool(target) and view.foundations[target[-1][1]] + 1 == RANK[target[-1]]
    return 5 if strength == "hard" and goes_home and not covers_one else 0


def _is_not_needed(view: VegasView, card: Card) -> bool:
    """Whether both cards that could be built on this one are home already."""
    others = [suit for suit in SUITS if (f"A{suit}" in RED) != (card in RED)]
    return RANK[card] <= 2 or all(view.foundations[suit] >= RANK[card] - 1 for suit in others)


def _king_is_waiting(view: VegasView) -> bool:
    covering = [column.up[0] for column in view.columns if column.down]
    return any(RANK[card] == 13 for card in (*covering, *view.waste[-1:]))
