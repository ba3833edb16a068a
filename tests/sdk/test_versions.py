"""The SDK before servers that are newer, and older, than it is."""

from samedeal_server.players.api import requests
from tests.support.sdk import running, soon


async def test_it_asks_for_protocol_2_and_settles_for_1(node, sdk, monkeypatch):
    assert (await sdk(node)).welcome.protocol == 2
    monkeypatch.setattr(requests, "VERSION", 1)
    assert (await sdk(node)).welcome.protocol == 1


async def test_newer_values_break_no_call(relay, sdk):
    relay.swaps = {'"swiss"': '"league"', '"vegas-1"': '"spider"', '"all_stopped"': '"agreed"'}
    client = await sdk(relay)
    await client.create_tournament("Cup", "swiss", "aces-up", deal="any")
    assert [row.format for row in (await client.list_tournaments()).mine] == ["league"]
    assert "spider" in [row.mode for row in (await client.profile()).modes]
    (race,) = await running(client)
    await race.play("finish")
    assert (await soon(race.result())).ending == "agreed"
