"""A challenge's keys.

`sd:challenge:{CODE}` is a hash: the `state` as JSON and its `version`, a `revision` that rises with
every change to it or its attempts, and under `back:ID:ID` the challenge that answers it between two
players. It is also the name of its channel. Under the same name:

- `:races`, a hash of each player's attempt, and `:playing`, the set of those still in play;
- `:runs` and `:curves`, hashes of what each finished attempt came to, as JSON;
- `:standings` and `:finished`, sorted sets of players by merit, and by when they finished.

They have no expiry until the challenge is public, which its timer sees to.
"""

from collections.abc import AsyncIterator, Iterable, Sequence
from typing import NamedTuple

from pydantic_core import from_json, to_json

from samedeal_protocol.codes import is_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.challenges.rules.attempts import Finish, Run, ScoreLine
from samedeal_server.challenges.rules.state import ChallengeState
from samedeal_server.store.commit import Commit
from samedeal_server.store.script import Script
from samedeal_server.store.store import PAGE, Store

TIMER = "challenge"
PARTS = ("races", "playing", "runs", "curves", "standings", "finished")

_ROWS = Script(__package__, "rows")


class Overview(NamedTuple):
    """A challenge without its rows, for one reader."""

    state: ChallengeState
    revision: int
    ranked: int
    playing: int
    race: str | None
    """The reader's attempt."""
    changed_at: int
    """When the newest attempt ended, or else when it was made."""


class RunRow(NamedTuple):
    player: str
    run: Run
    position: int | None
    """How many rows of the standings come before it, if it is in them."""
    rank: int | None


def challenge_key(code: str, part: str = "") -> str:
    return f"sd:challenge:{{{code}}}{part and ':'}{part}"


def no_such_challenge() -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, "there is no challenge with that code; it may have expired")


async def load(store: Store, code: str, commit: Commit | None = None) -> ChallengeState:
    """A commit fails if the state changes meanwhile. Other attempts do not change it."""
    if not (text := is_code(code) and await store.call("HGET", challenge_key(code), "state")):
        raise no_such_challenge()
    state = ChallengeState.model_validate_json(text)
    if commit is not None:
        expect(commit, state)
    return state


def expect(commit: Commit, state: ChallengeState) -> None:
    commit.expect(state.version, "HGET", challenge_key(state.code), "version")


async def overviews(store: Store, codes: Sequence[str], reader: str) -> list[Overview]:
    """Those of these challenges that exist."""
    reads = [
        [
            ("HMGET", challenge_key(code), "state", "revision"),
            ("ZCARD", challenge_key(code, "standings")),
            ("SCARD", challenge_key(code, "playing")),
            ("HGET", challenge_key(code, "races"), reader),
            ("ZRANGE", challenge_key(code, "finished"), -1, -1, "WITHSCORES"),
        ]
        for code in filter(is_code, codes)
    ]
    answers, found = iter(await store.batch([read for group in reads for read in group])), []
    for group in reads:
        (text, revision), ranked, playing, race, last = (next(answers) for _ in group)
        if text:
            state = ChallengeState.model_validate_json(text)
            changed_at = int(float(last[1])) if last else state.made_at
            found.append(Overview(state, int(revision), ranked, playing, race, changed_at))
    return found


async def overview(store: Store, code: str, reader: str) -> Overview:
    if not (found := await overviews(store, [code], reader)):
        raise no_such_challenge()
    return found[0]


async def rows(
    store: Store, code: str, positions: Iterable[int], ids: Iterable[str | None], around: str = ""
) -> list[RunRow]:
    """The finished attempts at these positions, of these players, and beside one. Best first."""
    wanted = {"positions": list(positions), "ids": list(filter(None, ids)), "around": around}
    keys = [challenge_key(code, "standings"), challenge_key(code, "runs")]
    found = [
        RunRow(id, Run.model_validate_json(run), position if rank else None, rank or None)
        for id, run, position, rank in await store.run(_ROWS, keys, [to_json(wanted)])
    ]
    return sorted(found, key=lambda row: (row.position is None, row.position))


async def curves(store: Store, code: str, ids: Sequence[str]) -> list[ScoreLine]:
    texts = await store.call("HMGET", challenge_key(code, "curves"), *ids) if ids else []
    return [from_json(text or "[]") for text in texts]


async def ranked_players(store: Store, code: str) -> AsyncIterator[list[str]]:
    """Pages of ids, best first."""
    key, start = challenge_key(code, "standings"), 0
    while page := await store.call("ZRANGE", key, start, start + PAGE - 1, "REV"):
        yield page
        start += PAGE


async def finished_since(store: Store, code: str, time: int, most: int) -> tuple[int, list[str]]:
    """How many, and the newest of them."""
    key = challenge_key(code, "finished")
    count, newest = await store.batch(
        [
            ("ZCOUNT", key, f"({time}", "+inf"),
            ("ZRANGE", key, "+inf", f"({time}", "BYSCORE", "REV", "LIMIT", 0, most),
        ]
    )
    return count, newest


async def attempt_of(store: Store, code: str, player: str) -> tuple[str | None, int]:
    """A player's race if they have begun one, and how many attempts there are."""
    key = challenge_key(code, "races")
    race, count = await store.batch([("HGET", key, player), ("HLEN", key)])
    return race, count


async def all_races(store: Store, code: str) -> AsyncIterator[list[str]]:
    """Pages of race codes. One may come twice."""
    cursor = None
    while cursor != "0":
        cursor, found = await store.call("HSCAN", challenge_key(code, "races"), cursor or 0)
        yield found[1::2]


async def life_left(store: Store, code: str) -> int:
    """Milliseconds. Below zero while it has no expiry."""
    return int(await store.call("PTTL", challenge_key(code)))


async def back_of(store: Store, code: str, pair: tuple[str, str]) -> str | None:
    following: str | None = await store.call("HGET", challenge_key(code), _back_field(pair))
    return following


def save(commit: Commit, before: ChallengeState | None, state: ChallengeState) -> ChallengeState:
    """The commit fails if `before` is out of date, or if a new challenge's code is taken."""
    key, state = challenge_key(state.code), state.but(version=state.version + 1)
    commit.expect(before.version if before else None, "HGET", key, "version")
    commit.write("HSET", key, "version", state.version, "state", state.model_dump_json())
    if state.stage != "public":
        commit.schedule(TIMER, state.code, state.closes_at)
    note_change(commit, state.code)
    return state


def enter(commit: Commit, code: str, player: str, race: str, count: int | None = None) -> None:
    """The commit fails if the player has had their attempt, or if a `count` of them has changed."""
    commit.expect(None, "HGET", challenge_key(code, "races"), player)
    if count is not None:
        commit.expect(count, "HLEN", challenge_key(code, "races"))
    commit.write("HSET", challenge_key(code, "races"), player, race)
    commit.write("SADD", challenge_key(code, "playing"), race)
    note_change(commit, code)


def finish(commit: Commit, code: str, finishes: Iterable[Finish], now: int) -> None:
    for player, run, curve in finishes:
        commit.write("HSET", challenge_key(code, "races"), player, run.race)
        commit.write("SREM", challenge_key(code, "playing"), run.race)
        commit.write("HSET", challenge_key(code, "runs"), player, run.model_dump_json())
        commit.write("HSET", challenge_key(code, "curves"), player, to_json(curve).decode())
        commit.write("ZADD", challenge_key(code, "finished"), "NX", now, player)
        if run.unlisted:
            commit.write("ZREM", challenge_key(code, "standings"), player)
        else:
            commit.write("ZADD", challenge_key(code, "standings"), run.merit, player)
    note_change(commit, code)


async def rerank(store: Store, code: str, player: str) -> None:
    """Give a player the place that their run has earned, if they have one."""
    text, life = await store.batch(
        [("HGET", challenge_key(code, "runs"), player), ("PTTL", challenge_key(code))]
    )
    if text and not (run := Run.model_validate_json(text)).unlisted:
        commit = Commit()
        commit.write("ZADD", challenge_key(code, "standings"), run.merit, player)
        commit.publish(challenge_key(code), "")
        if life > 0:
            expire(commit, code, life)
        await store.commit(commit)


def unrank(commit: Commit, code: str, *players: str) -> None:
    commit.write("ZREM", challenge_key(code, "standings"), *players)
    commit.publish(challenge_key(code), "")


def link_back(commit: Commit, code: str, pair: tuple[str, str], following: str) -> None:
    """The commit fails if the two have one already."""
    commit.expect(None, "HGET", challenge_key(code), _back_field(pair))
    commit.write("HSET", challenge_key(code), _back_field(pair), following)
    note_change(commit, code)


def note_change(commit: Commit, code: str) -> None:
    commit.write("HINCRBY", challenge_key(code), "revision", 1)
    commit.publish(challenge_key(code), "")


def expire(commit: Commit, code: str, life: int) -> None:
    for part in ("", *PARTS):
        commit.write("PEXPIRE", challenge_key(code, part), life)


def _back_field(pair: tuple[str, str]) -> str:
    return f"back:{min(pair)}:{max(pair)}"
