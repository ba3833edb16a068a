"""What an operator can see of a node."""

import asyncio

from prometheus_client.parser import text_string_to_metric_families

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
