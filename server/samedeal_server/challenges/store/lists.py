"""A player's challenges.

`sd:player:{ID}:challenges` is a sorted set of those that they have made, played, opened or been
sent, each by the race time up to which they have seen it. `…:challenging` has those that they made
and that are open, by when they close.
"""

from samedeal_server.challenges.rules.state import ChallengeState
from samedeal_server.players.store import player_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import DAY

KEPT = 100
LIFE = 60 * DAY
"""Twice the longest that a challenge stays open."""


def list_key(player: str) -> str:
    return f"{player_key(player)}:challenges"


def made_key(player: str) -> str:
    return f"{player_key(player)}:challenging"


def note_seen(commit: Commit, player: str, code: str, up_to: int, *, add: bool = True) -> None:
    """Without `add`, only if it is on their list."""
    commit.write("ZADD", list_key(player), *([] if add else ["XX"]), "GT", up_to, code)
    commit.write("ZREMRANGEBYRANK", list_key(player), 0, -KEPT - 1)
    commit.write("PEXPIRE", list_key(player), LIFE)


def invite(commit: Commit, player: str, state: ChallengeState) -> None:
    """They have not even seen it made."""
    note_seen(commit, player, state.code, state.made_at - 1)


def note_made(commit: Commit, player: str, state: ChallengeState) -> None:
    note_seen(commit, player, state.code, state.made_at)
    commit.write("ZADD", made_key(player), state.closes_at, state.code)
    commit.write("PEXPIRE", made_key(player), LIFE)


def note_closed(commit: Commit, player: str, code: str) -> None:
    commit.write("ZREM", made_key(player), code)


async def seen(store: Store, player: str) -> dict[str, int]:
    words = await store.call("ZRANGE", list_key(player), 0, -1, "WITHSCORES")
    return {code: int(float(at)) for code, at in zip(words[::2], words[1::2], strict=True)}


async def made(store: Store, player: str, commit: Commit | None = None) -> list[str]:
    """A commit fails if the player makes another meanwhile."""
    codes: list[str] = await store.call("ZRANGE", made_key(player), 0, -1)
    if commit is not None:
        commit.expect(len(codes), "ZCARD", made_key(player))
    return codes
