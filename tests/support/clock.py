"""Passing time without waiting for it, so that a limit can be long enough for any machine."""

from samedeal_server.store.store import CLOCK


async def skip_ahead(node, seconds):
    """Move the race clock on, for every node of this one's store."""
    await node.node.app.store.call("HINCRBY", CLOCK, "lost", -round(seconds * 1000))
    node.node.app.store.fell_due.set()
