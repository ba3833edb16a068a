"""Gathering what every feature keeps about a player, for them to download."""

from pydantic_core import from_json

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.own_data import OwnData, OwnGame
from samedeal_server.challenges.store import lists
from samedeal_server.ladder.commands.profiles import profile_of
from samedeal_server.ladder.store import careers
from samedeal_server.races.commands.records import Charge, Records
from samedeal_server.races.store import seats, totals
from samedeal_server.store.store import Store
from samedeal_server.tournaments import store as tournaments

WITHHELD = ErrorCode.NOT_ALLOWED, ErrorCode.WRONG_PHASE, ErrorCode.NOT_FOUND


async def own_data(store: Store, records: Records, id: str, charge: Charge) -> OwnData:
    profile = await profile_of(store, id, seats.HISTORY)
    games = [await _game(records, past.race, id, charge) for past in profile.races]
    (open_races,), total = await seats.open_races(store, [id]), await totals.load(store, id)
    return OwnData(
        made_at=store.clock.unix(),
        profile=profile,
        games=[game for game in games if game],
        total=total.settled if total else 0,
        days=sorted(day.isoformat() for day in await careers.days(store, id)),
        open_races=sorted(open_races),
        challenges=list(await lists.seen(store, id)),
        tournaments=await tournaments.summaries(store, await tournaments.newest_of(store, id)),
    )


async def _game(records: Records, code: str, id: str, charge: Charge) -> OwnGame | None:
    """Through the race's record, which is refused for as long as its deal is secret."""
    try:
        record = from_json((await records.record(code, charge)).body)
    except Refusal as refusal:
        if refusal.code in WITHHELD:
            return None
        raise
    own = next((player for player in record["players"] if player["id"] == id), None)
    return OwnGame.model_validate(record | own) if own else None
