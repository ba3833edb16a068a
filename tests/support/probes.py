"""What an operator can see of a node."""

import asyncio

from prometheus_client.parser import text_string_to_metric_families
from redis.asyncio import Redis

from tests.support.processes import http_get
from tests.support.wire import eventually


async def get(node, path, **headers):
    status, _, body = await asyncio.to_thread(http_get, node.url + path, **headers)
    return status, body.decode()


async def health_becomes(node, status, words=""):
    async def check():
        found, body = await get(node, "/healthz")
        return found == status and words in body

    await eventually(check, 40)


async def metrics_of(node):
    """Each sample's value, by its name and then its labels' values in the labels' order."""
    status, text = await get(node, "/metrics")
    assert status == 200
    return {
        " ".join([sample.name, *(v for _, v in sorted(sample.labels.items()))]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


async def contents_of(url):
    """All that a store holds, read with a plain client."""
    readers = {
        "string": lambda key: redis.get(key),
        "hash": lambda key: redis.hgetall(key),
        "set": lambda key: redis.smembers(key),
        "list": lambda key: redis.lrange(key, 0, -1),
        "zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
    }
    async with Redis.from_url(url, decode_responses=True) as redis:
        kinds = {key: await redis.type(key) for key in await redis.keys()}
        return {
            key: (await readers[kind](key), await redis.pexpiretime(key))
            for key, kind in kinds.items()
            if kind != "none"
        }
