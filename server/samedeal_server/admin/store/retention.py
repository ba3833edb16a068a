"""Walking the store for what has no expiry, and no more reason to be kept.

`sd:retention:caught-up` is set once all that the first release left unplayed has an expiry.
"""

from collections.abc import AsyncIterator

from samedeal_protocol.games import MODES
from samedeal_server.challenges.store.lists import list_key
from samedeal_server.coaching.store import coached_key
from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.ladder.store.careers import career_key
from samedeal_server.ladder.store.leaderboards import leaderboard_key, suspended_key
from samedeal_server.ladder.store.ratings import ratings_key
from samedeal_server.players.store import player_key
from samedeal_server.races.store.seats import history_key, races_key
from samedeal_server.store.commit import Commit, Word
from samedeal_server.store.store import Store, tag_of
from samedeal_server.tournaments.store import all_key, tournament_key, unfinished_key

CAUGHT_UP = "sd:retention:caught-up"
NO_EXPIRY = -1

RESULTS = career_key, ratings_key, suspended_key
TIES = races_key, history_key, list_key, unfinished_key, all_key
"""While one of these keys exists, something that is stored shows the player."""
LASTING_FIELDS = "total", "locked", "moderator"


async def lasting(store: Store, pattern: str) -> AsyncIterator[list[str]]:
    """Pages of the codes or ids of those keys that have no expiry."""
    async for keys in store.scan(pattern):
        lives = await store.batch([("PTTL", key) for key in keys])
        yield [tag_of(key) for key, life in zip(keys, lives, strict=True) if life == NO_EXPIRY]


async def drop_expired_tournaments(store: Store, player: str) -> None:
    cursor = None
    while cursor != "0":
        cursor, found = await store.call("ZSCAN", all_key(player), cursor or 0)
        codes, commit = found[::2], Commit()
        kept = await store.batch([("EXISTS", tournament_key(code)) for code in codes])
        for code in (code for code, exists in zip(codes, kept, strict=True) if not exists):
            commit.expect(0, "EXISTS", tournament_key(code))
            commit.write("ZREM", all_key(player), code)
        await store.commit(commit)


async def expired_sequels(store: Store) -> AsyncIterator[tuple[str, str]]:
    """Each tournament that names a next one which has gone, with that one's code."""
    async for keys in store.scan(tournament_key("*")):
        found = await store.batch([("HGET", key, "next") for key in keys])
        pairs = [(tag_of(key), next) for key, next in zip(keys, found, strict=True) if next]
        kept = await store.batch([("EXISTS", tournament_key(next)) for _, next in pairs])
        for pair, exists in zip(pairs, kept, strict=True):
            if not exists:
                yield pair


async def let_accounts_lapse(store: Store, ids: list[str], life: int) -> None:
    """Those with no result and no tie expire as visitors do, unless they are dealt a game again."""
    played = await store.batch([("EXISTS", career_key(id)) for id in ids])
    for id in (id for id, has_played in zip(ids, played, strict=True) if not has_played):
        commit = Commit()
        for nothing, read in _reasons_to_keep(id):
            commit.expect(nothing, *read)
        commit.write("PEXPIRE", player_key(id), life, "NX")
        await store.commit(commit)


def _reasons_to_keep(id: str) -> list[tuple[int | None, tuple[Word, ...]]]:
    """Reads, each after the answer that it gives if there is no such reason."""
    keys = [*(key(id) for key in (*RESULTS, *TIES)), *(coached_key(id, mode) for mode in MODES)]
    # A Vegas deal is charged to the bankroll even if no move follows.
    bankrolls = [leaderboard_key(LeaderboardId("bankroll", mode)) for mode in MODES]
    return [
        (0, ("EXISTS", *keys)),
        *((0, ("HEXISTS", player_key(id), field)) for field in LASTING_FIELDS),
        *((None, ("ZSCORE", board, id)) for board in bankrolls),
    ]
