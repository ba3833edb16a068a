"""A player's one attempt at a challenge: a race of one, whose result is among the others'."""

from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from samedeal import Race, Refusal
from samedeal_cli.running import plain
from samedeal_cli.times import local_time
from samedeal_cli.tui import challenge_words as words
from samedeal_cli.tui.challenge_page import can_answer
from samedeal_cli.tui.panels import ENDINGS, GREEN
from samedeal_cli.tui.race_page import RacePage
from samedeal_cli.tui.tournament_words import ruling_in_words
from samedeal_cli.tui.words import clock, uncounted_in_words
from samedeal_protocol.games import mode_of

BESIDE_REVIEW = 7
"""Lines: the page's frame, and what an attempt's result says that a race's does not."""


class AttemptPage(RacePage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "standings", "Standings"),
        Binding("r", "answer", "Challenge back"),
        Binding("c", "finish", "Cash in"),
        Binding("c", "share", "Share"),
    ]

    def __init__(self, race: Race) -> None:
        super().__init__(race)
        self._streak = 0

    def draw(self) -> tuple[Text, str, str]:
        if self.changed("ended", self.race.ended):
            self.run_worker(self._fetch_standing())
        heading, corner, prompt = super().draw()
        if self.challenge:
            mode = mode_of(self.race.info.mode)
            heading = Text(plain(f"{words.title(self.challenge.info)} · {mode.title}"))
        if self.race.ended and self.race.info.tournament:
            prompt = "Press t for the league's table."
        return heading, corner, prompt

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        challenge, over = self.challenge, self.race.ended
        allowed = {
            "standings": over,
            "answer": over and challenge is not None and can_answer(challenge),
            "share": over and challenge is not None and challenge.info.kind in ("link", "daily"),
            "flip": False,
        }
        return allowed[action] if action in allowed else super().check_action(action, parameters)

    def while_offline(self) -> str:
        ends_at = self.race.info.ends_at
        if self.race.ended or not ends_at:
            return super().while_offline()
        left = ends_at - self.client.now()
        return f"The clock runs on: {clock(left + 999)} left." if left > 0 else "Time is up."

    def outcome(self) -> Text:
        race, me = self.race, self.race.me
        assert me
        score = mode_of(race.info.mode).format_score(me.score)
        ending = "Solved! " if me.status == "won" else ENDINGS.get(race.info.ending or "", "")
        verdict = Text(f"{ending}You scored {score}.", f"bold {GREEN}")
        info = self.challenge and self.challenge.info
        if not (info and info.mine):
            return verdict
        # The reason for having no rank is the reason for being on no leaderboard.
        uncounted = uncounted_in_words(race.info, me) if info.mine.rank else ""
        habit = f"{words.streak(self._streak)} {words.bot_score(info)}".strip()
        secret = f"The seed stays secret until {local_time(info.closes_at)}."
        paragraphs = [
            [verdict, Text(words.outcome(info, info.mine), "bold")],
            [Text(ruling_in_words(race.info, me.id), "bold")],
            [Text(words.tally(info)), Text(habit), Text(uncounted)],
            [Text(line) for line in self._review(self.size.height - BESIDE_REVIEW)],
            [Text(_plain_lines(self._shared))],
            [Text(secret if info.phase == "open" else "", "dim")],
            [Text(plain(f"Seed {info.seed}") if info.seed else "", "dim")],
        ]
        joined = (Text("\n").join(line for line in lines if line) for lines in paragraphs)
        return Text("\n\n").join(paragraph for paragraph in joined if paragraph)

    def action_standings(self) -> None:
        if league := self.race.info.tournament:
            self.attempt(lambda: self.navigator.return_to(league))
            return
        code = self.race.info.challenge or ""
        self.attempt(lambda: self.navigator.open_challenge(self.client.watch_challenge(code)))

    def action_answer(self) -> None:
        if challenge := self.challenge:
            self.attempt(lambda: self.navigator.open_challenge(challenge.back()))

    def action_share(self) -> None:
        self.copy(self._shared, "Your result" if self.race.info.day else "The link")

    def action_back(self) -> None:
        async def back() -> None:
            question = "Leave the table? The clock runs on, and this is your one attempt."
            if self.race.ended or await self._sure(question, "Leave it running"):
                await self.navigator.close(self)

        if not self.table.put_down():
            self.attempt(back)

    @property
    def _shared(self) -> str:
        if not self.challenge or (info := self.challenge.info).kind in ("quick", "league"):
            return ""
        link = self.navigator.link_to_challenge(self.challenge)
        return f"{words.share_line(info, info.mine)}\n{link}" if info.day and info.mine else link

    async def _fetch_standing(self) -> None:
        with suppress(Refusal, ConnectionError):
            self.challenge = await self.client.watch_challenge(self.race.info.challenge or "")
            self.navigator.follow(self.challenge)
            if self.race.ended and self.race.info.day:
                self._streak = (await self.client.profile(races=0)).streak


def _plain_lines(text: str) -> str:
    return "\n".join(map(plain, text.split("\n")))
