"""What a node checks before it trusts a Redis with races."""

import asyncio
from contextlib import suppress

from redis.exceptions import BusyLoadingError, RedisError, ResponseError

from samedeal_server.store.address import without_secrets
from samedeal_server.store.errors import CannotStart, Full, Unavailable
from samedeal_server.store.store import Store

FORMAT_KEY = "sd:format"
FORMAT = 2
"""Raised by a release that stores anything which the one before could misread."""
OLDEST_REDIS = 7


async def about_redis(store: Store) -> dict[str, str]:
    lines = (await store.call("INFO")).splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


async def check_store(store: Store) -> None:
    # Finding the first Sentinel that answers may take longer than one exchange is given.
    await store.primary_moved()
    about = await about_redis(store)
    if about.get("redis_mode", about.get("server_mode")) in ("sentinel", "cluster"):
        raise CannotStart(
            "this is a Sentinel or a Redis Cluster; name one Redis, or Sentinels as "
            "redis+sentinel://HOST:PORT/NAME"
        )
    if about.get("role") == "slave":
        raise CannotStart("this Redis is a replica; name its primary")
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
        except Full:
            raise CannotStart("the store has no room: its memory or its disk is full") from None
        except ResponseError as error:
            raise CannotStart(f"this Redis takes no writes: {error}") from None
    elif not found.isdecimal() or int(found) > FORMAT:
        raise CannotStart(
            f"the store is in format {found}, and this Same Deal reads up to format {FORMAT}; "
            "upgrade it"
        )


async def raise_format(store: Store) -> None:
    """Keep older nodes from starting on what this one will store. Format 2 adds challenges."""
    if int(await store.call("GET", FORMAT_KEY) or 0) < FORMAT:
        with suppress(Full):
            await store.call("SET", FORMAT_KEY, FORMAT)


async def open_store(url: str) -> Store:
    """A store that answers and that this version can use, or `CannotStart`."""
    try:
        store = Store(url)
    except (ValueError, TypeError) as error:
        raise CannotStart(f"{without_secrets(url)} is not a Redis URL: {error}") from None
    try:
        while not await _has_loaded(store):
            await asyncio.sleep(0.2)
    except (Unavailable, RedisError, TypeError) as error:
        await store.close()
        cause = str(error.__cause__ or error).partition("\n")[0] or "it does not answer"
        raise CannotStart(f"cannot use Redis at {without_secrets(url)}: {cause}") from None
    except CannotStart:
        await store.close()
        raise
    return store


async def _has_loaded(store: Store) -> bool:
    try:
        await check_store(store)
    except Unavailable as error:
        if not isinstance(error.__cause__, BusyLoadingError):
            raise
        return False
    return True
