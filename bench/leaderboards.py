"""What a leaderboard's page costs among a million players, against a thousand.

    python -m bench.leaderboards

Both boards stand in one Redis, with a real player behind every row. Their turns alternate, and each
asks for a page somewhere else. The cost is CPU time: this process's, which reads and encodes the
page as a node does, plus Redis's.
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable

from samedeal_protocol.games import ModeName
from samedeal_protocol.requests.ladder import GetLeaderboard
from samedeal_server.ladder.commands.leaderboards import Leaderboards
from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.ladder.store.leaderboards import leaderboard_key
from samedeal_server.players.store import player_key
from samedeal_server.store.store import Store
from tests.support.processes import RedisProcess

SIZES: dict[ModeName, int] = {"aces-up": 1000, "aces-up-strict": 1_000_000}
ROWS = 50
ROUNDS, PAGES = 7, 60
AT_A_TIME = 5000
LIMIT = 2.0

# Ratings from 1000 to 2000, so that a thousand players share each on the large board.
FILL = """
for number = tonumber(ARGV[1]), tonumber(ARGV[2]) do
  local id = string.format('p%012x', number)
  redis.call('HSET', string.format(ARGV[3], id), 'name', 'Player ' .. number, 'bot', 0)
  redis.call('ZADD', KEYS[1], 1000 + (number * 7919) % 1001, id)
end
"""

ASKED: dict[str, Callable[[int], dict[str, int]]] = {
    "the top page": lambda size: {},
    "any page": lambda size: {"offset": random.randrange(size - ROWS)},
    "around me": lambda size: {"around_me": True},
}


async def fill(store: Store) -> None:
    for mode, size in SIZES.items():
        key = leaderboard_key(LeaderboardId("rating", mode))
        for first in range(0, size, AT_A_TIME):
            last = min(first + AT_A_TIME, size) - 1
            await store.call("EVAL", FILL, 1, key, first, last, player_key("%s"))


async def cpu(store: Store) -> tuple[float, float]:
    """Seconds so far: in all, and in Redis alone."""
    lines = (await store.call("INFO", "cpu")).split()
    used = dict(line.split(":") for line in lines if ":" in line)
    redis = float(used["used_cpu_sys"]) + float(used["used_cpu_user"])
    return time.process_time() + redis, redis


async def cost(store: Store, mode: ModeName, kind: str) -> list[float]:
    """Microseconds for one page: in all, and in Redis alone."""
    boards, size, before = Leaderboards(store), SIZES[mode], await cpu(store)
    for _ in range(PAGES):
        fields = {"board": "rating", "mode": mode, "limit": ROWS, **ASKED[kind](size)}
        reader = f"p{random.randrange(size):012x}"
        page = await boards.page(GetLeaderboard.model_validate(fields), reader)
        page.encode()
        assert (page.total, len(page.rows)) == (size, ROWS) and page.me
    return [(now - then) / PAGES * 1e6 for now, then in zip(await cpu(store), before, strict=True)]


async def measure(url: str) -> float:
    """Prints a table, and gives the worst ratio."""
    store, ratios = Store(url), []
    store.patience = 60  # A busy machine must not be taken for an outage.
    await fill(store)
    print(f"{'µs of CPU':<24}{'1,000':>8}{'1,000,000':>11}{'ratio':>7}")
    for kind in ASKED:
        rounds = [[await cost(store, mode, kind) for mode in SIZES] for _ in range(ROUNDS)]
        for part, label in enumerate((kind, "  of which Redis")):
            small, large = (statistics.median(r[size][part] for r in rounds) for size in (0, 1))
            ratios.append(large / small)
            print(f"{label:<24}{small:>8.0f}{large:>11.0f}{ratios[-1]:>7.2f}")
    await store.close()
    return max(ratios)


def main() -> None:
    random.seed(52)
    with tempfile.TemporaryDirectory(prefix="samedeal-bench-") as folder:
        redis = RedisProcess(folder, durable=False).start()
        try:
            worst = asyncio.run(measure(redis.url))
        finally:
            redis.kill()
    if worst > LIMIT:
        sys.exit(f"a page costs {worst:.2f} times as much; the limit is {LIMIT}")


if __name__ == "__main__":
    main()
