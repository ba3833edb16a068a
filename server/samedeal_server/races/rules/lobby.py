"""What people do in a lobby. Each command is `(race, ..., now) -> race`, or a refusal."""

from collections.abc import Container
from itertools import count

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.races.rules.phases import begin_countdown
from samedeal_server.races.rules.state import Entrant, RaceState

_TOO_LATE = {
    "countdown": "this race has already started",
    "running": "this race has already started",
    "over": "this race is over",
    "cancelled": "this race was cancelled",
}


def join(race: RaceState, entrant: Entrant, now: int) -> RaceState:
    if race.entrant(entrant.id):
        return race
    require_lobby(race)
    if entrant.id in race.barred:
        raise Refusal(ErrorCode.NOT_ALLOWED, "the host removed you from this race")
    if len(race.entrants) >= race.settings.seats:
        raise Refusal(ErrorCode.RACE_FULL, "every seat in this race is taken")
    wins = next((former.wins for former in race.former if former.id == entrant.id), 0)
    former = tuple(former for former in race.former if former.id != entrant.id)
    return touched(race.but(entrants=(*race.entrants, entrant.but(wins=wins)), former=former), now)


def set_ready(race: RaceState, player: str, ready: bool, now: int) -> RaceState:
    entrant = require_seat(race, player)
    if ready and race.starts_at is not None:
        return race
    require_lobby(race)
    return race if entrant.ready == ready else touched(race.with_entrant(player, ready=ready), now)


def start(race: RaceState, player: str, now: int) -> RaceState:
    require_host(race, player, "start the race")
    require_lobby(race)
    if race.previous:
        race = race.with_entrant(player, ready=True)
        waiting = {entrant.id for entrant in race.entrants if not entrant.ready}
        race = _without(race, waiting)
        if len(race.entrants) < 2:
            raise Refusal(ErrorCode.NOT_ALLOWED, "nobody else has accepted the rematch")
    return begin_countdown(race, now)


def add_bot(race: RaceState, player: str, bot: Entrant, now: int) -> RaceState:
    require_host(race, player, "seat a bot")
    name = numbered(bot.name, {entrant.name for entrant in race.entrants})
    return join(race, bot.but(name=name), now)


def numbered(name: str, taken: Container[str]) -> str:
    """A house bot's name that nobody else has: Jack, Jack 2, Jack 3."""
    names = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if each not in taken)


def remove(race: RaceState, player: str, other: str, now: int) -> RaceState:
    require_host(race, player, "remove a player")
    require_lobby(race)
    if other == player:
        raise Refusal(ErrorCode.NOT_ALLOWED, "to give up your own seat, leave the race")
    if not race.entrant(other):
        raise Refusal(ErrorCode.NOT_FOUND, "that player has no seat in this race")
    return leave(race.but(barred=(*race.barred, other)[-race.settings.seats * 10 :]), other, now)


def leave(race: RaceState, player: str, now: int) -> RaceState:
    """Free a seat. Once seats have closed this changes nothing: leaving is then in the journal."""
    if race.phase != "lobby" or not race.entrant(player):
        return race
    if race.previous and player == race.host:
        return _without(race, {player}).but(phase="cancelled", lapse="withdrawn")
    race = _without(race, {player}, declined=player not in race.barred)
    hosts = [entrant for entrant in race.entrants if not entrant.strength]
    if not hosts:
        return race.but(host=None, phase="cancelled")
    host = min(hosts, key=lambda entrant: entrant.bot).id if race.host == player else race.host
    # A rematch goes on without a player who declines it, as long as it is still a race.
    quorum = race.quorum and max(2, race.quorum - 1)
    return touched(race.but(host=host, quorum=quorum), now)


def relabel(race: RaceState, player: Player) -> RaceState:
    """Show a player's present name. A result keeps the `bot` label that it was played under."""
    if any(former.id == player.id and former.name != player.name for former in race.former):
        named = (e.but(name=player.name) if e.id == player.id else e for e in race.former)
        return race.but(former=tuple(named))
    entrant = race.entrant(player.id)
    if entrant is None:
        return race
    bot = entrant.bot or (player.bot and not race.ended)
    name = entrant.name if entrant.borrowed else player.name
    same = (entrant.name, entrant.bot) == (name, bot)
    return race if same else race.with_entrant(player.id, name=name, bot=bot)


def set_listed(race: RaceState, player: str, listed: bool) -> RaceState:
    require_host(race, player, "list the race")
    if listed and race.kind == "challenge":
        raise Refusal(ErrorCode.NOT_ALLOWED, "an attempt at a challenge is never listed")
    return race.but(settings=race.settings.model_copy(update={"listed": listed}))


def require_seat(race: RaceState, player: str) -> Entrant:
    if not (entrant := race.entrant(player)):
        raise Refusal(ErrorCode.NOT_ALLOWED, "you have no seat in this race")
    return entrant


def require_host(race: RaceState, player: str, deed: str) -> None:
    if race.host != player:
        raise Refusal(ErrorCode.NOT_ALLOWED, f"only the host can {deed}")


def _without(race: RaceState, ids: set[str], *, declined: bool = False) -> RaceState:
    """A rematch remembers who sat in it, so that they find their tally if they come back."""
    going = (e.but(declined=declined) for e in race.entrants if e.id in ids and not e.strength)
    former = (*race.former, *going) if race.previous else ()
    # Those with wins are the last to be forgotten.
    kept = sorted(former, key=lambda entrant: entrant.wins > 0)[-race.settings.seats * 10 :]
    return race.but(entrants=tuple(e for e in race.entrants if e.id not in ids), former=tuple(kept))


def require_lobby(race: RaceState) -> None:
    if race.phase != "lobby":
        raise Refusal(ErrorCode.WRONG_PHASE, _TOO_LATE[race.phase])


def touched(race: RaceState, now: int) -> RaceState:
    race = race.but(touched_at=now)
    enough = len(race.entrants) >= (race.quorum or race.settings.seats)
    if enough and all(entrant.ready for entrant in race.entrants):
        return begin_countdown(race, now)
    return race
