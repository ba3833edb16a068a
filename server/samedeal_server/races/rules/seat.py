"""One player's copy of the deal, as their part of the journal leaves it."""

from samedeal_protocol.cards import CARDS, Card
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.games import Game, Move, Status
from samedeal_server.races.rules.journal import LEAVE, JournalLine, Mark

MAX_MOVES = 20_000
"""After this many only `finish` is legal, which bounds what one seat can store."""


class Seat:
    """The game and the cards seen are worked out only when somebody asks for them."""

    __slots__ = (
        "_game",
        "_played",
        "_seen",
        "_seen_to",
        "journal",
        "number",
        "opening",
        "peeked",
        "score",
        "seq",
        "status",
        "tip",
    )

    def __init__(self, number: int, opening: Game) -> None:
        self.number = number
        self.opening = opening
        self.journal: list[JournalLine] = []
        self.seq = 0
        self.score = opening.position.score
        self.status: Status = "playing"
        self.peeked = False
        self.tip = ""
        """Names the newest line. With its time in it, a failover cannot pass off another."""
        self._game, self._played = opening, 0
        self._seen: set[Card] | None = None
        self._seen_to = 0

    def add(self, line: JournalLine, game: Game | None = None) -> None:
        """Take the next stored line, and the game after it if the caller has that already."""
        self.journal.append(line)
        time, _, seq, move, score, mark, _, _ = line
        self.tip = f"{seq}:{time}"
        if move != LEAVE:
            self.seq, self.score = seq, score
        if line.stops:
            self.status = "won" if mark == "won" else "finished"
        elif mark == "peek":
            self.peeked = True
        if game is not None:
            self._game, self._played = game, self.seq

    @property
    def moves(self) -> list[JournalLine]:
        return self.journal[: self.seq]

    @property
    def game(self) -> Game:
        while self._played < self.seq:
            self._game = self._game.play(self.journal[self._played].move)
            self._played += 1
        return self._game

    @property
    def seen(self) -> set[Card]:
        """Every card that this player has ever been shown, undone or not."""
        if self._seen is None:
            self._seen = set(CARDS).difference(self.opening.position.hidden)
        for line in self.journal[self._seen_to :]:
            self._seen.update(line.shown)
        self._seen_to = len(self.journal)
        return self._seen

    @property
    def legal(self) -> list[Move]:
        if self.status != "playing":
            return []
        return self.game.legal if self.seq < MAX_MOVES else ["finish"]

    def attempt(self, move: Move, delay: int = 0) -> tuple[JournalLine, Game]:
        """What this move would store and lead to. The seat itself does not change."""
        if self.seq >= MAX_MOVES and move != "finish":
            raise IllegalMove(f"a game ends after {MAX_MOVES:,} moves; cash in")
        before = self.game
        after = before.play(move)
        mark: Mark = "won" if after.status == "won" else "-"
        if move == "undo" and before.shown:
            mark = "peek"
        shown = after.shown if after.before is before else ()
        return JournalLine(
            0, self.number, self.seq + 1, move, after.position.score, mark, shown, delay
        ), after

    def leaving(self) -> JournalLine:
        return JournalLine(0, self.number, self.seq + 1, LEAVE, self.score)
