"""The daily deal: one for each mode and UTC day, and one attempt at it for each player."""

from datetime import UTC, datetime

from samedeal_protocol.codes import new_code
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import ModeName
from samedeal_protocol.requests.solving import PlayDaily
from samedeal_protocol.settings import Choices
from samedeal_server.app import Core
from samedeal_server.config import DAY
from samedeal_server.deals import store as deals
from samedeal_server.races.rules.phases import begin_countdown
from samedeal_server.races.rules.state import Entrant, RaceState, milliseconds
from samedeal_server.races.store import races
from samedeal_server.store.commit import Commit

TIME_LIMIT = 600
RULES = Choices(time_limit=TIME_LIMIT, undo="safe", watch="sealed")


def day_of(unix: int) -> str:
    return datetime.fromtimestamp(unix // 1000, UTC).date().isoformat()


async def play_daily(core: Core, player: Player, request: PlayDaily) -> RaceState:
    store, mode = core.store, request.mode

    async def decide(commit: Commit) -> RaceState:
        while True:
            now = await store.now()
            unix = store.clock.unix(now)
            deal, code = await deals.load_daily(store, day := day_of(unix), mode, player.id)
            if deal:
                break
            await _choose(core, day, mode)
        if code:
            return (await races.load(store, code)).race
        await core.lobbies.require_room(player)
        settings = RULES.settings(mode, 1)
        race = RaceState(
            code=new_code(),
            mode=mode,
            settings=settings.model_copy(update={"running_total": request.running_total}),
            deal=deal,
            entrants=(Entrant.of(player, ready=True),),
            host=player.id,
            touched_at=now,
            kind="daily",
            day=day,
            # An outage holds race time back, so it can only make this later than it need be.
            secret_until=now + DAY - unix % DAY + milliseconds(TIME_LIMIT),
        )
        deals.enter_daily(commit, day, mode, player.id, race.code)
        return await core.desk.stage(commit, None, begin_countdown(race, now), now)

    return await store.transact(decide)


async def _choose(core: Core, day: str, mode: ModeName) -> None:
    """The deal is drawn like any other, so nothing about the date foretells it."""
    deal = await core.deals.draw(mode, "winnable")
    commit = Commit()
    deals.choose_daily(commit, day, mode, deal)
    await core.store.commit(commit)
