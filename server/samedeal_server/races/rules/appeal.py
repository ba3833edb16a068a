"""Which races are the best to watch, live or again."""

from samedeal_protocol.games import MODES
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table


def live_appeal(table: Table, spectators: int) -> tuple[bool, int, int, bool]:
    """Boards to look at, then people still racing, then a crowd, then something at stake."""
    race = table.race
    people = sum(not entrant.bot and table.is_playing(entrant.id) for entrant in race.entrants)
    return race.settings.watch != "sealed", min(people, 2), spectators, race.kind != "casual"


def was_contested(race: RaceState) -> bool:
    """Whether it is over, and at least two players scored in it."""
    return race.phase == "over" and len(_progress(race)) > 1


def can_be_shown_again(race: RaceState, now: int) -> bool:
    fair = all(entrant.result and entrant.result.stands for entrant in race.entrants)
    return was_contested(race) and race.settings.listed and race.is_public(now) and fair


def replay_appeal(race: RaceState) -> tuple[int, float]:
    """People, then how far the runner-up got, which is far only in a good game that was close."""
    people = sum(not entrant.bot for entrant in race.entrants)
    return min(people, 2), sorted(_progress(race))[-2]


def _progress(race: RaceState) -> list[float]:
    """The share of a win that each player who scored had reached."""
    mode = MODES[race.mode]
    gains = (e.result.score - mode.opening_score for e in race.entrants if e.result)
    return [gain / (mode.winning_score - mode.opening_score) for gain in gains if gain > 0]
