"""An arena's standings and its races. From either, a player can pause and play on."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from samedeal import Race, Tournament
from samedeal_cli import tournament_cells as cells
from samedeal_cli.times import length_in_words, local_time
from samedeal_cli.tui.race_page import RacePage
from samedeal_cli.tui.tournament_page import TournamentPage
from samedeal_cli.tui.tournament_words import own_place
from samedeal_cli.tui.words import clock
from samedeal_protocol.events.tournaments import Standing

SCORING = "a win is 2 and a draw 1, doubled after two wins ★"


def _has_status(arena: Tournament, status: str) -> bool:
    return bool(arena.info.open and arena.me and arena.me.status == status)


class ArenaPage(TournamentPage):
    # Two keys, so that one pressed twice does not undo itself.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "play_on", "Play on"),
        Binding("j", "join", "Enter"),
        Binding("p", "pause", "Pause"),
        Binding("h", "hold", "Hold"),
        Binding("h", "resume", "Resume"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("pause", "play_on"):
            return _has_status(self.tournament, "active" if action == "pause" else "paused")
        return super().check_action(action, parameters)

    def terms(self) -> list[Text]:
        info = self.tournament.info
        when = f"Lasts {length_in_words(info.duration or 0)} · {SCORING}"
        due = info.starts_at if info.phase == "lobby" else None
        return [Text(when), Text(f"It starts {local_time(due)}." if due else "")]

    def stage(self) -> str:
        info = self.tournament.info
        if info.phase != "running":
            return super().stage()
        if not (info.open and info.closes_at):
            return "Last races"
        return f"{clock(info.closes_at - self.client.now() + 999)} left" + ", held" * info.held

    def columns(self) -> list[str]:
        return [*super().columns(), "Form"]

    def details(self, standing: Standing) -> list[Text]:
        return [*super().details(standing), cells.form(standing)]

    def doing(self, standing: Standing) -> str:
        table = self.table_of(standing.player.id)
        if table and not table.decided:
            return super().doing(standing)
        return "waiting" if self.tournament.info.open else ""

    def action_pause(self) -> None:
        self.attempt(self.tournament.pause)

    def action_play_on(self) -> None:
        self.action_join()


class ArenaRacePage(RacePage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "pause", "Pause"),
        Binding("j", "play_on", "Play on"),
    ]

    def __init__(self, race: Race, arena: Tournament) -> None:
        super().__init__(race)
        self._arena = arena

    def draw(self) -> tuple[Text, str, str]:
        heading, corner, prompt = super().draw()
        arena = self._arena
        if self.race.ended and arena.ended:
            prompt = "The arena has ended. Escape goes to the standings."
        elif self.race.ended:
            prompt = own_place(arena.info, self.client.player.id)
            if arena.info.open and arena.info.closes_at:
                corner = f"Arena: {clock(arena.info.closes_at - self.client.now() + 999)} left"
        elif _has_status(arena, "paused"):
            heading += Text(" · then paused")
        return heading, corner, prompt

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("pause", "play_on"):
            return _has_status(self._arena, "active" if action == "pause" else "paused")
        return super().check_action(action, parameters)

    def action_pause(self) -> None:
        self.attempt(self._arena.pause)

    def action_play_on(self) -> None:
        self.attempt(lambda: self.client.join_tournament(self._arena.code))
