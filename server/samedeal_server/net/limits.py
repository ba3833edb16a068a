"""How much one connection, player or address may ask of this node."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.config import Config

K = TypeVar("K")

ADDRESS_GUESSES = 30
"""How many connections' worth of unknown codes one address may send."""
ADDRESS_DOWNLOADS = 10
"""How many players' worth of costly answers one address may have."""


class Bucket:
    """A token bucket: `burst` at once, refilled at `rate` a second."""

    __slots__ = ("_at", "_burst", "_rate", "_tokens")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._at = burst, time.monotonic()

    def left(self) -> float:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._at) * self._rate)
        self._at = now
        return self._tokens

    def take(self) -> bool:
        allowed = self.left() >= 1
        self._tokens -= allowed
        return allowed

    def owe(self, amount: float) -> None:
        """Take what has been used, even if that leaves a debt."""
        self._tokens = self.left() - amount

    @property
    def full(self) -> bool:
        return self.left() >= self._burst


class Allowance(Generic[K]):
    """So many in a period for each key, which may all be used at once."""

    def __init__(self, count: int | None, seconds: float, refusal: str) -> None:
        self._count, self._seconds, self._refusal = count, seconds, refusal
        self._buckets: dict[K, Bucket] = {}

    def spend(self, key: K) -> None:
        """Use one, or refuse."""
        self.require_some(key)
        self.charge(key)

    def charge(self, key: K, amount: int = 1) -> None:
        if self._count is not None:
            fresh = Bucket(self._count / self._seconds, self._count)
            self._buckets.setdefault(key, fresh).owe(amount)

    def require_some(self, key: K) -> None:
        if key in self._buckets and self._buckets[key].left() < 1:
            raise Refusal(ErrorCode.RATE_LIMITED, self._refusal)

    def sweep(self) -> None:
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.full}


class Limits:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._allowances: list[Allowance[Any]] = []
        guesses, refusal = config.guesses_per_minute, "too many unknown codes; wait a few seconds"
        self._guesses: Allowance[int] = self.allowance(guesses, 60, refusal)
        self._address_guesses: Allowance[str] = self.allowance(
            guesses * ADDRESS_GUESSES, 60, refusal
        )
        size = round(config.download_mb_per_minute * 2**20)
        refusal = "too many records, replays and downloads; wait a little"
        self._costs: Allowance[str] = self.allowance(size, 60, refusal)
        self._address_costs: Allowance[str] = self.allowance(size * ADDRESS_DOWNLOADS, 60, refusal)
        self.watched = self._unless_lifted(config.watched)
        self._connections: Counter[str] = Counter()
        self._in_all = 0

    def allowance(self, count: int, seconds: float, refusal: str) -> Allowance[Any]:
        """A limit of a feature's own, which `--no-rate-limits` lifts."""
        self._allowances.append(Allowance(self._unless_lifted(count), seconds, refusal))
        return self._allowances[-1]

    def message_bucket(self) -> Bucket | None:
        config = self._config
        return None if config.no_rate_limits else Bucket(config.message_rate, config.message_burst)

    def admit(self, address: str) -> None:
        """Count a new connection, or refuse it."""
        if self._in_all >= self._config.max_connections:
            raise Refusal(ErrorCode.UNAVAILABLE, "this server is full; try again shortly")
        most = self._unless_lifted(self._config.address_connections)
        if most is not None and self._connections[address] >= most:
            raise Refusal(ErrorCode.RATE_LIMITED, "too many connections from this address")
        self._connections[address] += 1
        self._in_all += 1

    def discharge(self, address: str) -> None:
        self._in_all -= 1
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    @contextmanager
    def guessing(self, address: str, connection: int | None = None) -> Iterator[None]:
        """Count an unknown code against its address, and its WebSocket if it came on one."""
        if connection is not None:
            self._guesses.require_some(connection)
        self._address_guesses.require_some(address)
        try:
            yield
        except Refusal as refusal:
            if refusal.code == ErrorCode.NOT_FOUND:
                self._address_guesses.charge(address)
                if connection is not None:
                    self._guesses.charge(connection)
            raise

    def costly(self, address: str, player: str | None = None) -> Callable[[int], None]:
        """Refuse a caller who is in debt. Gives what charges them for bytes built or sent."""

        def charge(size: int) -> None:
            self._address_costs.charge(address, size)
            if player:
                self._costs.charge(player, size)

        self._address_costs.require_some(address)
        if player:
            self._costs.require_some(player)
        return charge

    async def sweep(self) -> None:
        for allowance in self._allowances:
            allowance.sweep()

    def _unless_lifted(self, count: int) -> int | None:
        return None if self._config.no_rate_limits else count
