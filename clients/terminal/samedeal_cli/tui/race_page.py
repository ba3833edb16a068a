"""One race, from its lobby to its result, for a player or a spectator."""

from contextlib import suppress
from textwrap import wrap
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import ContentSwitcher, Static

from samedeal import Challenge, Race, Refusal, Window
from samedeal_cli.games import game_of
from samedeal_cli.running import plain
from samedeal_cli.tui import ghosts, panels
from samedeal_cli.tui.board_choice import BoardChoice
from samedeal_cli.tui.coach_words import lesson_in_words, mistake_in_words, review_in_words
from samedeal_cli.tui.dialogs import Confirm, Pick
from samedeal_cli.tui.field_page import FieldPage
from samedeal_cli.tui.paging import Listing
from samedeal_cli.tui.race_prompt import can_skip, prompt
from samedeal_cli.tui.racers import racers
from samedeal_cli.tui.table import Table
from samedeal_cli.tui.words import (
    clock,
    cost_of_help,
    hint_in_words,
)
from samedeal_protocol.allowances import OFFLINE_PATIENCE
from samedeal_protocol.events.races import Racer
from samedeal_protocol.events.solving import Analysis, Lesson
from samedeal_protocol.excerpts import MAX_LEADERS
from samedeal_protocol.games import mode_of

BESIDE_RIVALS, BESIDE_RESULT = 3, 11
"""Lines that are not a page's rows: the player's own row, the caption, and the result's words."""
REVIEW_LINES = 2
"""Of those, the review's."""
FEWEST_ROWS = 3


class RacePage(FieldPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u,backspace", "undo", "Undo"),
        Binding("a", "send_home", "All home"),
        Binding("h", "hint", "Hint"),
        Binding("r", "ready", "Ready"),
        Binding("r", "unready", "Not ready"),
        Binding("r", "rematch", "Rematch"),
        Binding("r", "follow", "Watch the rematch"),
        Binding("j", "sit", "Take a seat"),
        Binding("n", "new_deal", "New deal"),
        Binding("s", "start", "Start now"),
        Binding("s", "same_deal", "Same deal"),
        Binding("s", "skip", "Skip to result"),
        Binding("b", "add_bot", "Add a bot"),
        Binding("b", "flip", "Boards/result"),
        Binding("x", "remove", "Remove"),
        Binding("c", "finish", "Cash in"),
        Binding("c", "copy", "Copy link"),
        Binding("i", "challenge", "Challenge"),
        Binding("m", "try_from", "Mistakes"),
        Binding("left", "earlier", "Previous", show=False),
        Binding("right", "later", "More players"),
        Binding("escape", "back", "Back"),
    ]

    AUTO_FOCUS = ""

    def __init__(self, race: Race, key: str | None = None) -> None:
        super().__init__()
        self.race, self._key = race, key
        self.table = Table(race)
        self._boards = BoardChoice()
        self._listed: Window | None = None
        """The window of the rows that the server is sending."""
        self._flipped = False
        self._analysis: Analysis | None = None
        self._lesson: Lesson | None = None
        self._moved_at = 0

    def body(self) -> ComposeResult:
        with Horizontal(id="body"):
            with ContentSwitcher():
                yield self.table
                yield Static(id="boards")
                yield Static(id="notice")
            yield Static(id="rivals")

    @property
    def showing(self) -> str:
        phase = self.race.info.phase
        if self.race.playing:
            return "table"
        if phase == "running" and self.race.me and (self._solo or not self.race.board):
            return "table"
        return "boards" if phase == "running" or self._flipped else "notice"

    def draw(self) -> tuple[Text, str, str]:
        race, now, showing = self.race, self.client.now(), self.showing
        if self.changed("showing", (showing, race.info.phase)):
            self.said = self.said if race.info.phase == "lobby" or not race.me else ""
            self.query_one(ContentSwitcher).current = showing
            self.set_focus(self.table if showing == "table" else None)
        public = race.info.phase == "over" and race.info.opens_at is None
        if self.changed("public", public) and public and race.me:
            self.run_worker(self._fetch_analysis())
            self.run_worker(self._fetch_lesson())
        if self.changed("moves", [score.seq for score in race.scores.values()]):
            self._moved_at = max(now, race.info.starts_at or 0)
        if self.changed("board", race.board):
            self.table.refresh()
        if self.changed("move", race.board and race.board.seq) and race.playing:
            self.navigator.withdraw_offers()
        if self.changed("phase", race.info.phase):
            self.pager.find("")
        self._draw_field(now)
        became = race.info.phase == "cancelled" and race.info.challenge
        if self.changed("became", became) and became:
            self.call_later(self.action_challenge)
        words = prompt(race, self.table, self.client.player.id, now)
        return Text(panels.heading(race)), panels.time_shown(race, now), words

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        race, info, me = self.race, self.race.info, self.race.me
        lobby, over = info.phase == "lobby", info.phase == "over"
        hosting = lobby and info.host == self.client.player.id
        has_room = race.field_size < info.settings.seats
        casual = info.kind in ("casual", "quick")
        hints = self._solo and info.kind != "challenge"
        browsing = self.showing == "boards" and race.field_size > 2
        return {
            "ready": lobby and me is not None and not me.ready,
            "unready": lobby and me is not None and me.ready,
            "sit": lobby and not me and has_room,
            "start": hosting,
            "add_bot": hosting and has_room,
            "remove": hosting and race.field_size > 1,
            "copy": lobby,
            "challenge": (hosting and race.field_size == 1 and not info.previous)
            or (over and me is not None and info.opens_at is None and info.given is None),
            "undo": race.playing and info.settings.undo != "off",
            "send_home": race.playing and race.board is not None and game_of(race.board).has_home,
            "hint": race.playing and hints and not (race.board and race.board.stuck),
            "finish": race.playing,
            "rematch": over and casual and me is not None and not self._solo,
            "follow": over and not me and info.rematch is not None,
            "new_deal": casual and me is not None and self._solo,
            "same_deal": (over and info.opens_at is None)
            or (casual and self._solo and race.playing),
            "skip": can_skip(race),
            "flip": over,
            "try_from": bool(self._lesson and self._lesson.mistakes),
            "earlier": browsing,
            "later": browsing,
            "turn": self.pager.needed,
            "search": self.pager.needed,
        }.get(action, True)

    def while_offline(self) -> str:
        race, info = self.race, self.race.info
        if self._solo or not (race.playing and race.board and self._moved_at):
            return super().while_offline()
        patience = OFFLINE_PATIENCE if race.board.seq else 1
        idle_at = self._moved_at + patience * info.settings.idle_limit * 1000
        left = min(idle_at, info.ends_at or idle_at) - self.client.now()
        return f"The race waits {clock(left + 999)} for you." if left > 0 else "It may be over."

    def outcome(self) -> Text | None:
        """What a result says in place of the race's own ranks."""
        return None

    def turned(self) -> None:
        self._boards.restart()
        self.redraw()

    def look_away(self) -> None:
        if not self.race.ended:
            self._watch(Window(leaders=0), [])

    def on_table_said(self, message: Table.Said) -> None:
        self.say(message.words)

    def on_table_peeking(self, message: Table.Peeking) -> None:
        async def ask() -> None:
            cost = cost_of_help(self.race.info, "That move showed a new card, so undoing it")
            if await self._sure(cost, "Undo anyway"):
                self.table.undo(agreed=message.seq)

        self.attempt(ask)

    def action_ready(self) -> None:
        if not self.navigator.is_repeat("ready"):
            self.attempt(self.race.ready)

    def action_unready(self) -> None:
        if not self.navigator.is_repeat("ready"):
            self.attempt(lambda: self.race.ready(False))

    def action_sit(self) -> None:
        self.attempt(lambda: self.client.join(self.race.code))

    def action_start(self) -> None:
        self.attempt(self.race.start)

    def action_add_bot(self) -> None:
        async def add() -> None:
            if strength := await self.navigator.pick_strength():
                await self.race.add_bot(strength)

        self.attempt(add)

    def action_remove(self) -> None:
        async def remove() -> None:
            listed, me = racers(self.race, self.pager).page, self.client.player.id
            others = [(plain(p.name), p.id) for p in listed if p.id != me]
            question = "Remove whom, of this page?" if self.pager.needed else "Remove whom?"
            if not others:
                self.say("Nobody else is on this page")
            elif player := await self.app.push_screen_wait(Pick(question, others)):
                await self.race.remove(player)

        self.attempt(remove)

    def action_copy(self) -> None:
        self.copy(self._link, "The link")

    def action_challenge(self) -> None:
        race, client = self.race, self.client

        async def challenge() -> Challenge:
            if race.info.phase == "cancelled":
                return await client.watch_challenge(race.info.challenge or "")
            if race.ended:
                return await client.create_challenge(race=race.code)
            return await client.lobby_to_challenge(race.code)

        self.attempt(lambda: self.navigator.open_challenge(challenge()))

    def action_undo(self) -> None:
        self.table.undo()

    def action_send_home(self) -> None:
        self.table.send_home()

    def action_hint(self) -> None:
        async def hint() -> None:
            if not self.table.counts or await self._sure(
                cost_of_help(self.race.info, "A hint"), "Show a hint"
            ):
                hint = await self.race.hint()
                if hint.move:
                    self.table.show_hint(hint.seq, hint.move)
                self.say(hint_in_words(hint, mode_of(self.race.info.mode)))

        self.attempt(hint)

    def action_finish(self) -> None:
        async def finish() -> None:
            stuck = self.race.board and self.race.board.stuck
            if stuck or await self._agrees_to_end("Stop at your present score?", "Cash in"):
                self.table.play("finish")

        self.attempt(finish)

    def action_rematch(self) -> None:
        # It makes the player ready, which the same key would undo.
        self.navigator.is_repeat("ready")
        self.attempt(lambda: self.navigator.enter(self.race.rematch()))

    def action_follow(self) -> None:
        self.attempt(
            lambda: self.navigator.enter(self.client.watch(self.race.code, players=[], newest=True))
        )

    def action_new_deal(self) -> None:
        async def deal() -> None:
            if await self._give_up():
                await self.navigator.solo(self.navigator.variant_of(self.race.info.mode))

        if not self.navigator.is_repeat("deal"):
            self.attempt(deal)

    def action_same_deal(self) -> None:
        async def deal() -> None:
            if not await self._give_up():
                return
            if (given := self.race.info.given) is not None and self.race.me:
                await self.navigator.enter(self.race.try_from(given))
            else:
                total = self.navigator.options.get("running_total", True)
                again = await self.navigator.enter(self.race.replay(running_total=total))
                await again.ready()

        if not self.navigator.is_repeat("deal"):
            self.attempt(deal)

    def action_try_from(self) -> None:
        mode = mode_of(self.race.info.mode)
        mistakes = self._lesson.mistakes if self._lesson else []
        choices = [(mistake_in_words(mistake, mode), mistake.seq) for mistake in mistakes]

        async def try_from() -> None:
            question = "Play on from just before which? It counts for nothing."
            if seq := await self.app.push_screen_wait(Pick(question, choices)):
                await self.navigator.enter(self.race.try_from(seq - 1))

        self.attempt(try_from)

    def action_skip(self) -> None:
        # At the result the same key deals again.
        self.navigator.is_repeat("deal")
        self.attempt(self.race.leave)

    def action_flip(self) -> None:
        self._flipped = not self._flipped
        self.redraw()

    def action_earlier(self) -> None:
        self._step(-1)

    def action_later(self) -> None:
        self._step(1)

    def action_back(self) -> None:
        """A solo game waits to be resumed. Rivals should not have to wait, so a race is left."""
        race = self.race

        async def back() -> None:
            seated = race.me and not race.ended and (not race.board or race.playing)
            if seated and race.info.phase == "lobby":
                await race.leave()
            elif seated and not self._solo:
                if not await self._agrees_to_end("Leave, and stop at your present score?", "Leave"):
                    return
                await race.leave()
            elif not race.me and not race.ended:
                await race.unwatch()
            await self.navigator.close(self)

        if not (self.table.put_down() or self.end_search()):
            self.attempt(back)

    @property
    def _solo(self) -> bool:
        return self.race.info.settings.seats == 1

    @property
    def _link(self) -> str:
        return self.navigator.link_to("r", self.race.code)

    def _draw_field(self, now: int) -> None:
        race, pager, showing, height = self.race, self.pager, self.showing, self.size.height - 4
        result = showing == "notice" and race.info.phase == "over"
        review = self._review(height) if result else []
        words = len(panels.uncounted(race)) + max(len(review) - REVIEW_LINES, 0) if result else 0
        pager.fit(height - (BESIDE_RESULT + words if result else BESIDE_RIVALS))
        listing = racers(race, pager)
        beside, caption = listing.shown, pager.caption(listing.excerpt)
        # The first two decide the verdict, which must be right as soon as the result comes.
        leaders, foot = 2, caption
        if result:
            leaders = max(2, min(height - 2, MAX_LEADERS, race.field_size))
            beside = listing.with_own(range(min(leaders, len(listing.rows))))
            more = race.field_size - len(beside)
            foot = [Text(f"and {more} more", "dim")] if more else []
        rivals = panels.rivals(race, beside, foot, height, found=bool(pager.search) and not result)
        if race.ghosts:
            rivals += Text("\n") + ghosts.panel(
                race, height - 1 - len(rivals.split(allow_blank=True))
            )
        if self.changed("rivals", rivals):
            self.query_one("#rivals", Static).update(rivals, layout=False)
        window = pager.window(leaders)
        if showing == "boards" and (window == self._listed or not race.info.excerpt):
            self._boards.offer(self._choices(listing))
        shown = self._boards.players if showing == "boards" else []
        self._watch(window, [player.id for player in shown])
        pictured = shown, dict(race.boards), race.forecast, race.ended
        if showing == "boards" and self.changed("boards", pictured):
            self.query_one("#boards", Static).update(panels.boards(race, shown), layout=False)
        tick = race.info.phase == "countdown" and now // 250
        outcome = self.outcome() if result else None
        shows = race.info, outcome, review, tick, listing.excerpt, caption
        if showing == "notice" and self.changed("notice", shows):
            if result:
                notice = outcome or panels.result(race, listing, caption, "\n".join(review))
            else:
                notice = panels.lobby(
                    race, self._link, now, bool(self.check_action("challenge", ()))
                )
            self.query_one("#notice", Static).update(notice, layout=False)

    def _watch(self, window: Window, players: list[str]) -> None:
        race, client = self.race, self.client

        async def watch() -> None:
            if race.ended or race.code in client.races:
                await client.watch(race.code, players=players, key=self._key, window=window)
                self._listed = window

        # A race of two has no more rows or boards than the screen has room for.
        if race.field_size > 2 or players or self._listed:
            self.ask_for((window if race.info.excerpt else None, players), watch)

    def _choices(self, listing: Listing[Racer]) -> list[Racer]:
        """Those among whom the boards are chosen. A field that fits is taken by seat."""
        return (
            listing.page if self.pager.needed or self.race.info.excerpt else self.race.info.players
        )

    def _step(self, direction: int) -> None:
        pager = self.pager
        if not self._boards.step(direction, len(self._choices(racers(self.race, pager)))):
            pager.number = (pager.number + direction) % (pager.last + 1)
        self.redraw()

    async def _sure(self, question: str, yes: str) -> bool:
        return bool(await self.app.push_screen_wait(Confirm(question, yes)))

    async def _agrees_to_end(self, question: str, yes: str) -> bool:
        """A game that needs only its cards sent home is offered that first."""
        board, mode = self.race.board, mode_of(self.race.info.mode)
        if not (board and game_of(board).as_good_as_won):
            return await self._sure(question, yes)
        won, now = mode.format_score(mode.winning_score), mode.format_score(board.score)
        words = "This game is as good as won.\n"
        words += f"Auto-finish wins it at {won}. Otherwise it ends at {now}."
        choices = [("Auto-finish", "finish"), (yes, "end"), ("Go back", "")]
        if (answer := await self.app.push_screen_wait(Pick(words, choices))) == "finish":
            self.table.send_home()
        return answer == "end"

    async def _give_up(self) -> bool:
        """End a solo game that is still going, if the player means to."""
        board = self.race.board
        if board and self.race.playing:
            half_played = board.seq and not board.stuck
            if half_played and not await self._agrees_to_end("End this game?", "End it"):
                return False
            await self.race.leave()
        return True

    def _review(self, height: int) -> list[str]:
        """In lines. Mistakes that would crowd out the standings are left to `m`."""
        race, lesson, mode = self.race, self._lesson, mode_of(self.race.info.mode)
        me, rows = self.client.player.id, min(race.field_size, FEWEST_ROWS)
        verdict = review_in_words(self._analysis, race.info, me, lesson) if self._analysis else ""
        last = wrap(verdict, panels.NOTICE)
        if not lesson:
            return last
        lines = wrap(lesson_in_words(lesson, mode), panels.NOTICE)
        room = height - BESIDE_RESULT + REVIEW_LINES - len(panels.uncounted(race)) - rows
        for mistake in lesson.mistakes:
            more = wrap(mistake_in_words(mistake, mode), panels.NOTICE, subsequent_indent="  ")
            if len(lines) + len(more) + len(last) > room:
                break
            lines += more
        return lines + last

    async def _fetch_analysis(self) -> None:
        with suppress(Refusal, ConnectionError):
            self._analysis = await self.race.analysis([self.client.player.id])

    async def _fetch_lesson(self) -> None:
        with suppress(Refusal, ConnectionError):
            self._lesson = await self.race.coach()
            self.refresh_bindings()
