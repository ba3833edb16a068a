"""The games as the terminal shows them, one module for each."""

from typing import Any

from rich.text import Text

from samedeal_cli.games.aces_up import AcesUpInTerminal
from samedeal_cli.games.felt import LABEL, Felt
from samedeal_cli.games.hand import Hand, Spot
from samedeal_cli.games.terminal_game import TerminalGame
from samedeal_cli.games.vegas import VegasInTerminal
from samedeal_protocol.events.races import Board

GAMES: dict[str, type[TerminalGame[Any]]] = {"aces-up": AcesUpInTerminal, "vegas": VegasInTerminal}
"""By the `game` of a view."""


class _NewerGame(TerminalGame[object]):
    prompt = "This game needs a newer Same Deal. A browser can play it."

    def rows(self) -> list[list[Text]]:
        return [[Text("Needs a newer Same Deal", "dim")]]

    def lay_out(self, felt: Felt) -> None:
        felt.write(1, 1, "These cards cannot be drawn here.", LABEL)

    def press(self, hand: Hand, spot: Spot) -> None:
        return None


def game_of(board: Board) -> TerminalGame[Any]:
    return GAMES.get(board.board.game, _NewerGame)(board, board.board)
