"""Whose boards are on the screen. They stay there while their players change places."""

from collections.abc import Sequence

from samedeal_protocol.events.races import Racer

AT_ONCE = 2


class BoardChoice:
    def __init__(self) -> None:
        self.players: list[Racer] = []
        self._first = 0
        self._chosen = False

    def restart(self, *, at_the_end: bool = False) -> None:
        """Choose anew, from the next list that is offered."""
        self._first, self._chosen = -1 if at_the_end else 0, False

    def step(self, direction: int, among: int) -> bool:
        """False if that goes past an end of the list, and so to the other end of another."""
        first = self._first + direction * AT_ONCE
        self.restart(at_the_end=direction < 0)
        if within := 0 <= first < among:
            self._first = first
        return within

    def offer(self, players: Sequence[Racer]) -> None:
        if not self._chosen:
            last = max(0, len(players) - 1) // AT_ONCE * AT_ONCE
            self._first = last if self._first < 0 else min(self._first, last)
            self.players = list(players[self._first : self._first + AT_ONCE])
            self._chosen = bool(players)
        newest = {player.id: player for player in players}
        self.players = [newest.get(player.id, player) for player in self.players]
