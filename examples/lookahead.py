"""An Aces Up strategy that tries moves on its own copies of the position.

samedeal evaluate --mode aces-up --strategy examples/lookahead.py --against medium --deals 100
"""

from random import Random

from samedeal import Board
from samedeal_protocol.games import Position, nothing_seen

GUESSES = 12

seen = nothing_seen("aces-up")


def choose(board: Board) -> str:
    global seen
    seen = (seen if board.seq else nothing_seen("aces-up")).then(board.board)
    # Each guess is a whole position, with the cards not yet seen in a random order.
    guesses = [seen.guess(Random(n)) for n in range(GUESSES)]
    moves = useful(guesses[0]) or ["finish"]
    if len(moves) == 1:
        return moves[0]
    return max(moves, key=lambda move: sum(final_score(guess.play(move)) for guess in guesses))


def useful(position: Position) -> list[str]:
    """A discard; or else every move to a gap that uncovers a card; or else the deal."""
    legal = position.legal
    if discards := [move for move in legal if move[0] == "x"]:
        return discards[:1]
    columns = position.view().columns
    shifts = [move for move in legal if move[0] == "t" and len(columns[int(move[1]) - 1]) > 1]
    return shifts or [move for move in legal if move == "d"]


def final_score(position: Position) -> int:
    while moves := useful(position):
        position = position.play(moves[0])
    return position.score
