"""`sd:player:{ID}:ratings` is a hash of a player's rating in each mode, as JSON."""

from collections.abc import Iterable

from samedeal_protocol.games import ModeName
from samedeal_server.ladder.rules.rating import Rating
from samedeal_server.players.store import player_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store


def ratings_key(player: str) -> str:
    return f"{player_key(player)}:ratings"


async def load(
    store: Store, mode: ModeName, ids: list[str], commit: Commit | None = None
) -> list[Rating]:
    """The unrated get a newcomer's. A commit fails if any of them changes meanwhile."""
    reads = [("HGET", ratings_key(id), mode) for id in ids]
    texts = await store.batch(reads)
    if commit is not None:
        for text, read in zip(texts, reads, strict=True):
            commit.expect(text, *read)
    return [Rating.model_validate_json(text) if text else Rating() for text in texts]


async def in_every_mode(store: Store, player: str, modes: list[ModeName]) -> list[Rating]:
    texts = await store.call("HMGET", ratings_key(player), *modes)
    return [Rating.model_validate_json(text) if text else Rating() for text in texts]


async def seeding(store: Store, mode: ModeName, ids: Iterable[str]) -> dict[str, float]:
    """Higher is better, and the unrated stand where a newcomer does."""
    ids = list(ids)
    found = await load(store, mode, ids)
    return {id: rating.points for id, rating in zip(ids, found, strict=True)}


def save(commit: Commit, player: str, mode: ModeName, rating: Rating) -> None:
    commit.write("HSET", ratings_key(player), mode, rating.model_dump_json())
