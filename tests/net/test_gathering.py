"""Requests that come while a busy node gathers moves for its next write."""

import asyncio

import pytest

from tests.support.wire import eventually, race_between


@pytest.fixture
def gathering(node, monkeypatch):
    """Calling it begins a pause, which lasts until the function that it returns is awaited."""

    async def begin():
        over = asyncio.Event()
        with monkeypatch.context() as patch:
            patch.setattr("samedeal_server.net.dispatch.sleep", lambda _: over.wait())
            task = asyncio.create_task(node.node.net.requests.gather(1))
            await asyncio.sleep(0)

        async def end():
            over.set()
            await task

        return end

    return begin


async def test_they_wait_and_are_then_answered_in_order(node, ana, bo, gathering):
    race = await race_between(ana, bo)
    end, seen = await gathering(), len(ana.seen)
    await ana.socket.send("not JSON")
    move = await ana.send("move", race=race, seq=1, move="d")
    ping = await ana.send("ping")
    other = await bo.send("move", race=race, seq=1, move="d")
    await eventually(lambda: all(c.answering for c in node.node.net.connections))
    assert not any(message["type"] == "error" for message in ana.seen[seen:])
    await end()
    await ana.reply(ping)
    replies = [m for m in ana.seen[seen:] if "re" in m or m["type"] == "error"]
    assert [(m["type"], m.get("re")) for m in replies] == [
        ("error", None),
        ("board", move),
        ("pong", ping),
    ]
    assert (await bo.reply(other))["seq"] == 1


async def test_a_last_move_is_stored_though_its_player_has_gone(node, ana, bo, gathering):
    race = await race_between(ana, bo)
    end = await gathering()
    await ana.send("move", race=race, seq=1, move="d")
    await ana.close()
    await eventually(lambda: len(node.node.net.connections) == 1)
    await end()
    await bo.scored(race, ana, seq=1)
