"""The rules of the games: immutable positions, their legal moves and their views."""

from samedeal_protocol.games.game import Game, Status, Undo
from samedeal_protocol.games.modes import MODES, Mode, ModeName, mode_of
from samedeal_protocol.games.position import Move, Position
from samedeal_protocol.games.seen import Seen, nothing_seen, seen_of
from samedeal_protocol.games.views import AcesUpView, AnyView, UnknownView, VegasView, View

__all__ = [
    "MODES",
    "AcesUpView",
    "AnyView",
    "Game",
    "Mode",
    "ModeName",
    "Move",
    "Position",
    "Seen",
    "Status",
    "Undo",
    "UnknownView",
    "VegasView",
    "View",
    "mode_of",
    "nothing_seen",
    "seen_of",
]
