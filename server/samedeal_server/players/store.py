"""A player's keys.

`sd:player:{ID}` is a hash: `name`, `bot`, `since`, `banned`, the running `total`, and a field
`token:SHA256` for each token. `…:races` is the set of races where they have a seat and that have
not ended, and `…:history` a sorted set of their newest finished races, by Unix time.
"""

import re
import secrets
from hashlib import sha256
from typing import Literal, NamedTuple, TypeAlias

from samedeal_protocol.events.players import Player
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

CHANNEL = "sd:players"
PlayerNews: TypeAlias = Literal["seated", "renamed", "banned"]
HISTORY = 100

_ID = re.compile(r"p[0-9a-f]{12}")


class Account(NamedTuple):
    player: Player
    banned: bool
    races: list[str]


def player_key(player: str) -> str:
    return f"sd:player:{{{player}}}"


def races_key(player: str) -> str:
    return f"{player_key(player)}:races"


def history_key(player: str) -> str:
    return f"{player_key(player)}:history"


def new_id() -> str:
    return f"p{secrets.token_hex(6)}"


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def create(commit: Commit, player: Player, since: int, life: int) -> None:
    """A guest who expires after `life` milliseconds away, unless something `keep`s them."""
    key = player_key(player.id)
    commit.expect(0, "EXISTS", key)
    commit.write("HSET", key, "name", player.name, "bot", int(player.bot), "since", since)
    commit.write("PEXPIRE", key, life)


def issue_token(commit: Commit, player: str) -> str:
    """A token names its player, so that all that is known of them is under one key."""
    token = f"{player}.{secrets.token_urlsafe(24)}"
    commit.write("HSET", player_key(player), f"token:{digest(token)}", 1)
    return token


def keep(commit: Commit, player: str) -> None:
    commit.write("PERSIST", player_key(player))


def update(commit: Commit, player: Player) -> None:
    commit.expect(1, "EXISTS", player_key(player.id))
    commit.write("HSET", player_key(player.id), "name", player.name, "bot", int(player.bot))
    tell(commit, player.id, "renamed")


def tell(commit: Commit, player: str, kind: PlayerNews, subject: str = "") -> None:
    """Reach a player's connections on every node."""
    commit.publish(CHANNEL, f"{kind} {player} {subject}")


def seat(commit: Commit, player: str, code: str) -> None:
    commit.write("SADD", races_key(player), code)


def unseat(commit: Commit, player: str, code: str) -> None:
    commit.write("SREM", races_key(player), code)


def remember(commit: Commit, player: str, code: str, at: int, life: int) -> None:
    """The history lasts as long as the newest record in it."""
    commit.write("ZADD", history_key(player), at, code)
    commit.write("ZREMRANGEBYRANK", history_key(player), 0, -HISTORY - 1)
    commit.write("PEXPIRE", history_key(player), life)


async def sign_in(store: Store, token: str, life: int) -> Account | None:
    player = token.partition(".")[0]
    if not is_id(player):
        return None
    key = player_key(player)
    fields = (f"token:{digest(token)}", "name", "bot", "banned")
    (known, name, bot, banned), races, expiry = await store.batch(
        [("HMGET", key, *fields), ("SMEMBERS", races_key(player)), ("PTTL", key)]
    )
    if not known:
        return None
    if 0 <= expiry < life - life // 100:
        await store.call("PEXPIRE", key, life, "XX")
    return Account(Player(id=player, name=name, bot=bot == "1"), bool(banned), sorted(races))


async def load_many(store: Store, ids: list[str]) -> dict[str, Player]:
    """Present names. A player who has been erased, or has expired, is left out."""
    rows = await store.batch([("HMGET", player_key(id), "name", "bot") for id in ids])
    return {
        id: Player(id=id, name=name, bot=bot == "1")
        for id, (name, bot) in zip(ids, rows, strict=True)
        if name is not None
    }


async def open_races(store: Store, ids: list[str]) -> list[list[str]]:
    return await store.batch([("SMEMBERS", races_key(id)) for id in ids])


async def barred(store: Store, ids: list[str]) -> set[str]:
    """Those of these players who are banned, or no longer exist."""
    rows = await store.batch([("HMGET", player_key(id), "name", "banned") for id in ids])
    return {id for id, (name, banned) in zip(ids, rows, strict=True) if banned or name is None}
