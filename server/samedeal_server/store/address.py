"""From a Redis URL to connections.

Besides `redis://`, `rediss://` and `unix://` there is
`redis+sentinel://[[user]:password@]host[:port][,host[:port]…]/name[/db][?sentinel_password=…]`,
and `rediss+sentinel://` for the same over TLS.
"""

import asyncio
import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from redis.asyncio import ConnectionPool
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import MasterNotFoundError, Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

SENTINEL_PORT = 26379
SENTINEL_TIMEOUT = 1.5
SENTINEL_WAIT = 0.2
ENCODE = "in a password, percent-encode / ? & and %"


class FollowingPool(SentinelConnectionPool):
    """Connections to the primary that the Sentinels name, or last named if none of them answers."""

    master_address: tuple[str, int] | None
    asking: asyncio.Task[None] | None = None

    async def _ask(self) -> None:
        with suppress(RedisError, OSError):
            await super().get_master_address()  # type: ignore[no-untyped-call]

    async def get_master_address(self) -> tuple[str, int]:
        """Slow Sentinels are left to answer later, or the heartbeat would miss its turn."""
        if not self.asking or self.asking.done():
            self.asking = asyncio.create_task(self._ask())
        await asyncio.wait([self.asking], timeout=SENTINEL_WAIT if self.master_address else None)
        if self.master_address is None:
            # The library's own words would quote each Sentinel's connection options.
            raise MasterNotFoundError(
                f"no Sentinel names a primary called {self.service_name}; "
                "check their addresses, that name and any sentinel_password"
            )
        return self.master_address


def pool_for(url: str, size: int) -> ConnectionPool:
    """Raises `ValueError` for a URL that cannot be used."""
    options: dict[str, Any] = {
        "protocol": 2,
        "decode_responses": True,
        "max_connections": size,
        # The store times each exchange as a whole, and a write is never silently sent again.
        "socket_timeout": None,
        "retry": Retry(NoBackoff(), 0),
    }
    scheme, login, hosts, path, query = _split(url)
    if scheme.endswith("+sentinel"):
        pool = _following_pool(scheme.removesuffix("+sentinel"), login, hosts, path, query, options)
    else:
        if scheme != "unix":
            _check_database(path)
            _port(hosts)
        pool = ConnectionPool.from_url(f"{scheme}://{login}@{hosts}/{path}?{query}", **options)
    try:
        pool.make_connection()  # type: ignore[no-untyped-call]
    except TypeError:
        # The library would quote the option, which may be half of a password.
        raise ValueError(f"it has an option that is not known; {ENCODE}") from None
    return pool


def _split(url: str) -> tuple[str, str, str, str, str]:
    """Its scheme, login, hosts, path and query, escaped where the library would misread them."""
    scheme, separator, rest = url.strip().partition("://")
    if not separator:
        raise ValueError("it must start with redis://, rediss://, unix:// or redis+sentinel://")
    place, _, query = rest.partition("?")
    authority, _, path = place.partition("/")
    login, _, hosts = authority.rpartition("@")
    stray = any(not option.partition("=")[2].strip("=") for option in query.split("&") if option)
    if "#" in hosts + path or (stray and re.search("password=|@", query)):
        raise ValueError(f"part of it is out of place; {ENCODE}")
    # A + is a space only in a web form, and nothing here is a fragment.
    return scheme.lower(), quote(login, safe="%:"), hosts, path, quote(query, safe="%&=")


def _check_database(path: str) -> None:
    """The library would use database 0 instead."""
    if not re.fullmatch(r"/*[0-9]*/*", path):
        raise ValueError(f"its database is not a number; {ENCODE}")


def _following_pool(
    scheme: str, login: str, hosts: str, path: str, query: str, options: dict[str, Any]
) -> ConnectionPool:
    name, _, db = path.partition("/")
    _check_database(db)
    if not name:
        raise ValueError("a Sentinel URL ends with the primary's name, as in /mymaster")
    # The library reads the login, the database and the TLS options as it would for one server.
    plain = dict(parse_url(f"{scheme}://{login}@primary/{db}?{query}"))
    for key in ("host", "connection_class", "sentinel_password"):
        plain.pop(key, None)
    tls = {key: value for key, value in plain.items() if key.startswith("ssl_")}
    secure = {"ssl": True} if scheme == "rediss" else {}
    sentinel = Sentinel(
        [_host_and_port(host) for host in hosts.split(",")],
        sentinel_kwargs={
            "protocol": 2,
            "password": dict(parse_qsl(query)).get("sentinel_password"),
            "socket_timeout": SENTINEL_TIMEOUT,
            "socket_connect_timeout": SENTINEL_TIMEOUT,
            "retry": Retry(NoBackoff(), 0),
            **secure,
            **tls,
        },
    )
    return FollowingPool(  # type: ignore[no-untyped-call]
        unquote(name), sentinel, **options, **plain, **secure
    )


def without_secrets(url: str) -> str:
    scheme, separator, rest = url.partition("://")
    if not separator:
        scheme, rest = "", url
    place, _, query = rest.partition("?")
    if "@" in query:
        # A password with a bare ? or @ in it: no part after the scheme is sure to be public.
        return f"{scheme}{separator}…"
    return scheme + separator + place.rpartition("@")[2]


async def close_pool(pool: ConnectionPool) -> None:
    await pool.disconnect()
    if isinstance(pool, FollowingPool):
        if pool.asking:
            pool.asking.cancel()
            await asyncio.wait([pool.asking])
        for sentinel in pool.sentinel_manager.sentinels:
            await sentinel.aclose()


def _host_and_port(text: str) -> tuple[str, int]:
    port = _port(text := text.strip())
    if not (host := urlsplit(f"//{text}").hostname):
        raise ValueError("a Sentinel URL needs at least one host")
    return host, port or SENTINEL_PORT


def _port(host: str) -> int | None:
    try:
        return urlsplit(f"//{host}").port
    except ValueError:
        # The library would quote what it took for the port, which may be half of a password.
        raise ValueError(f"its port is not a number; {ENCODE}") from None
