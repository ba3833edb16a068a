"""Making races: new ones, second tries at a deal, and rematches."""

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import ModeName
from samedeal_protocol.requests.races import Create, Replay
from samedeal_protocol.settings import Choices, Settings
from samedeal_server.config import Config
from samedeal_server.deals.commands import Deals
from samedeal_server.deals.rules import Deal
from samedeal_server.players import store as players
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.offers import Offers
from samedeal_server.races.commands.writer import RaceWriter
from samedeal_server.races.rules import lobby, rematches
from samedeal_server.races.rules.sight import require_public
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.races.store import races, seats
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store


class Lobbies:
    def __init__(
        self,
        store: Store,
        cache: RaceCache,
        writer: RaceWriter,
        offers: Offers,
        deals: Deals,
        config: Config,
    ) -> None:
        self._store, self._writer, self._deals, self._config = store, writer, deals, config
        self._cache, self._offers = cache, offers

    async def create(self, player: Player, request: Create) -> RaceState:
        await self.require_room(player)
        settings = request.settings(request.mode, request.seats)
        if request.seed is not None:
            deal = Deal.from_seed(request.seed, "seed")
        elif request.deck is not None:
            deal = Deal(source="deck", seed=None, cards=request.deck)
        else:
            deal = await self._deals.draw(request.mode, settings.deal)
        return await self._open(player, request.mode, settings, deal, request.running_total)

    async def play_again(self, player: Player, request: Replay) -> RaceState:
        """With as many seats as the first race had, it has that race's settings too."""
        await self.require_room(player)
        first = await self._writer.catch_up(request.race)
        require_public(first, await self._store.now())
        settings = first.settings.model_copy(update={"listed": False})
        if request.seats != settings.seats or first.is_attempt:
            settings = Choices(deal=settings.deal).settings(first.mode, request.seats)
        deal = first.deal.but(source="replay")
        return await self._open(player, first.mode, settings, deal, request.running_total)

    async def join(self, player: Player, code: str) -> RaceState:
        """For someone who had no seat in a race, its link leads to the newest rematch."""
        await self.require_room(player, code)
        entrant = Entrant.of(player)

        def take_seat(race: RaceState, now: int) -> RaceState:
            moved_on = race.rematch and not race.entrant(player.id)
            return race if moved_on else lobby.join(race, entrant, now)

        race = await self._writer.change(code, take_seat)
        if race.rematch and not race.entrant(player.id):
            newest = await self.newest(code)
            return await self._writer.change(newest, lambda r, now: lobby.join(r, entrant, now))
        return race

    async def rematch(self, player: Player, code: str) -> RaceState:
        """The first to ask opens the lobby. Each one after is made ready in it."""
        race = await self._writer.catch_up(code)
        rematches.check_rematch(race, player.id)

        def accept(race: RaceState, now: int) -> RaceState:
            return rematches.accept(race, player, now)

        if offered := await self._rematch_of(race):
            await self._offers.review(await self.newest(offered.code), player.id, accept)
        if not await self._rematch_of(race):
            await self.require_room(player)
            deal = await self._deals.draw(race.mode, race.settings.deal)
            await self._store.transact(lambda commit: self._offer(commit, code, player, deal))
        return await self._writer.change(await self.newest(code), accept)

    async def newest(self, code: str) -> str:
        """The last race in the chain of rematches that starts at this one."""
        return (await self.last_after((await self._cache.current(code)).table.race)).code

    async def last_after(self, race: RaceState) -> RaceState:
        while following := await self._rematch_of(race):
            race = following
        return race

    async def require_room(self, player: Player, code: str | None = None) -> None:
        """Refuse a player who already has as many seats as one may, unless one is in this race."""
        if self._config.no_rate_limits:
            return
        (codes,) = await seats.open_races(self._store, [player.id])
        if len(codes) >= self._config.open_races and code not in codes:
            raise Refusal(
                ErrorCode.RATE_LIMITED,
                f"you have {len(codes)} unfinished races; finish or leave one first",
            )

    async def _open(
        self, host: Player, mode: ModeName, settings: Settings, deal: Deal, running_total: bool
    ) -> RaceState:
        return await self._writer.create(
            lambda code, now: RaceState(
                code=code,
                mode=mode,
                settings=settings.model_copy(update={"running_total": running_total}),
                deal=deal,
                entrants=(Entrant.of(host),),
                host=host.id,
                touched_at=now,
            )
        )

    async def _offer(self, commit: Commit, code: str, player: Player, deal: Deal) -> None:
        race, _, now, _ = await races.load(self._store, code)
        if await self._rematch_of(race):
            return
        present = await players.load_many(self._store, [entrant.id for entrant in race.entrants])
        named = race.but(
            entrants=tuple(
                entrant.but(name=present[entrant.id].name) if entrant.id in present else entrant
                for entrant in race.entrants
                if entrant.id in present or entrant.strength
            )
        )
        following = rematches.rematch_of(named, player.id, new_code(), deal, now)
        told = race.but(rematch=following.code, next_offer=rematches.offer_of(following))
        await self._writer.stage(commit, race, told, now)
        await self._writer.stage(commit, None, following, now)

    async def _rematch_of(self, race: RaceState) -> RaceState | None:
        found = await races.load_many(self._store, [race.rematch] if race.rematch else [])
        following = (r for r in found if r.phase != "cancelled" and r.previous == race.code)
        return next(following, None)
