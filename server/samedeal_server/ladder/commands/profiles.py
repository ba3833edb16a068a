"""A player's page."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.ladder import ModeTotals, PastRace, Profile
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import MODES
from samedeal_server.coaching.store import charted
from samedeal_server.ladder.rules.leaderboards import LeaderboardId, streaks
from samedeal_server.ladder.store import careers, leaderboards, ratings
from samedeal_server.players import store as players
from samedeal_server.players.rules import is_id
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import races, seats
from samedeal_server.store.store import Store
from samedeal_server.values import day_of


async def profile_of(store: Store, id: str, most_races: int) -> Profile:
    found = await players.in_good_standing(store, [id]) if is_id(id) else {}
    if id not in found:
        raise Refusal(ErrorCode.NOT_FOUND, "there is no such player")
    streak, longest = streaks(await careers.days(store, id), day_of(store.clock.unix()))
    return Profile(
        player=found[id],
        since=(await players.since(store, [id]))[0],
        modes=await _totals(store, id),
        streak=streak,
        longest_streak=longest,
        races=await _past_races(store, id, most_races),
        coached=await charted(store, id),
    )


async def _totals(store: Store, id: str) -> list[ModeTotals]:
    modes, totals = list(MODES), []
    played = await careers.games(store, id, modes)
    rated = await ratings.in_every_mode(store, id, modes)
    for mode, games, rating in zip(modes, played, rated, strict=True):
        boards = [
            LeaderboardId("best", mode),
            LeaderboardId("wins", mode),
            LeaderboardId("bankroll", mode),
        ]
        merit, wins, bankroll = await leaderboards.merits(store, boards, id)
        best, best_time = (None, None) if merit is None else boards[0].read(merit)
        place = None
        if rating.races:
            place = (await leaderboards.page(store, LeaderboardId("rating", mode), id)).own
        totals.append(
            ModeTotals(
                mode=mode,
                rating=rating.points if rating.races else None,
                provisional=rating.provisional,
                rank=place.rank if place else None,
                rated=rating.races,
                games=games.played,
                solved=games.solved,
                wins=wins or 0,
                best=best,
                best_time=best_time,
                bankroll=bankroll,
            )
        )
    return totals


async def _past_races(store: Store, id: str, most: int) -> list[PastRace]:
    found = await races.load_many(store, await seats.recent_races(store, id, most))
    opponents = {race.code: other for race in found if (other := _opponent(race, id))}
    present = await players.load_many(store, [other.id for other in opponents.values()])
    opponents = {code: present.get(other.id, other) for code, other in opponents.items()}
    past = []
    for race in found:
        # An expired race's code may since have been given to another.
        if not (entrant := race.entrant(id)) or not (result := entrant.result):
            continue
        public = race.is_public(store.clock.now())
        past.append(
            PastRace(
                race=race.code,
                mode=race.mode,
                kind=race.kind,
                ended_at=(race.ended_at or 0) + (race.lost or 0),
                players=len(race.entrants),
                rank=result.rank,
                score=result.score,
                won=result.won,
                assisted=result.assisted,
                opponent=opponents.get(race.code),
                rating=result.rating,
                unlisted=None if result.stands else result.unlisted,
                challenge=race.challenge if race.is_attempt else None,
                opens_at=None if public else store.clock.unix(race.secret_until),
            )
        )
    return past


def _opponent(race: RaceState, id: str) -> Player | None:
    others = [entrant for entrant in race.entrants if entrant.id != id]
    if len(others) != 1:
        return None
    return Player(id=others[0].id, name=others[0].name, bot=others[0].bot)
