"""The expert as a player of one game, who is handed boards and answers with moves."""

from random import Random

from samedeal_protocol.events.races import Board
from samedeal_protocol.games import ModeName, Move
from samedeal_protocol.games.seen import nothing_seen
from samedeal_server.solver import engine


class Expert:
    """It remembers every board that it is handed, so each game needs a new one."""

    def __init__(self, mode: ModeName) -> None:
        self._seen = nothing_seen(mode)
        self._planned: list[Move] = []
        self._expected: object = None

    def __call__(self, board: Board) -> Move:
        self._seen = self._seen.then(board.board)
        if not self._planned or board.board != self._expected:
            self._planned = list(engine.plan(self._seen))
        move = self._planned.pop(0)
        if self._planned:
            # Only a plan's last move shows a card, so any guess gives the board that follows.
            self._expected = self._seen.guess(Random(0)).play(move).view()
        return move
