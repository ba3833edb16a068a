"""Keeping each player's list of races in step with the races themselves."""

from samedeal_server.players import store as players
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState


async def track_seats(record_life: int, change: RaceChange) -> None:
    """A player who is given a seat that they did not ask for is told on all their connections."""
    race, commit = change.race, change.commit
    before, after = _seated(change.before), _seated(race)
    for player in after - before:
        players.seat(commit, player, race.code)
        if change.before is None and (race.kind != "casual" or race.previous):
            players.tell(commit, player, "seated", race.code)
    for player in before - after:
        players.unseat(commit, player, race.code)
    for entrant in race.entrants if change.reached("running") else ():
        if not entrant.strength:
            players.keep(commit, entrant.id)
    for entrant in race.entrants if change.reached("over") else ():
        if not entrant.strength:
            ended_at = (race.ended_at or 0) + (race.lost or 0)
            players.remember(commit, entrant.id, race.code, ended_at, record_life)


def _seated(race: RaceState | None) -> set[str]:
    if race is None or race.ended:
        return set()
    return {entrant.id for entrant in race.entrants if not entrant.strength}
