"""What a reader is shown of a challenge. Each reads a few rows, however many there are."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from samedeal_protocol.events.challenges import Challenge, Ghost, Ghosts, HeadToHead
from samedeal_protocol.excerpts import DEFAULT_WINDOW, SMALL_FIELD, Excerpt, Window
from samedeal_protocol.shuffle import commitment_of
from samedeal_server.challenges.commands.standings import named_rows
from samedeal_server.challenges.rules.attempts import spread
from samedeal_server.challenges.rules.rivalry import opponent_of, tally_of
from samedeal_server.challenges.store import challenges
from samedeal_server.excerpts import fits, page_of
from samedeal_server.players import store as players
from samedeal_server.races.rules.state import RaceState
from samedeal_server.store.store import Store

BEST_GHOSTS = 3
NAME_COST = 100
"""Reading one name takes about as long as making so many bytes of a replay."""


class ChallengeLook(NamedTuple):
    reader: str
    """Empty for nobody in particular."""
    window: Window = DEFAULT_WINDOW
    matches: Sequence[str] | None = None
    """Those whom the window's search found, when it was made."""


class ChallengePictures:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def look(
        self, code: str, reader: str, window: Window, charge: Callable[[int], object]
    ) -> ChallengeLook:
        if not (window.search or "").strip():
            return ChallengeLook(reader, window)
        matches: list[str] = []
        async for ids in challenges.ranked_players(self._store, code):
            charge(NAME_COST * len(ids))
            named = await players.load_many(self._store, ids)
            matches += (id for id, player in named.items() if fits(player.name, window))
        return ChallengeLook(reader, window, matches)

    async def public(self, code: str) -> Challenge:
        return (await self.challenge(code, ChallengeLook("")))[0]

    async def challenge(self, code: str, look: ChallengeLook) -> tuple[Challenge, int]:
        """With the time up to which its reader has then seen it."""
        store, (reader, window, matches) = self._store, look
        state, revision, ranked, playing, race, changed_at = await challenges.overview(
            store, code, reader
        )
        among = range(ranked) if matches is None else range(len(matches))
        offset, page = page_of(among, window)
        found = [] if matches is None else [matches[index] for index in page]
        # The best two are there so that the maker has somebody to measure themselves against.
        positions = {*range(max(window.leaders, 2)), *(page if matches is None else ())}
        ids = [reader, state.by, state.rivalry.rival if state.rivalry else None, *found]
        small = ranked <= SMALL_FIELD
        named = await named_rows(
            store, state, range(SMALL_FIELD) if small else positions, ids, reader
        )
        rows = [row for row in named.rows.values() if row.rank]
        on_page = [
            index
            for index, row in enumerate(rows)
            if (row.position in page if matches is None else row.player in found)
        ]
        excerpt = Excerpt(total=ranked, matches=len(among), offset=offset, page=on_page)

        runs = {id: row.run for id, row in named.rows.items()}
        other, tally, following = opponent_of(state, reader, runs), None, None
        if state.kind == "link" and other in named.players and reader in named.players:
            assert other
            so_far = tally_of(state, reader, other, runs)
            tally = HeadToHead(
                players=(named.players[reader], named.players[other]),
                wins=(so_far.wins[reader], so_far.wins[other]),
                draws=so_far.draws,
            )
            following = await challenges.back_of(store, code, (reader, other))

        moment, public, seed = store.clock.moment(), state.stage == "public", state.deal.seed
        picture = Challenge(
            challenge=code,
            version=revision,
            phase="open" if state.is_open(moment) else "closed",
            kind=state.kind,
            mode=state.mode,
            settings=state.settings,
            by=named.players.get(state.by or ""),
            closes_at=state.closing(moment) + moment.lost,
            opens_at=None if public else state.secret_until(moment) + moment.lost,
            commitment=None if seed is None else commitment_of(seed),
            seed=seed if public else None,
            on_honour=state.deal.source != "server",
            day=state.day,
            league=state.league,
            ranked=len(rows) if small else ranked,
            playing=playing,
            standings=[a for row in rows if (a := named.attempt(state, row.player, reader))],
            excerpt=None if small else excerpt,
            race=race,
            mine=named.attempt(state, reader, reader),
            against=named.attempt(state, other, reader),
            tally=tally,
            previous=state.rivalry.previous if state.rivalry else None,
            next=following,
            bot_score=state.bot_score if public or reader in runs else None,
        )
        return picture, changed_at

    async def ghosts(self, code: str, reader: str, only: Sequence[str] | None = None) -> Ghosts:
        return await self._ghosts(code, reader, only, None)

    async def ghosts_beside(self, race: RaceState) -> Ghosts:
        """A recorded race is against one run, or none."""
        only = [race.rival] if race.rival else [] if race.recorded else None
        return await self._ghosts(race.challenge or "", race.entrants[0].id, only, race)

    async def _ghosts(
        self, code: str, reader: str, only: Sequence[str] | None, race: RaceState | None
    ) -> Ghosts:
        store = self._store
        state, _, ranked, *_ = await challenges.overview(store, code, reader)
        challenger = state.by
        if reader == state.by:
            challenger = state.rivalry.rival if state.rivalry else None
        if only is not None:
            named = await named_rows(store, state, ids=only)
        elif ranked <= SMALL_FIELD:
            named = await named_rows(store, state, range(ranked), [reader])
        else:
            others = spread(ranked, SMALL_FIELD - BEST_GHOSTS - 1)
            named = await named_rows(
                store, state, {*range(BEST_GHOSTS), *others}, [reader, challenger]
            )
        # In practice, the player's own attempt is one of those to beat.
        own = reader if race and race.is_attempt else None
        rows = [
            r for r in named.rows.values() if r.player != own and (r.rank or r.player == reader)
        ]
        curves = await challenges.curves(store, code, [row.player for row in rows])
        ghosts = [
            Ghost(
                player=named.players[row.player],
                points=list(curve),
                rank=row.rank,
                challenger=row.player in (challenger, race and race.rival),
            )
            for row, curve in zip(rows, curves, strict=True)
        ]
        return Ghosts(race=race.code if race else None, challenge=code, total=ranked, ghosts=ghosts)
