"""A player's keys.

`sd:player:{ID}` is a hash: `name`, `bot`, `since`, `banned`, `locked` (their name is),
`moderator`, and for each token a field `token:SHA256` with when it was issued.
Other features keep what they know of a player under keys that start with this one. The
channel `sd:players` says `KIND PLAYER SUBJECT`.
"""

import secrets
from collections.abc import AsyncIterator
from typing import Literal, NamedTuple

from samedeal_protocol.events.players import Player
from samedeal_server.players.rules import digest, is_id
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store, tag_of

CHANNEL = "sd:players"
RENAMED, BANNED = "renamed", "banned"
BANNED_NAME = "Banned player"
ERASING = "erasing"
"""As `banned`: it keeps them out while they are erased, and is no judgement."""
SIGNED_OUT = "signed_out"
MOST_TOKENS = 100


class Account(NamedTuple):
    player: Player
    banned: bool


def player_key(player: str) -> str:
    return f"sd:player:{{{player}}}"


def create(commit: Commit, player: Player, since: int, life: int) -> None:
    """A guest who expires after `life` milliseconds away, unless something `keep`s them."""
    key = player_key(player.id)
    commit.expect(0, "EXISTS", key)
    commit.write("HSET", key, "name", player.name, "bot", int(player.bot), "since", since)
    commit.write("PEXPIRE", key, life)


def issue_token(commit: Commit, player: str, unix: int) -> str:
    """A token names its player, so that all that is known of them is under one key."""
    token = f"{player}.{secrets.token_urlsafe(24)}"
    commit.write("HSET", player_key(player), f"token:{digest(token)}", unix)
    return token


async def make_room_for_token(store: Store, commit: Commit, player: str, spared: str) -> None:
    """End the oldest tokens of a player who has too many, but never the one with this hash."""
    words = await store.call("HGETALL", key := player_key(player))
    commit.expect(len(words) // 2, "HLEN", key)
    fields = zip(words[::2], words[1::2], strict=True)
    issued = {field: int(at) for field, at in fields if field.startswith("token:")}
    others = sorted(issued.keys() - {f"token:{spared}"}, key=issued.__getitem__, reverse=True)
    for field in (ended := others[MOST_TOKENS - 2 :]):
        commit.expect(1, "HEXISTS", key, field)
        commit.write("HDEL", key, field)
    if ended:
        tell(commit, player, SIGNED_OUT)


async def keep_only_token(store: Store, commit: Commit, player: str, kept: str | None) -> None:
    """End every token but the one with this hash. The commit fails if another is issued."""
    fields = await store.call("HKEYS", key := player_key(player))
    commit.expect(len(fields), "HLEN", key)
    for field in fields:
        if field.startswith("token:") and field != f"token:{kept}":
            commit.write("HDEL", key, field)


async def tokens_known(
    store: Store, held: list[tuple[str, str]], commit: Commit | None = None
) -> list[bool]:
    """For each player and hash of a token. A commit fails if one of the answers changes."""
    reads = [("HEXISTS", player_key(player), f"token:{hashed}") for player, hashed in held]
    answers = await store.batch(reads)
    if commit is not None:
        for answer, read in zip(answers, reads, strict=True):
            commit.expect(int(answer), *read)
    return list(map(bool, answers))


def keep(commit: Commit, player: str) -> None:
    """Until the daily walk in `admin/commands/retention.py` finds no reason to."""
    commit.write("PERSIST", player_key(player))


def relabel(commit: Commit, player: str, name: str | None, bot: bool) -> None:
    """Writes only what is given, so two changes at once both stand. Nothing takes `bot` back."""
    key = player_key(player)
    commit.expect(1, "EXISTS", key)
    if name is not None:
        commit.write("HSET", key, "name", name)
    if bot:
        commit.write("HSET", key, "bot", 1)
    tell(commit, player, RENAMED)


def set_banned(commit: Commit, player: str, banned: bool, *, erasing: bool = False) -> None:
    key = player_key(player)
    commit.expect(1, "EXISTS", key)
    if banned:
        commit.write("HSET", key, "banned", ERASING if erasing else 1)
        tell(commit, player, BANNED)
    else:
        commit.write("HDEL", key, "banned")


def set_flag(commit: Commit, player: str, flag: Literal["locked", "moderator"], on: bool) -> None:
    key = player_key(player)
    commit.expect(1, "EXISTS", key)
    commit.write(*(("HSET", key, flag, 1) if on else ("HDEL", key, flag)))
    if on:
        keep(commit, player)


async def is_moderator(store: Store, player: str) -> bool:
    moderator, banned = await store.call("HMGET", player_key(player), "moderator", "banned")
    return bool(moderator and not banned)


async def name_is_locked(store: Store, player: str) -> bool:
    return bool(await store.call("HEXISTS", player_key(player), "locked"))


async def ban_of(store: Store, player: str) -> str | None:
    """`ERASING`, another text for a ban, or None."""
    ban: str | None = await store.call("HGET", player_key(player), "banned")
    return ban


def tell(commit: Commit, player: str, kind: str, subject: str = "") -> None:
    """Reach a player's connections on every node."""
    commit.publish(CHANNEL, f"{kind} {player} {subject}")


async def sign_in(store: Store, token: str, life: int) -> Account | None:
    player = token.partition(".")[0]
    if not is_id(player):
        return None
    key = player_key(player)
    fields = (f"token:{digest(token)}", "name", "bot", "banned")
    (known, name, bot, banned), expiry = await store.batch([("HMGET", key, *fields), ("PTTL", key)])
    if not known:
        return None
    if 0 <= expiry < life - life // 100:
        await store.call("PEXPIRE", key, life, "XX")
    return Account(Player(id=player, name=name, bot=bot == "1"), bool(banned))


async def accounts(store: Store, ids: list[str], commit: Commit | None = None) -> list[Account]:
    """A player who has been erased, or has expired, is left out.

    A commit fails if one is banned, let back in or made a bot.
    """
    rows = await store.batch([("HMGET", player_key(id), "name", "bot", "banned") for id in ids])
    for id, (_, bot, banned) in zip(ids, rows, strict=True):
        if commit is not None:
            commit.expect(bot, "HGET", player_key(id), "bot")
            commit.expect(banned, "HGET", player_key(id), "banned")
    return [
        Account(Player(id=id, name=name, bot=bot == "1"), bool(banned))
        for id, (name, bot, banned) in zip(ids, rows, strict=True)
        if name is not None
    ]


async def load_many(store: Store, ids: list[str]) -> dict[str, Player]:
    """As others are shown them, so a banned player has no name of their own."""
    rows = await store.batch([("HMGET", player_key(id), "name", "bot", "banned") for id in ids])
    return {
        id: Player(id=id, name=name if ban in (None, ERASING) else BANNED_NAME, bot=bot == "1")
        for id, (name, bot, ban) in zip(ids, rows, strict=True)
        if name is not None
    }


async def in_good_standing(
    store: Store, ids: list[str], commit: Commit | None = None
) -> dict[str, Player]:
    """Those who exist and are not banned."""
    return {
        player.id: player for player, banned in await accounts(store, ids, commit) if not banned
    }


async def since(store: Store, ids: list[str]) -> list[int]:
    """When each first came."""
    return [
        int(at or 0) for at in await store.batch([("HGET", player_key(id), "since") for id in ids])
    ]


async def everyone(store: Store) -> AsyncIterator[Account]:
    """Walks the whole store. One may come twice."""
    async for keys in store.scan(player_key("*")):
        for account in await accounts(store, list(map(tag_of, keys))):
            yield account


async def delete(store: Store, ids: set[str]) -> None:
    """Walks the store once."""
    async for keys in store.scan(f"{player_key('*')}:*"):
        if theirs := [key for key in keys if tag_of(key) in ids]:
            await store.call("UNLINK", *theirs)
    await store.batch([("UNLINK", player_key(id)) for id in ids])
