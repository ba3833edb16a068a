"""What the solver and the engine have worked out.

`sd:race:{CODE}:plan` is a hash of the line that hints are following, by position.
`sd:race:{CODE}:analysis` is a hash of the `deal`'s verdict and each player's review, by their id.
It also holds the replay's `forecast` and each seat's `lesson:NUMBER`, and expires with the race.
`sd:player:{ID}:coached:MODE` is a sorted set of what their newest games gave away, by Unix time.
"""

from collections.abc import Mapping

from samedeal_protocol.events.ladder import CoachedGame
from samedeal_protocol.events.solving import Lesson
from samedeal_protocol.games import MODES
from samedeal_server.players.store import player_key
from samedeal_server.races.store.races import no_such_race, race_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

PLAN_LIFE = 24 * 3600 * 1000
NO_KEY = -2
DEAL = "deal"
FORECAST = "forecast"
CHARTED = 50
"""Games of one player in one mode."""


async def load_advice(store: Store, code: str, fingerprint: str) -> str | None:
    advice: str | None = await store.call("HGET", f"{race_key(code)}:plan", fingerprint)
    return advice


async def replace_plan(store: Store, code: str, plan: Mapping[str, str]) -> None:
    commit, key = Commit(), f"{race_key(code)}:plan"
    commit.write("DEL", key)
    commit.write("HSET", key, *(word for pair in plan.items() for word in pair))
    commit.write("PEXPIRE", key, PLAN_LIFE)
    await store.commit(commit)


async def load_analysis(store: Store, code: str, parts: list[str]) -> dict[str, str]:
    found = await store.call("HMGET", analysis_key(code), *parts)
    return {part: text for part, text in zip(parts, found, strict=True) if text}


async def save_analysis(store: Store, code: str, part: str, text: str) -> None:
    await store.transact(lambda commit: _add_part(store, commit, code, part, text))


async def _add_part(store: Store, commit: Commit, code: str, part: str, text: str) -> None:
    key = analysis_key(code)
    if (expiry := await store.call("PEXPIRETIME", race_key(code))) == NO_KEY:
        raise no_such_race()
    commit.expect(expiry, "PEXPIRETIME", race_key(code))
    commit.write("HSET", key, part, text)
    if expiry > 0:
        commit.write("PEXPIREAT", key, expiry)


async def load_forecast(store: Store, code: str) -> str | None:
    return (await load_analysis(store, code, [FORECAST])).get(FORECAST)


async def save_forecast(store: Store, code: str, text: str) -> None:
    await save_analysis(store, code, FORECAST, text)


async def load_lesson(store: Store, code: str, seat: int) -> Lesson | None:
    text = await store.call("HGET", analysis_key(code), f"lesson:{seat}")
    return Lesson.model_validate_json(text) if text else None


async def add_lesson(store: Store, commit: Commit, code: str, seat: int, lesson: Lesson) -> None:
    """The commit fails if the seat has one already."""
    commit.expect(0, "HEXISTS", analysis_key(code), f"lesson:{seat}")
    await _add_part(store, commit, code, f"lesson:{seat}", lesson.model_dump_json())


def chart(commit: Commit, player: str, game: CoachedGame) -> None:
    key = coached_key(player, game.mode)
    commit.write("ZADD", key, game.ended_at, game.model_dump_json())
    commit.write("ZREMRANGEBYRANK", key, 0, -CHARTED - 1)


async def charted(store: Store, player: str) -> list[CoachedGame]:
    """Oldest first."""
    found = await store.batch([("ZRANGE", coached_key(player, mode), 0, -1) for mode in MODES])
    games = [CoachedGame.model_validate_json(text) for texts in found for text in texts]
    return sorted(games, key=lambda game: game.ended_at)


def erase(commit: Commit, player: str) -> None:
    commit.write("DEL", *(coached_key(player, mode) for mode in MODES))


def coached_key(player: str, mode: str) -> str:
    return f"{player_key(player)}:coached:{mode}"


def analysis_key(code: str) -> str:
    return f"{race_key(code)}:analysis"
