"""What a node checks before it trusts a Redis with races."""

from redis.exceptions import ResponseError

from samedeal_server.store.errors import CannotStart, Full
from samedeal_server.store.store import Store

FORMAT_KEY = "sd:format"
FORMAT = 1
"""Raised by a release that stores anything which the one before could misread."""
OLDEST_REDIS = 7


async def check_store(store: Store) -> None:
    about = dict(
        line.split(":", 1) for line in (await store.call("INFO")).splitlines() if ":" in line
    )
    version = about.get("redis_version", str(OLDEST_REDIS))
    if int(version.split(".")[0]) < OLDEST_REDIS:
        raise CannotStart(f"this is Redis {version}; Same Deal needs {OLDEST_REDIS} or later")
    policy = about.get("maxmemory_policy", "noeviction")
    if policy != "noeviction" and about.get("maxmemory", "0") != "0":
        raise CannotStart(
            f"this Redis would evict races when full (maxmemory-policy {policy}); "
            "set it to noeviction"
        )
    found = await store.call("GET", FORMAT_KEY)
    if found is None:
        try:
            await store.call("SET", FORMAT_KEY, FORMAT, "NX")
        except (Full, ResponseError) as error:
            raise CannotStart(f"this Redis takes no writes: {error.__cause__ or error}") from None
    elif int(found) > FORMAT:
        raise CannotStart(
            f"the store is in format {found}, and this Same Deal reads up to format {FORMAT}; "
            "upgrade it"
        )
