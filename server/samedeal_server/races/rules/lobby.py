"""What people do in a lobby. Each command is `(race, ..., now) -> race`, or a refusal."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.deals.rules import Deal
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
    _require_lobby(race)
    if entrant.id in race.barred:
        raise Refusal(ErrorCode.NOT_ALLOWED, "the host removed you from this race")
    if len(race.entrants) >= race.settings.seats:
        raise Refusal(ErrorCode.RACE_FULL, "every seat in this race is taken")
    return _touched(race.but(entrants=(*race.entrants, entrant)), now)


def set_ready(race: RaceState, player: str, ready: bool, now: int) -> RaceState:
    entrant = require_seat(race, player)
    if ready and race.starts_at is not None:
        return race
    _require_lobby(race)
    return race if entrant.ready == ready else _touched(race.with_entrant(player, ready=ready), now)


def start(race: RaceState, player: str, now: int) -> RaceState:
    require_host(race, player, "start the race")
    _require_lobby(race)
    return begin_countdown(race, now)


def add_bot(race: RaceState, player: str, bot: Entrant, now: int) -> RaceState:
    require_host(race, player, "seat a bot")
    return join(race, bot, now)


def remove(race: RaceState, player: str, other: str, now: int) -> RaceState:
    require_host(race, player, "remove a player")
    _require_lobby(race)
    if other == player:
        raise Refusal(ErrorCode.NOT_ALLOWED, "to give up your own seat, leave the race")
    if not race.entrant(other):
        raise Refusal(ErrorCode.NOT_FOUND, "that player has no seat in this race")
    return leave(race.but(barred=(*race.barred, other)[-race.settings.seats * 10 :]), other, now)


def leave(race: RaceState, player: str, now: int) -> RaceState:
    """Free a seat. Once seats have closed this changes nothing: leaving is then in the journal."""
    if race.phase != "lobby" or not race.entrant(player):
        return race
    staying = tuple(entrant for entrant in race.entrants if entrant.id != player)
    hosts = [entrant for entrant in staying if not entrant.strength]
    if not hosts:
        return race.but(entrants=staying, host=None, phase="cancelled")
    host = min(hosts, key=lambda entrant: entrant.bot).id if race.host == player else race.host
    # A rematch goes on without a player who declines it, as long as it is still a race.
    quorum = race.quorum and max(2, race.quorum - 1)
    return _touched(race.but(entrants=staying, host=host, quorum=quorum), now)


def relabel(race: RaceState, player: Player) -> RaceState:
    """Show a player's present name. A result keeps the `bot` label that it was played under."""
    entrant = race.entrant(player.id)
    if entrant is None:
        return race
    bot = entrant.bot or (player.bot and not race.ended)
    same = (entrant.name, entrant.bot) == (player.name, bot)
    return race if same else race.with_entrant(player.id, name=player.name, bot=bot)


def set_listed(race: RaceState, player: str, listed: bool) -> RaceState:
    require_host(race, player, "list the race")
    return race.but(settings=race.settings.model_copy(update={"listed": listed}))


def rematch_of(race: RaceState, player: str, code: str, deal: Deal, now: int) -> RaceState:
    """The lobby that follows a race, with its players seated and the one who asked ready."""
    entrants = tuple(
        Entrant(
            id=entrant.id,
            name=entrant.name,
            bot=entrant.bot,
            strength=entrant.strength,
            ready=entrant.id == player or entrant.strength is not None,
            wins=entrant.tally,
        )
        for entrant in race.entrants
    )
    lobby = RaceState(
        code=code,
        mode=race.mode,
        settings=race.settings,
        deal=deal,
        entrants=entrants,
        host=player,
        touched_at=now,
        quorum=len(entrants),
        previous=race.code,
    )
    return _touched(lobby, now)


def check_rematch(race: RaceState, player: str) -> None:
    require_seat(race, player)
    if race.kind in ("daily", "tournament"):
        raise Refusal(ErrorCode.NOT_ALLOWED, f"a {race.kind} race has no rematch")
    if race.phase != "over":
        raise Refusal(ErrorCode.WRONG_PHASE, "a rematch can be offered once the race is over")


def require_seat(race: RaceState, player: str) -> Entrant:
    if not (entrant := race.entrant(player)):
        raise Refusal(ErrorCode.NOT_ALLOWED, "you have no seat in this race")
    return entrant


def require_host(race: RaceState, player: str, deed: str) -> None:
    if race.host != player:
        raise Refusal(ErrorCode.NOT_ALLOWED, f"only the host can {deed}")


def _require_lobby(race: RaceState) -> None:
    if race.phase != "lobby":
        raise Refusal(ErrorCode.WRONG_PHASE, _TOO_LATE[race.phase])


def _touched(race: RaceState, now: int) -> RaceState:
    race = race.but(touched_at=now)
    enough = len(race.entrants) >= (race.quorum or race.settings.seats)
    if enough and all(entrant.ready for entrant in race.entrants):
        return begin_countdown(race, now)
    return race
