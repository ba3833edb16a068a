"""What has happened in a player's challenges since they last looked."""

from contextlib import suppress
from datetime import timedelta

from samedeal_protocol.events.challenges import ChallengeNews, Challenges, DailyTry
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import MODES
from samedeal_server.challenges.commands.daily import DailyDeals
from samedeal_server.challenges.commands.standings import named_rows
from samedeal_server.challenges.store import challenges, daily, lists
from samedeal_server.challenges.store.challenges import Overview
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import Full
from samedeal_server.store.store import Store
from samedeal_server.values import day_of

SHOWN, NAMED = 20, 3
SEARCHED = 50
"""How many of the newest attempts are looked through for those that beat the reader's."""


class ChallengeLists:
    def __init__(self, store: Store, daily: DailyDeals) -> None:
        self._store, self._daily = store, daily

    async def of(self, player: str, days: int) -> Challenges:
        store = self._store
        moment, seen = await store.moment(), await lists.seen(store, player)

        def is_fresh(overview: Overview) -> bool:
            return overview.changed_at > seen[overview.state.code]

        found = await challenges.overviews(store, list(seen), player)
        listed = [
            overview
            for overview in found
            if is_fresh(overview)
            or (overview.state.kind != "quick" and overview.state.is_open(moment))
        ]
        listed.sort(key=lambda overview: (not is_fresh(overview), overview.state.closes_at))
        rows: list[ChallengeNews] = []
        for overview in listed:
            row = await self._news(overview, player, seen[overview.state.code])
            # One may have seemed fresh only because the reader's own attempt had ended.
            if row.new or (row.phase == "open" and row.kind != "quick"):
                rows.append(row)
            if len(rows) == SHOWN:
                break
        rows.sort(key=lambda row: (not (row.new or row.invited), row.closes_at))
        today = day_of(moment.unix)
        dates = [(today - timedelta(days=back)).isoformat() for back in range(days)]
        return Challenges(
            challenges=rows, today=today.isoformat(), dailies=await self._dailies(player, dates)
        )

    async def note_seen(self, player: str, code: str, up_to: int, *, add: bool) -> None:
        commit = Commit()
        lists.note_seen(commit, player, code, up_to, add=add)
        with suppress(Full):
            await self._store.commit(commit)

    async def relabel(self, player: Player, past: bool) -> None:
        """Open pages show a new name."""
        commit = Commit()
        for code in await lists.seen(self._store, player.id):
            commit.publish(challenges.challenge_key(code), "")
        await self._store.commit(commit)

    async def _news(self, overview: Overview, reader: str, seen: int) -> ChallengeNews:
        store, state = self._store, overview.state
        count, ids = await challenges.finished_since(store, state.code, seen, SEARCHED)
        named = await named_rows(store, state, ids=[reader, state.by, *ids])
        mine = named.attempt(state, reader, reader)
        others = [a for id in ids if id != reader and (a := named.attempt(state, id, reader))]
        better = [a for a in others if mine and mine.rank and a.rank and a.rank < mine.rank]
        moment = store.clock.moment()
        return ChallengeNews(
            challenge=state.code,
            phase="open" if state.is_open(moment) else "closed",
            kind=state.kind,
            mode=state.mode,
            by=named.players.get(state.by or ""),
            closes_at=state.closing(moment) + moment.lost,
            league=state.league,
            ranked=overview.ranked,
            race=overview.race,
            mine=mine,
            invited=seen < state.made_at,
            new=count - len(ids) + len(others),
            newest=others[:NAMED],
            beaten_by=sorted(better, key=lambda attempt: attempt.rank or 0)[:NAMED],
        )

    async def _dailies(self, reader: str, dates: list[str]) -> list[DailyTry]:
        store, days = self._store, [(day, mode) for day in dates for mode in MODES]
        known = zip(
            days, await daily.codes_of(store, days), await daily.chosen(store, days), strict=True
        )
        codes = [
            code or await self._daily.code_of(mode, day)
            for (day, mode), code, dealt in known
            if dealt
        ]
        tries = []
        for state, _, ranked, _, race, _ in await challenges.overviews(store, codes, reader):
            named = await named_rows(store, state, ids=[reader]) if race else None
            tries.append(
                DailyTry(
                    day=state.day or "",
                    mode=state.mode,
                    challenge=state.code,
                    ranked=ranked,
                    race=race,
                    mine=named.attempt(state, reader, reader) if named else None,
                    public=state.stage == "public",
                )
            )
        return tries
