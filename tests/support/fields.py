"""Fields too large to be sent whole."""

import asyncio


async def crowd(connect, node, size=20, names=()):
    """Players on protocol 2, called P00, P01 and so on after those whose `names` are given."""
    names = [*names, *(f"P{number:02}" for number in range(len(names), size))]
    return await asyncio.gather(*(connect(node, name=name, protocol=2) for name in names))


def page_of(message, rows):
    """The rows of the window's page, from the message's list of that name."""
    return [message[rows][index] for index in message["excerpt"]["page"]]


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()
