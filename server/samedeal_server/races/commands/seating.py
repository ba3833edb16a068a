"""Keeping players and their races in step: who sits where, and under which name."""

from samedeal_protocol.events.players import Player
from samedeal_server.players import store as players
from samedeal_server.races.commands.writer import RaceChange, RaceWriter
from samedeal_server.races.rules import lobby
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import races, seats
from samedeal_server.store.errors import unless_expired
from samedeal_server.store.store import Store


async def track_seats(record_life: int, change: RaceChange) -> None:
    """A player who is given a seat that they did not ask for is told on all their connections."""
    race, commit = change.race, change.commit
    before, after = _seated(change.before), _seated(race)
    for player in after - before:
        seats.seat(commit, player, race.code)
        if change.before is None and (race.kind not in ("casual", "challenge") or race.previous):
            seats.announce(commit, player, race.code)
    for player in before - after:
        seats.unseat(commit, player, race.code)
    for entrant in race.entrants if change.reached("running") else ():
        if not entrant.strength:
            players.keep(commit, entrant.id)
    for entrant in race.entrants if change.reached("over") and not race.is_trial else ():
        if not entrant.strength:
            # A race that was skipped to its result ends in the future.
            ended_at = min(race.ended_at or 0, change.now) + (race.lost or 0)
            seats.remember(commit, entrant.id, race.code, ended_at, record_life)


async def relabel_seats(store: Store, writer: RaceWriter, player: Player, past: bool) -> None:
    (codes,) = await seats.open_races(store, [player.id])
    if past:
        codes += [code async for code, _ in races.all_naming(store, {player.id})]
    for code in set(codes):
        await relabel_seat(writer, code, player)


async def relabel_seat(writer: RaceWriter, code: str, player: Player) -> None:
    with unless_expired():
        await writer.change(code, lambda race, _: lobby.relabel(race, player))


def _seated(race: RaceState | None) -> set[str]:
    if race is None or race.ended:
        return set()
    return {entrant.id for entrant in race.entrants if not entrant.strength}
