"""A race's keys.

`sd:race:{CODE}` is a hash: the `state` as JSON, its `version`, and until the race is over the gate
that moves must pass (`opens`, `closes`, `idle`, `last`, `playing`, and each seat's tip under its
number). It is also the name of the race's channel. `sd:race:{CODE}:journal` holds the moves.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence, Set
from typing import NamedTuple

from samedeal_protocol.codes import is_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.players.rules import ids_in
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.phases import Activity, idle_span
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.state import RaceState
from samedeal_server.store.commit import Commit
from samedeal_server.store.script import Script
from samedeal_server.store.store import CLOCK, Store, tag_of

NEVER = 2**52
LINES_AT_A_TIME = 4000

_LOAD = Script(__package__, "load_race")


class LoadedRace(NamedTuple):
    race: RaceState
    activity: Activity
    now: int
    journal: str


def race_key(code: str) -> str:
    return f"sd:race:{{{code}}}"


def journal_key(code: str) -> str:
    return f"sd:race:{{{code}}}:journal"


def no_such_race() -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, "there is no race with that code; it may have expired")


async def load(store: Store, code: str, *, follow: bool = False) -> LoadedRace:
    """With `follow`, the journal too, and this node will hear of every later move."""
    keys = [CLOCK, race_key(code), journal_key(code)]
    found = is_code(code) and await store.run(_LOAD, keys, [store.node] if follow else [])
    if not found:
        raise no_such_race()
    now, state, last, playing, journal = found
    activity = Activity(int(last) if last else None, playing == "0")
    return LoadedRace(RaceState.model_validate_json(state), activity, now, journal)


async def load_many(store: Store, codes: list[str]) -> list[RaceState]:
    """Those of these races that have not expired."""
    states = await store.batch([("HGET", race_key(code), "state") for code in codes])
    return [RaceState.model_validate_json(state) for state in states if state]


async def all_naming(store: Store, players: Set[str]) -> AsyncIterator[tuple[str, str]]:
    """Each race, with each of these players that it mentions. Walks the store once.

    A player's own history has only their newest races.
    """
    async for keys in store.scan(race_key("*")):
        states = await store.batch([("HGET", key, "state") for key in keys])
        for key, state in zip(keys, states, strict=True):
            for player in players & set(ids_in(state or "")):
                yield tag_of(key), player


async def journal_text(store: Store, code: str) -> str:
    return str(await store.call("GET", journal_key(code)) or "")


async def load_journal(store: Store, code: str, commit: Commit | None = None) -> list[JournalLine]:
    """With a commit, that commit fails if a move is added meanwhile."""
    journal = await journal_text(store, code)
    if commit is not None:
        commit.expect(len(journal), "STRLEN", journal_key(code))
    return await read_journal(journal)


def extend_journal(commit: Commit, code: str, lines: Sequence[JournalLine]) -> None:
    """Only in the commit that makes or closes the race, since these lines do not pass its gate."""
    text = "".join(f"{line.time} {line.untimed()}\n" for line in lines)
    commit.write("APPEND", journal_key(code), text)


def begin_journal(commit: Commit, code: str, seat: Seat) -> None:
    """Give a seat its first moves, in the commit that makes its race."""
    if seat.journal:
        extend_journal(commit, code, seat.journal)
        commit.write("HSET", race_key(code), seat.number, seat.tip)


async def read_journal(journal: str) -> list[JournalLine]:
    """Parse in slices, since a large race has a hundred thousand lines."""
    lines = journal.splitlines()
    parsed: list[JournalLine] = []
    for start in range(0, len(lines), LINES_AT_A_TIME):
        if start:
            await asyncio.sleep(0)
        parsed += map(JournalLine.parse, lines[start : start + LINES_AT_A_TIME])
    return parsed


async def is_current(store: Store, race: RaceState, seat: Seat | None) -> bool:
    """Whether the store has this very version of a race, and nothing newer for this seat."""
    number, tip = (seat.number, seat.tip) if seat else ("none", "")
    version, stored_tip = await store.call("HMGET", race_key(race.code), "version", number)
    return version == str(race.version) and (race.ended or (stored_tip or "") == tip)


def save(commit: Commit, before: RaceState | None, race: RaceState, kept_for: int | None) -> None:
    """A race that ends with this change expires `kept_for` milliseconds later, if that is given."""
    key = race_key(race.code)
    commit.expect(before.version if before else None, "HGET", key, "version")
    commit.write("HSET", key, "version", race.version, "state", race.model_dump_json())
    was = before.phase if before else "lobby"
    if race.phase in ("countdown", "running") and was == "lobby":
        commit.write("HSET", key, "playing", len(race.entrants))
    if race.phase == "running" and race.starts_at is not None:
        commit.write("HSET", key, "closes", race.closes_at or NEVER, "idle", idle_span(race))
        if race.grace_until:
            commit.write("HSET", key, "grace", race.grace_until)
        if was != "running":
            commit.write("HSET", key, "opens", race.starts_at, "last", race.starts_at)
    if race.phase == "over" and was != "over":
        gate = ("opens", "closes", "idle", "grace", "last", "playing")
        commit.write("HDEL", key, *gate, *range(len(race.entrants)))
    if race.ended and race.phase != was and kept_for is not None:
        commit.write("PEXPIRE", key, kept_for)
        commit.write("PEXPIRE", journal_key(race.code), kept_for)
    commit.publish(key, f"version {race.version}")
