"""A rematch is an offer: a lobby with the same players, in which to be ready is to accept."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_protocol.events.races import OfferState
from samedeal_server.deals.rules import Deal
from samedeal_server.races.rules.lobby import join, require_seat, set_ready, touched
from samedeal_server.races.rules.state import Entrant, RaceState, StoredOffer

NAMED = 8
"""How many of those who declined, or were removed, a picture names."""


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
        maker=player,
        former=tuple(former.but(declined=False) for former in race.former if former.wins),
    )
    return touched(lobby, now)


def check_rematch(race: RaceState, player: str) -> None:
    require_seat(race, player)
    if race.is_attempt or race.kind == "tournament":
        raise Refusal(ErrorCode.NOT_ALLOWED, f"a {race.kind} race has no rematch")
    if race.phase != "over":
        raise Refusal(ErrorCode.WRONG_PHASE, "a rematch can be offered once the race is over")


def committed(race: RaceState | None) -> set[str]:
    """The people on whose word an open offer rests: its maker, and those who have accepted."""
    if race is None or race.phase != "lobby" or race.maker is None:
        return set()
    return {e.id for e in race.entrants if not e.strength and (e.ready or e.id == race.maker)}


def ready_people(race: RaceState) -> set[str]:
    return {entrant.id for entrant in race.entrants if entrant.ready and not entrant.strength}


def relied_on(before: RaceState, race: RaceState) -> set[str]:
    """Who must still be there for this change: all whom it starts, or the host whom it accepts."""
    if before.phase != "lobby" or race.phase == "cancelled":
        return set()
    if race.phase != "lobby":
        return ready_people(race)
    return ready_people(race) & {race.host} if turning_to(before, race) else set()


def accept(race: RaceState, player: Player, now: int) -> RaceState:
    return set_ready(join(race, Entrant.of(player), now), player.id, True, now)


def withdraw(race: RaceState, players: list[str], why: OfferState) -> RaceState:
    """Take back these players' word. Without its maker's, the offer lapses."""
    if race.phase != "lobby":
        return race
    for player in (ready_people(race) | committed(race)).intersection(players):
        if player == race.maker:
            return race.but(phase="cancelled", lapse=why)
        race = race.with_entrant(player, ready=False)
    return race


def offer_of(race: RaceState) -> StoredOffer | None:
    """How the offer that made this race stands."""
    if race.previous is None or (by := race.maker or race.host) is None:
        return None
    state: OfferState = "open" if race.phase == "lobby" else "started"
    if race.phase == "cancelled":
        state = race.lapse or "expired"
    declined = tuple(former.id for former in race.former if former.declined)
    return StoredOffer(by=by, state=state, declined=declined[-NAMED:])


def turning_to(before: RaceState | None, race: RaceState) -> set[str]:
    """Who takes up this race with this change. Being offered a seat in a rematch is not that."""
    if race.phase == "cancelled" or (before and before.phase != "lobby"):
        return set()
    people = [entrant for entrant in race.entrants if not entrant.strength]
    if race.phase != "lobby":
        return {entrant.id for entrant in people}
    if before is None:
        return {entrant.id for entrant in people if entrant.ready or not race.previous}
    was_ready = {entrant.id: entrant.ready for entrant in before.entrants}
    return {e.id for e in people if e.id not in was_ready or (e.ready and not was_ready[e.id])}
