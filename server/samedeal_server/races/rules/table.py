"""A race together with its seats."""

from collections.abc import Iterable

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.games import MODES, Game, Move, Status
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.phases import idle_span
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.state import RaceState


class Table:
    """What every move asks of the race is copied into plain attributes, which are quicker."""

    behind = False
    """Whether this is the race as its caster is shown it, after the organiser's delay."""

    def __init__(self, race: RaceState, journal: Iterable[JournalLine] = ()) -> None:
        self.opening = Game(MODES[race.mode].deal(race.deal.deck), race.settings.undo)
        self.seats: list[Seat] = []
        self.last_move = 0
        """Milliseconds from the start to the newest move of any seat."""
        self.adopt(race)
        for line in journal:
            self.add(line)

    def adopt(self, race: RaceState) -> None:
        """Take a newer state of the same race. Seats come and go only while they are blank."""
        self.race = race
        self.code, self.carried = race.code, race.carried
        self.dealt, self.ended = race.dealt, race.ended
        self.running = race.phase == "running"
        self._first_idle_at = (race.starts_at or 0) + idle_span(race)
        self._grace_until = race.grace_until
        self.players = [entrant.id for entrant in race.entrants]
        count = len(self.players)
        del self.seats[count:]
        self.seats += [Seat(number, self.opening) for number in range(len(self.seats), count)]
        self._by_player = dict(zip(self.players, self.seats, strict=True))

    def add(self, line: JournalLine, game: Game | None = None) -> None:
        self.seats[line.seat].add(line, game)
        if line.time > self.last_move:
            self.last_move = line.time

    @property
    def idle_at(self) -> int:
        return max(self._first_idle_at + self.last_move, self._grace_until)

    def is_offline(self, seat: Seat) -> bool:
        player = self.players[seat.number]
        return player in self.race.offline and self.is_playing(player)

    def would_wait_for(self, player: str) -> bool:
        """Whether the race gives this player longer if they lose their line."""
        return not self.race.solo and self.is_playing(player) and self._by_player[player].seq > 0

    def clear(self, number: int) -> None:
        """Forget a seat's moves."""
        self.seats[number] = Seat(number, self.opening)
        self.adopt(self.race)

    def seat_of(self, player: str) -> Seat | None:
        return self._by_player.get(player)

    def status(self, seat: Seat) -> Status:
        return "finished" if seat.status == "playing" and self.ended else seat.status

    def is_playing(self, player: str) -> bool:
        seat = self._by_player.get(player)
        return seat is not None and seat.status == "playing" and not self.ended

    def require_seat(self, player: str) -> Seat:
        if (seat := self._by_player.get(player)) is None:
            raise Refusal(ErrorCode.NOT_ALLOWED, "you have no seat in this race")
        return seat

    def require_playing(self, player: str) -> Seat:
        seat = self.require_seat(player)
        if not self.running:
            when = "has ended" if self.ended else "has not started"
            raise Refusal(ErrorCode.WRONG_PHASE, f"this race {when}")
        if seat.status != "playing":
            raise Refusal(ErrorCode.WRONG_PHASE, "your game has ended")
        return seat

    def attempt(
        self, player: str, seq: int, move: Move, after: list[Move] | None = None, delay: int = 0
    ) -> tuple[JournalLine, Game] | None:
        """What a move would store and lead to, or None if it is stored already."""
        seat = self.require_seat(player)
        if seq <= seat.seq and seat.journal[seq - 1].move == move:
            return None
        if not self.running or seat.status != "playing":
            self.require_playing(player)
        if seq != seat.seq + 1:
            raise Refusal(ErrorCode.OUT_OF_ORDER, f"your next move is number {seat.seq + 1}")
        if after and after != [line.move for line in seat.journal[-len(after) :]]:
            raise Refusal(ErrorCode.OUT_OF_ORDER, "other moves were made in the place of `after`")
        return seat.attempt(move, delay)
