"""A league's table by rounds, and the way to a member's attempt at the open one."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from samedeal import Tournament
from samedeal_cli import tournament_cells as cells
from samedeal_cli.times import length_in_words, local_time
from samedeal_cli.tui.challenge_words import one_attempt
from samedeal_cli.tui.dialogs import Confirm
from samedeal_cli.tui.panels import GOLD
from samedeal_cli.tui.tournament_page import TournamentPage
from samedeal_protocol.events.tournaments import Standing
from samedeal_protocol.games import mode_of

BESIDE_ROUNDS = 50
"""Columns of the screen that the rest of a row takes."""


class LeaguePage(TournamentPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "play", "Play"),
        Binding("p", "play_on", "Back to game"),
        Binding("h", "hold", "Hold"),
        Binding("h", "resume", "Resume"),
        Binding("left", "shift(1)", show=False, priority=True),
        Binding("right", "shift(-1)", "Rounds", key_display="←→", priority=True),
    ]
    TIP = ""
    NAME_WIDTH = 20

    def __init__(self, tournament: Tournament, key: str | None = None) -> None:
        super().__init__(tournament, key)
        self._back = 0
        """How many of the newest rounds are off the screen."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        info, me, race = self.tournament.info, self.tournament.me, self.tournament.race
        allowed = {
            "play": bool(me and me.to_play and not race),
            "play_on": race is not None,
        }
        if action.startswith("shift"):
            return info.round > self._room
        return allowed[action] if action in allowed else super().check_action(action, parameters)

    def while_offline(self) -> str:
        if self.tournament.race:
            return "Your attempt's clock runs on."
        return "These standings may be out of date."

    def terms(self) -> list[Text]:
        info = self.tournament.info
        plan = f"{info.rounds} round{'s' * (info.rounds > 1)}"
        plan += f" of {length_in_words(info.round_length or 0)}"
        plan += f" · the worst {info.drop} dropped" if info.drop else ""
        plan += " · seasons repeat" if info.repeat else ""
        now = ""
        if info.open and info.closes_at:
            who = f"{info.to_play} still to play" if info.to_play else "Nobody is still to play"
            now = f"Round {info.round} closes {local_time(info.closes_at)}. {who}."
        elif info.next_round_at and not self.tournament.ended:
            now = f"Round {info.round + 1} opens {local_time(info.next_round_at)}."
        elif info.phase == "running" and not info.held:
            now = f"Round {info.round} has closed. Attempts in play still count."
        return [Text(plan), Text(now, f"bold {GOLD}")]

    def stage(self) -> str:
        info, now = self.tournament.info, self.client.now()
        if info.open and info.closes_at:
            return f"{super().stage()} · {length_in_words((info.closes_at - now) / 1000)} left"
        if info.next_round_at and not self.tournament.ended:
            return f"Round {info.round + 1} in {length_in_words((info.next_round_at - now) / 1000)}"
        return super().stage()

    def prompt(self) -> str:
        if self.tournament.race:
            return "Your attempt's clock is running. Press p to go back to it."
        return super().prompt()

    def columns(self) -> list[str]:
        return [f"R{round}" for round in self._rounds]

    def details(self, standing: Standing) -> list[Text]:
        return [cells.round_score(self.tournament.info, standing, n) for n in self._rounds]

    def doing(self, standing: Standing) -> str:
        table = self.table_of(standing.player.id)
        return "to play" if standing.to_play else "playing" if table and not table.decided else ""

    def open_table(self, player: str) -> None:
        if self.tournament.info.open:
            self.say("Attempts are secret until their round has closed")
        else:
            super().open_table(player)

    def action_shift(self, rounds: int) -> None:
        self._back = max(0, min(self._back + rounds, self.tournament.info.round - self._room))
        self.redraw()

    def action_play(self) -> None:
        async def play() -> None:
            info = self.tournament.info
            question = f"Play round {info.round} now? {one_attempt(info.settings.time_limit)}"
            if await self.app.push_screen_wait(Confirm(question, "Play")):
                await self.navigator.enter(self.tournament.play())

        self.attempt(play)

    def action_play_on(self) -> None:
        if race := self.tournament.race:
            self.attempt(lambda: self.navigator.show(race))

    @property
    def _room(self) -> int:
        mode = mode_of(self.tournament.info.mode)
        widest = len(f" ({mode.format_score(mode.opening_score)}) ")
        return max(1, (self.app.size.width - BESIDE_ROUNDS) // max(widest, len(" (48) ")))

    @property
    def _rounds(self) -> range:
        return range(1, self.tournament.info.round + 1 - self._back)[-self._room :]
