"""Three nodes and their Redis, and the things that are done to them."""

import asyncio
import signal
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from bench.chaos.relay import Relay
from tests.support.processes import NodeProcess, RedisProcess


class Cluster:
    def __init__(self, redis, nodes, relay):
        self.redis, self.nodes, self.relay = redis, nodes, relay
        self.url = f"http://127.0.0.1:{relay.port}"
        self.suffered = Counter()
        self._busy = defaultdict(asyncio.Lock)

    async def suffer(self, count, longest, random):
        """Faults come in two lanes, so that they overlap. The seed fixes which, and how long."""
        kinds = [
            self.kill_node,
            self.freeze_node,
            self.stop_node,
            self.kill_every_node,
            self.kill_redis,
            self.freeze_redis,
            self.cut_subscriptions,
            self.cut_clients,
        ]
        plan = []
        while len(plan) < count:
            for kind in random.sample(kinds, len(kinds)):
                # Most are brief, and some are long enough to count as an outage.
                seconds = longest * random.random() ** 3
                plan.append((kind, random.choice(self.nodes), seconds, random.uniform(0.5, 2.5)))

        async def lane(faults):
            for kind, node, seconds, calm in faults:
                await asyncio.sleep(calm)
                await kind(node, seconds)
                self.suffered[kind.__name__] += 1

        async with asyncio.TaskGroup() as lanes:
            for first in 0, 1:
                lanes.create_task(lane(plan[first:count:2]))

    async def kill_node(self, node, seconds, how=signal.SIGKILL):
        async with self._busy[node]:
            node.process.send_signal(how)
            await asyncio.to_thread(node.process.wait)
            await asyncio.sleep(seconds)
            await _start(node)

    async def stop_node(self, node, seconds):
        await self.kill_node(node, seconds, signal.SIGTERM)

    async def kill_every_node(self, _, seconds):
        await asyncio.gather(*(self.kill_node(node, seconds) for node in self.nodes))

    async def freeze_node(self, node, seconds):
        async with self._busy[node]:
            node.process.send_signal(signal.SIGSTOP)
            await asyncio.sleep(seconds)
            node.process.send_signal(signal.SIGCONT)

    async def kill_redis(self, _, seconds):
        await self.kill_node(self.redis, seconds)

    async def freeze_redis(self, _, seconds):
        await self.freeze_node(self.redis, seconds)

    async def cut_subscriptions(self, *_):
        async with self._busy[self.redis]:
            await asyncio.to_thread(self.redis.say, "CLIENT KILL TYPE pubsub")

    async def cut_clients(self, *_):
        for client in list(self.relay.links)[::2]:
            self.relay.cut(client)


@asynccontextmanager
async def cluster_in(folder):
    async with AsyncExitStack() as stack:
        redis = RedisProcess(folder / "redis").start()
        stack.callback(redis.kill)
        nodes = [NodeProcess(folder / f"node{n}", redis=redis.url, pool_size=3) for n in range(3)]
        for node in nodes:
            stack.push_async_callback(asyncio.to_thread, node.stop)
        await asyncio.gather(*map(_start, nodes))
        relay = await stack.enter_async_context(Relay(*(node.port for node in nodes)))
        yield Cluster(redis, nodes, relay)


async def _start(server):
    """A node exits if Redis is away when it starts, and its supervisor tries again."""
    for _ in range(30):
        with suppress(AssertionError):
            return await asyncio.to_thread(server.start)
    raise RuntimeError(f"the server in {server.folder} will not start")
