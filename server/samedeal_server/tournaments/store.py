"""A tournament's keys.

`sd:tournament:{CODE}` is a hash, and the name of its channel: the `version`, the `state` without
its rounds, a `summary` for lists, its `next` season, and in `rounds` the digests of its rounds,
each of which is in a field `round:DIGEST`. So a change reads and writes only the round it touches.
`…:results` is a hash of the results that the tournament has yet to take, by race.

`sd:tournaments:open` and `sd:tournaments:finished` are sorted sets of the public ones, and
`sd:tournaments:timed` the set of lobbies with a set time. `sd:tournaments:scheduled` is a sorted
set of the server's own newest arenas, by their start. A player's `…:tournaments` is the set
of unfinished ones that they are part of, and `…:tournaments:all` a sorted set of every one, in
which one that has expired stays for up to a day. The channel `sd:tournaments:entered` says
`PLAYER CODE` when a player becomes part of one.
"""

import asyncio
from collections.abc import Collection, Sequence
from hashlib import blake2b
from typing import NamedTuple
from weakref import WeakValueDictionary

from pydantic import TypeAdapter

from samedeal_protocol.codes import is_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.tournaments import TournamentSummary
from samedeal_server.players import store as players
from samedeal_server.players.store import player_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments.rules.pictures import summary_of
from samedeal_server.tournaments.rules.retention import is_void
from samedeal_server.tournaments.rules.state import Round, SeatResult, TournamentState

OPEN, FINISHED, TIMED = "sd:tournaments:open", "sd:tournaments:finished", "sd:tournaments:timed"
ENTERED = "sd:tournaments:entered"
SCHEDULED = "sd:tournaments:scheduled"
FINISHED_LISTED, SCHEDULED_KEPT = 20, 4

_MARKS = TypeAdapter(tuple[SeatResult, ...])
_rounds_in_use: WeakValueDictionary[str, Round] = WeakValueDictionary()


class LoadedTournament(NamedTuple):
    state: TournamentState
    digests: list[str]


def tournament_key(code: str) -> str:
    return f"sd:tournament:{{{code}}}"


def results_key(code: str) -> str:
    return f"{tournament_key(code)}:results"


def unfinished_key(player: str) -> str:
    return f"{player_key(player)}:tournaments"


def all_key(player: str) -> str:
    return f"{unfinished_key(player)}:all"


def no_such_tournament() -> Refusal:
    return Refusal(
        ErrorCode.NOT_FOUND, "there is no tournament with that code; it may have expired"
    )


async def load(store: Store, code: str) -> LoadedTournament:
    key = tournament_key(code)
    while is_code(code):
        head, listed = await store.call("HMGET", key, "state", "rounds")
        if head is None:
            break
        digests = listed.split()
        rounds = [await _load_round(store, key, digest) for digest in digests]
        # A round is missing if it was replaced between the two reads.
        if all(rounds):
            state = TournamentState.model_validate_json(head)
            return LoadedTournament(state.but(rounds=tuple(rounds)), digests)
    raise no_such_tournament()


async def version_of(store: Store, code: str) -> int:
    return int(await store.call("HGET", tournament_key(code), "version") or 0)


async def newest_season(store: Store, code: str) -> str:
    """So that a calendar which subscribes to one season goes on to the next."""
    while is_code(code) and (following := await store.call("HGET", tournament_key(code), "next")):
        if not await version_of(store, following):
            break
        code = following
    return code


def save(commit: Commit, before: LoadedTournament | None, state: TournamentState) -> None:
    key, was = tournament_key(state.code), before.state if before else None
    commit.expect(was.version if was else None, "HGET", key, "version")
    kept = dict(zip(map(id, before.state.rounds), before.digests, strict=True)) if before else {}
    digests = [kept.get(id(round)) or _save_round(commit, key, round) for round in state.rounds]
    for digest in set(kept.values()) - set(digests):
        commit.write("HDEL", key, f"round:{digest}")
    head, summary = state.model_dump_json(exclude={"rounds"}), summary_of(state)
    commit.write("HSET", key, "version", state.version, "state", head, "rounds", " ".join(digests))
    commit.write("HSET", key, "summary", summary.model_dump_json())
    if state.next_expired:
        commit.write("HDEL", key, "next")
    elif state.next:
        commit.write("HSET", key, "next", state.next)
    commit.write(
        "SADD" if state.phase == "lobby" and state.starts_at else "SREM", TIMED, state.code
    )
    commit.publish(key, f"{state.version} {summary.phase} {summary.round}")


def keep_for(commit: Commit, code: str, life: int | None) -> None:
    """None is for good."""
    key = tournament_key(code)
    commit.write(*(("PERSIST", key) if life is None else ("PEXPIRE", key, life)))


def index(commit: Commit, was: TournamentState | None, state: TournamentState, unix: int) -> None:
    """Keep the public lists and each player's in step with a change."""
    code = state.code
    for player in _members(state) - (members := _members(was)):
        commit.write("SADD", unfinished_key(player), code)
        commit.publish(ENTERED, f"{player} {code}")
    for player in members - _members(state):
        commit.write("SREM", unfinished_key(player), code)
    for player in _named(state) - (named := _named(was)):
        commit.write("ZADD", all_key(player), unix, code)
        players.keep(commit, player)
    for player in named - _named(state):
        commit.write("ZREM", all_key(player), code)
    if not state.settings.listed:
        return
    if state.taken_down:
        commit.write("ZREM", OPEN, code)
        commit.write("ZREM", FINISHED, code)
    elif was and was.taken_down and state.phase == "over":
        commit.write("ZADD", FINISHED, unix, code)
    elif was is None or (was.taken_down and not state.ended):
        commit.write("ZADD", OPEN, unix, code)
    elif state.ended and not was.ended:
        commit.write("ZREM", OPEN, code)
        if state.phase == "over":
            commit.write("ZADD", FINISHED, unix, code)
            commit.write("ZREMRANGEBYRANK", FINISHED, 0, -FINISHED_LISTED - 1)


def post_result(commit: Commit, code: str, race: str, marks: tuple[SeatResult, ...]) -> None:
    """This expects nothing, so any number of tables can close at once."""
    commit.write("HSET", results_key(code), race, _MARKS.dump_json(marks).decode())


async def take_results(
    store: Store, commit: Commit, code: str
) -> dict[str, tuple[SeatResult, ...]]:
    """The waiting results, which the commit removes."""
    races = await store.call("HKEYS", results_key(code))
    if not races:
        return {}
    found = zip(races, await store.call("HMGET", results_key(code), *races), strict=True)
    commit.write("HDEL", results_key(code), *races)
    return {race: _MARKS.validate_json(marks) for race, marks in found if marks}


async def unfinished_of(store: Store, player: str) -> list[str]:
    return sorted(await store.call("SMEMBERS", unfinished_key(player)))


async def newest_of(store: Store, player: str, most: int | None = None) -> list[str]:
    return list(await store.call("ZRANGE", all_key(player), 0, (most or 0) - 1, "REV"))


def forget_player(commit: Commit, player: str) -> None:
    commit.write("DEL", unfinished_key(player), all_key(player))


async def public(store: Store, most: int) -> list[str]:
    lists = await store.batch([("ZRANGE", key, 0, most - 1, "REV") for key in (OPEN, FINISHED)])
    return [code for codes in lists for code in codes]


async def scheduled(store: Store) -> list[str]:
    return list(await store.call("ZRANGE", SCHEDULED, 0, -1))


async def last_scheduled(store: Store, commit: Commit) -> int:
    """When the newest starts. The commit fails if a later one is made meanwhile."""
    last = await store.call("ZRANGE", SCHEDULED, -1, -1, "WITHSCORES")
    starts_at = int(float(last[1])) if last else 0
    commit.expect(0, "ZCOUNT", SCHEDULED, f"({starts_at}", "+inf")
    return starts_at


def note_scheduled(commit: Commit, code: str, starts_at: int) -> None:
    commit.write("ZADD", SCHEDULED, starts_at, code)
    commit.write("ZREMRANGEBYRANK", SCHEDULED, 0, -SCHEDULED_KEPT - 1)


async def timed(store: Store) -> Collection[str]:
    return list(await store.call("SMEMBERS", TIMED))


async def summaries(store: Store, codes: Sequence[str]) -> list[TournamentSummary]:
    found = await store.batch([("HGET", tournament_key(code), "summary") for code in codes])
    return [TournamentSummary.model_validate_json(summary) for summary in found if summary]


async def _load_round(store: Store, key: str, digest: str) -> Round | None:
    if (round := _rounds_in_use.get(digest)) is None:
        if (text := await store.call("HGET", key, f"round:{digest}")) is None:
            await asyncio.sleep(0.005)
            return None
        round = _rounds_in_use[digest] = Round.model_validate_json(text)
    return round


def _save_round(commit: Commit, key: str, round: Round) -> str:
    text = round.model_dump_json(exclude_defaults=True)
    digest = blake2b(text.encode(), digest_size=16).hexdigest()
    commit.write("HSET", key, f"round:{digest}", text)
    _rounds_in_use[digest] = round
    return digest


def _members(state: TournamentState | None) -> set[str]:
    """Whoever is pushed the tournament when they connect. The absent may yet come back."""
    if state is None or state.ended:
        return set()
    staying = (
        e for e in state.entries if e.status in ("active", "paused", "absent") and not e.strength
    )
    return {*state.organisers, *state.applicants, *(entry.id for entry in staying)}


def _named(state: TournamentState | None) -> set[str]:
    """Whoever the stored tournament says anything about, for as long as it is kept."""
    if state is None or is_void(state):
        return set()
    people = (entry for entry in state.entries if not entry.strength)
    return {*state.organisers, *(id for entry in people for id in (entry.id, *entry.former))}
