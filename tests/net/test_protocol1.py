"""A connection on protocol 1 is sent only what the released schema allows."""

import json
from contextlib import suppress
from typing import get_args

import pytest

from samedeal_protocol.games import Status
from samedeal_protocol.schema import definitions
from samedeal_server.net import protocol1
from samedeal_server.net.protocol1 import Known
from samedeal_server.tournaments.store import tournament_key
from tests.support.newer import PROTOCOL_1, RELEASED, variations
from tests.support.tournaments import organise, play_rounds
from tests.support.wire import column, race_between

RELEASED_TYPES = {
    RELEASED[option["$ref"].rpartition("/")[2]]["properties"]["type"]["const"]
    for option in RELEASED["Event"]["oneOf"]
}


def assert_released(*wires):
    for wire in wires:
        for message in wire.seen:
            if message["type"] in RELEASED_TYPES:
                PROTOCOL_1.validate(message)


def test_every_released_value_is_sent_untouched():
    for _, text in variations(RELEASED):
        assert protocol1.translated(text.encode()) == text.encode()


def test_no_value_of_today_or_tomorrow_reaches_it_in_any_field():
    outcomes = set()
    for value, text in variations(definitions(), extra=["newer"]):
        outcome = "refused"
        with suppress(protocol1.TooNew):
            sent = json.loads(protocol1.translated(text.encode()))
            if sent["type"] in RELEASED_TYPES:
                PROTOCOL_1.validate(sent)
            outcome = "sent"
        outcomes.add((value == "newer", outcome))
    assert outcomes >= {(False, "sent"), (True, "sent"), (True, "refused")}


def test_a_moves_messages_need_no_translation():
    """They are written straight to JSON, so a new status must be translated where they are."""
    assert get_args(Status) == protocol1.RACES["status"].values


@pytest.mark.parametrize(
    ("hello", "version"), [({}, 1), ({"protocol": 1}, 1), ({"protocol": 2}, 2)]
)
async def test_a_connection_speaks_the_version_that_it_asked_for(node, connect, hello, version):
    assert (await connect(node, **hello)).welcome["protocol"] == version


async def test_all_that_an_evening_sends_fits_the_released_schema(node, connect, ana, bo, cy):
    await cy.ok("leaderboard", board="rating", mode="aces-up", live=True)
    code = (await organise(cy, [ana, bo], rounds=1, listed=True))["tournament"]
    await cy.ok("watch_tournament", tournament=code, tables=True)
    await play_rounds(code, {ana: 2, bo: 1})
    race = await race_between(ana, bo, mode="vegas-3", listed=True)
    await cy.ok("watch", race=race)
    await cy.ok("live_races")
    for player in ana, bo:
        await player.play(race, "d", "finish")
    for request in "record", "progress", "analysis":
        await ana.ok(request, race=race)
    await ana.ok("frames", race=race, player=bo.id)
    await ana.ok("queue", mode="vegas-1")
    for request in "accept_bot", "profile", "tournaments":
        await ana.ok(request)
    assert_released(ana, bo, cy)


async def test_a_list_leaves_out_what_a_newer_node_stored(node, connect, ana):
    old, new = [(await organise(ana, start=False))["tournament"] for _ in range(2)]
    store, key = node.node.app.store, tournament_key(new)
    summary = json.loads(await store.call("HGET", key, "summary"))
    await store.call("HSET", key, "summary", json.dumps(summary | {"format": "league"}))
    modern = await connect(node, token=ana.token, protocol=2)
    assert {t["format"] for t in (await modern.ok("tournaments"))["mine"]} == {"swiss", "league"}
    assert [t["tournament"] for t in (await ana.ok("tournaments"))["mine"]] == [old]
    assert_released(ana)


@pytest.fixture
def forget(monkeypatch):
    """Makes one of today's values a newer one."""

    def forget(field, value):
        for vocabulary in protocol1.RACES, protocol1.TOURNAMENTS:
            values, stand_in = vocabulary[field]
            monkeypatch.setitem(vocabulary, field, Known(tuple(set(values) - {value}), stand_in))

    return forget


async def test_each_reader_of_one_push_gets_their_own_version(node, connect, ana):
    host = await connect(node, protocol=2)
    race = (await host.ok("create", mode="aces-up", deal="any"))["race"]
    await ana.ok("watch", race=race)
    seated = await host.ok("add_bot", race=race, strength="expert")
    pushed = await ana.wait("race", version=seated["version"])
    assert [[*column(m, "strength").values()] for m in (seated, pushed)] == [
        [None, "expert"],
        [None, "hard"],
    ]


async def test_what_it_cannot_be_shown_is_refused_before_it_happens(node, connect, ana, forget):
    forget("mode", "vegas-1")
    forget("format", "knockout")
    host = await connect(node, protocol=2)
    race = (await host.ok("create", mode="vegas-1", deal="any"))["race"]
    code = (await organise(host, start=False, format="knockout"))["tournament"]
    for request, fields in [
        ("create", {"mode": "vegas-1", "deal": "any"}),
        ("join", {"race": race}),
        ("watch", {"race": race}),
        ("join_tournament", {"tournament": code}),
        ("create_tournament", {"name": "Cup", "format": "knockout", "mode": "aces-up"}),
    ]:
        assert "upgrade" in await ana.refused("not_allowed", request, **fields)
    assert (await connect(node, token=ana.token)).welcome["races"] == []
    assert (await host.ok("watch_tournament", tournament=code))["standings"] == []
    assert "vegas-1" not in [row["mode"] for row in (await ana.ok("profile"))["modes"]]


async def test_an_organisers_old_client_has_no_power_over_what_it_cannot_see(
    node, connect, ana, forget
):
    code = (await organise(ana, start=False, format="knockout"))["tournament"]
    forget("format", "knockout")
    for request in "join_tournament", "cancel_tournament":
        await ana.refused("not_allowed", request, tournament=code)
    seen = await (await connect(node, protocol=2)).ok("watch_tournament", tournament=code)
    assert (seen["phase"], seen["standings"]) == ("lobby", [])


async def test_a_players_old_client_is_not_pushed_what_their_new_one_entered(
    node, connect, ana, forget
):
    forget("mode", "vegas-1")
    modern, rival = (
        await connect(node, token=ana.token, protocol=2),
        await connect(node, protocol=2),
    )
    await organise(rival, [modern, rival], mode="vegas-1")
    race = (await modern.wait("race", phase="running"))["race"]
    await modern.play(race, "d")
    await ana.ok("ping")
    assert [message["type"] for message in ana.seen] == ["welcome", "pong"]
