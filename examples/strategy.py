"""A strategy for either game: `samedeal bot CODE --strategy examples/strategy.py`."""

from samedeal import Board


def choose(board: Board) -> str:
    """Score if possible, then play from the waste, and otherwise turn the stock."""
    scoring = [move for move in board.legal if move.startswith("x") or move.endswith(">f")]
    from_waste = [move for move in board.legal if move.startswith("w")]
    turning = [move for move in board.legal if move in ("d", "r")]
    return [*scoring, *from_waste, *turning, "finish"][0]
