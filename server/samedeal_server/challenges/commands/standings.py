"""A challenge's rows, with the names that players have now."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from samedeal_protocol.events.challenges import Attempt
from samedeal_protocol.events.players import Player
from samedeal_server.challenges.rules.state import ChallengeState
from samedeal_server.challenges.store import challenges
from samedeal_server.challenges.store.challenges import RunRow
from samedeal_server.players import store as players
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store


class NamedRows(NamedTuple):
    rows: Mapping[str, RunRow]
    """By player, best first."""
    players: Mapping[str, Player]
    """Those of the rows, and of the ids that were asked for, who may be shown."""

    def attempt(self, state: ChallengeState, id: str | None, reader: str) -> Attempt | None:
        if id is None or (row := self.rows.get(id)) is None:
            return None
        run = row.run
        return Attempt(
            rank=row.rank,
            player=self.players[id],
            score=run.score,
            time=run.time,
            won=run.won,
            moved=run.moved,
            assisted=run.assisted,
            race=run.race if id == reader or state.stage == "public" else None,
            unlisted=None if row.rank else run.unlisted or "ineligible",
        )


async def named_rows(
    store: Store,
    state: ChallengeState,
    positions: Iterable[int] = (),
    ids: Iterable[str | None] = (),
    around: str = "",
) -> NamedRows:
    """Whoever has been banned or erased loses their place here, as a bot does in a daily deal."""
    positions, named = list(positions), list(filter(None, ids))
    while True:
        rows = await challenges.rows(store, state.code, positions, named, around)
        fit = await players.in_good_standing(store, list({*named, *(row.player for row in rows)}))
        for row in rows:
            if row.run.house:
                fit[row.player] = Player(id=row.player, name=row.run.house, bot=True)
        ranked = (row.player for row in rows if row.rank)
        unfit = [id for id in ranked if id not in fit or (state.day and fit[id].bot)]
        if not unfit:
            return NamedRows({row.player: row for row in rows if row.player in fit}, fit)
        commit = Commit()
        challenges.unrank(commit, state.code, *unfit)
        await store.commit(commit)
