"""Playing out the house bots' games at once, at the times that they would have taken."""

from random import Random

from samedeal_protocol.allowances import MOST_SKIPPED_BOTS
from samedeal_protocol.events.races import Ending
from samedeal_protocol.strategies import STRATEGIES, thinking_time
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.sight import board_of
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.values import milliseconds


def can_skip(table: Table) -> bool:
    if table.race.tournament:
        return False
    playing = [entrant for entrant in table.race.entrants if table.is_playing(entrant.id)]
    few = 0 < len(playing) <= MOST_SKIPPED_BOTS
    return table.running and few and all(entrant.strength for entrant in playing)


def played_out(table: Table, now: int, random: Random) -> tuple[RaceState, list[JournalLine]]:
    """The race once over, not yet ranked, and the bots' further lines. The table takes them too."""
    race = table.race
    starts_at = race.starts_at or 0
    resumed = max(now - starts_at, table.last_move)
    ending: Ending = "all_stopped"
    lines, ended_at = [], now
    for entrant, seat in zip(race.entrants, table.seats, strict=True):
        time = resumed
        while entrant.strength and seat.status == "playing":
            time += milliseconds(thinking_time(entrant.strength, random))
            if race.closes_at is not None and starts_at + time >= race.closes_at:
                ending, ended_at = "time_limit", race.closes_at
                break
            move = STRATEGIES[entrant.strength](board_of(table, seat, "own"), random)
            line, game = seat.attempt(move)
            lines.append(line.at(time))
            table.add(lines[-1], game)
            ended_at = max(ended_at, starts_at + time)
    lines.sort(key=lambda line: line.time)
    return race.but(phase="over", ending=ending, ended_at=ended_at), lines
