"""The messages about a race that hold no card, and so are the same for everyone."""

from typing import Literal

from samedeal_protocol.events.players import Player
from samedeal_protocol.events.races import Ending, Offer, Race, Racer
from samedeal_protocol.shuffle import commitment_of
from samedeal_server.races.rules.ranking import scoring_moves
from samedeal_server.races.rules.rematches import NAMED, offer_of
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.state import RaceState, Result
from samedeal_server.races.rules.table import Table
from samedeal_server.races.rules.waiting import away
from samedeal_server.values import Moment


def race_of(table: Table, moment: Moment, race: RaceState | None = None) -> Race:
    """`race` stands in for the table's own, to announce a phase that was passed through."""
    race = race or table.race
    return race_with([racer_of(table, race, seat) for seat in table.seats], table, race, moment)


def race_with(players: list[Racer], table: Table, race: RaceState, moment: Moment) -> Race:
    lost = moment.lost if race.lost is None else race.lost
    seed, public, over = race.deal.seed, race.is_public(moment.now), race.phase == "over"
    begun = race.phase not in ("lobby", "cancelled")
    ends_at = race.ended_at if over else race.closes_at
    stopped: Ending | None = "stopped" if race.stopped and race.ending == "time_limit" else None
    return Race(
        race=race.code,
        # An outage moves `ends_at`, and so makes a new version of every race.
        version=race.version + moment.outages,
        phase=race.phase,
        mode=race.mode,
        host=race.host,
        settings=race.settings,
        commitment=commitment_of(seed) if begun and seed is not None else None,
        seed=seed if public else None,
        starts_at=None if race.starts_at is None else race.starts_at + lost,
        ends_at=None if ends_at is None else ends_at + lost,
        players=players,
        kind=race.kind,
        source=race.deal.source,
        ending=(stopped or race.ending) if over else None,
        rematch=race.rematch,
        previous=race.previous,
        tournament=race.tournament,
        day=race.day,
        challenge=race.challenge,
        recorded=race.recorded or None,
        given=race.given,
        opens_at=None if public or race.secret_until is None else race.secret_until + moment.lost,
        offer=_offer(race),
        unrated=race.unrated if over else None,
        removed=None if race.dealt else list(race.barred[-NAMED:]) or None,
        delay=race.caster_delay / 1000 if table.behind else None,
    )


def _offer(race: RaceState) -> Offer | None:
    offer = offer_of(race) if race.starts_at is None else race.next_offer
    if offer is None:
        return None
    named = {
        entrant.id: Player(id=entrant.id, name=entrant.name, bot=entrant.bot)
        for entrant in (*race.former, *race.entrants)
        if entrant.id == offer.by or entrant.id in offer.declined
    }
    if offer.by not in named:
        return None
    declined = [named[id] for id in offer.declined if id in named]
    return Offer(by=named[offer.by], state=offer.state, declined=declined)


def scores_json(table: Table, lost: int) -> str:
    """A `Scores` as the model would write it, for the path of a move."""
    idle = table.idle_at + lost if table.running else "null"
    players = [
        f'{{"id":"{table.players[seat.number]}","seq":{seat.seq},"score":{seat.score},'
        f'"status":"{table.status(seat)}"}}'
        for seat in table.seats
    ]
    return (
        f'{{"type":"scores","race":"{table.code}",'
        f'"players":[{",".join(players)}],"idle_at":{idle}}}'
    )


def racer_of(table: Table, race: RaceState, seat: Seat) -> Racer:
    entrant, over = race.entrants[seat.number], race.phase == "over"
    result = entrant.result if over else None
    untimed = race.solo and race.settings.time_limit is None
    return Racer(
        id=entrant.id,
        name=entrant.name,
        bot=entrant.bot,
        ready=entrant.ready,
        seq=seat.seq,
        score=seat.score,
        status=table.status(seat) if over else seat.status,
        rank=result.rank if result else None,
        strength=entrant.strength,
        assisted=entrant.hinted or seat.peeked,
        wins=entrant.tally if over else entrant.wins,
        time=result.time if result else None,
        rating=result.rating if result else None,
        waited=(result and result.waited) or None,
        away=away(scoring_moves(seat) if over else seat.moves) or None if untimed else None,
        offline=table.is_offline(seat) or None,
        unlisted=result.unlisted if result else None,
        held=(result and result.held) or None,
        off_best=(result and result.off_best and not result.unlisted) or None,
        capped=_capped(result) if result else None,
        ruled=entrant.ruled,
    )


def _capped(result: Result) -> list[Literal["wins", "rating"]] | None:
    caps: dict[Literal["wins", "rating"], bool] = {
        "wins": result.win_capped,
        "rating": result.rating_capped,
    }
    return [board for board, reached in caps.items() if reached] or None
