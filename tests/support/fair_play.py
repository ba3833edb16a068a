"""Fixtures for fair play and moderation."""

import pytest


@pytest.fixture
def every_game_is_held(monkeypatch):
    """Until the list that it gives is emptied."""
    holding = [True]
    monkeypatch.setattr(
        "samedeal_server.ladder.commands.fair_play.too_fast", lambda _: bool(holding)
    )
    return holding


@pytest.fixture
async def moderator(node, connect):
    guest = await connect(node, name="Mod")
    await node.node.app.moderation.appoint(guest.id, True)
    return await connect(node, token=guest.token, protocol=2)
