"""What the solver has worked out about a race. All of it can be worked out again.

`sd:race:{CODE}:plan` is a hash of the line that hints are following, by position.
`sd:race:{CODE}:analysis` is a hash of the `deal`'s verdict and each player's review, by their id.
It also holds the replay's `forecast`, and expires with the race.
"""

from collections.abc import Mapping

from samedeal_server.races.store.races import no_such_race, race_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

PLAN_LIFE = 24 * 3600 * 1000
DEAL = "deal"
FORECAST = "forecast"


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
    found = await store.call("HMGET", f"{race_key(code)}:analysis", *parts)
    return {part: text for part, text in zip(parts, found, strict=True) if text}


async def save_analysis(store: Store, code: str, part: str, text: str) -> None:
    commit, key = Commit(), f"{race_key(code)}:analysis"
    expiry = await store.call("PEXPIRETIME", race_key(code))
    commit.expect(1, "EXISTS", race_key(code))
    commit.write("HSET", key, part, text)
    if expiry > 0:
        commit.write("PEXPIREAT", key, expiry)
    if not await store.commit(commit):
        raise no_such_race()


async def load_forecast(store: Store, code: str) -> str | None:
    return (await load_analysis(store, code, [FORECAST])).get(FORECAST)


async def save_forecast(store: Store, code: str, text: str) -> None:
    await save_analysis(store, code, FORECAST, text)
