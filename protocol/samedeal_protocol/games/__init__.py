"""The rules of the games: immutable positions, their legal moves and their views."""

from samedeal_protocol.games.game import Game, Status, Undo
from samedeal_protocol.games.modes import MODES, Mode, ModeName
from samedeal_protocol.games.position import Move, Position
from samedeal_protocol.games.views import AcesUpView, VegasView, View

__all__ = [
    "MODES",
    "AcesUpView",
    "Game",
    "Mode",
    "ModeName",
    "Move",
    "Position",
    "Status",
    "Undo",
    "VegasView",
    "View",
]
