"""The expert as a player: of one game for a client, and in short jobs for a node's house bots."""

import time
from collections.abc import Sequence
from random import Random

from samedeal_protocol.events.races import Board
from samedeal_protocol.games import MODES, Game, Move, Position, Seen, nothing_seen, seen_of
from samedeal_server.solver import engine
from samedeal_server.solver.lines import Line

AWHILE = 0.1
"""Seconds of CPU."""


class Expert:
    """A function from a board to a move. It remembers them all, so each game needs a new one."""

    def __init__(self, mode: str) -> None:
        self._seen = next((nothing_seen(name) for name in MODES if name == mode), None)
        self._planned: list[Move] = []
        self._expected: object = None

    def __call__(self, board: Board) -> Move:
        if self._seen is None:
            # Like the other bots, it cashes in at a game that it does not know.
            return "finish"
        self._seen = self._seen.then(board.board)
        if not self._planned or board.board != self._expected:
            self._planned = list(engine.plan(self._seen))
        move = self._planned.pop(0)
        if self._planned:
            # Only a plan's last move shows a card, so any guess gives the board that follows.
            self._expected = self._seen.guess(Random(0)).play(move).view()
        return move


def plans(positions: Sequence[Seen], samples: int) -> list[Line]:
    return [engine.plan(seen, samples) for seen in positions]


def play_awhile(start: Position, samples: int) -> list[Move]:
    """At least one whole plan, and as many more as there is time for."""
    game, moves = Game(start, "off"), list[Move]()
    until = time.process_time() + AWHILE
    while game.status == "playing" and not (moves and time.process_time() > until):
        for move in engine.plan(seen_of(game.position), samples):
            game = game.play(move)
            moves.append(move)
    return moves
