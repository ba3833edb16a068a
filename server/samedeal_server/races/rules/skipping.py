"""Playing out the house bots' games at once, at the times that they would have taken."""

from collections.abc import Sequence
from random import Random

from samedeal_protocol.allowances import MOST_SKIPPED_BOTS
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.races import Ending
from samedeal_protocol.games import Move
from samedeal_protocol.strategies import STRATEGIES, thinking_time
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.sight import board_of
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.values import milliseconds


class Overtaken(Refusal):
    """An expert has made a move that is not in the game which was worked out for it."""

    def __init__(self) -> None:
        super().__init__(ErrorCode.UNAVAILABLE, "the bots have moved meanwhile; try again")


def can_skip(table: Table) -> bool:
    if table.race.tournament:
        return False
    playing = [entrant for entrant in table.race.entrants if table.is_playing(entrant.id)]
    few = 0 < len(playing) <= MOST_SKIPPED_BOTS
    return table.running and few and all(entrant.strength for entrant in playing)


def rest_of(games: Sequence[Sequence[Move]], seat: Seat) -> list[Move]:
    """The further moves of the first of these whole games that begins as this seat's did."""
    made = [line.move for line in seat.moves]
    return next((list(game[seat.seq :]) for game in games if list(game[: seat.seq]) == made), [])


def played_out(
    table: Table, now: int, random: Random, experts_games: Sequence[Sequence[Move]] = ()
) -> tuple[RaceState, list[JournalLine]]:
    """The race once over, not yet ranked, and the bots' further lines. The table takes them too.

    An expert thinks too long to do it here, so its game must be among `experts_games`.
    """
    race = table.race
    starts_at = race.starts_at or 0
    resumed = max(now - starts_at, table.last_move)
    ending: Ending = "all_stopped"
    lines, ended_at = [], now
    for entrant, seat in zip(race.entrants, table.seats, strict=True):
        time, ahead = resumed, rest_of(experts_games, seat)
        while entrant.strength and seat.status == "playing":
            time += milliseconds(thinking_time(entrant.strength, random))
            if race.closes_at is not None and starts_at + time >= race.closes_at:
                ending, ended_at = "time_limit", race.closes_at
                break
            if entrant.strength != "expert":
                move = STRATEGIES[entrant.strength](board_of(table, seat, "own"), random)
            elif ahead:
                move = ahead.pop(0)
            else:
                raise Overtaken
            line, game = seat.attempt(move)
            lines.append(line.at(time))
            table.add(lines[-1], game)
            ended_at = max(ended_at, starts_at + time)
    lines.sort(key=lambda line: line.time)
    return race.but(phase="over", ending=ending, ended_at=ended_at), lines
