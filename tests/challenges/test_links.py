"""A player's own challenge, from making it to its end."""

import asyncio

import pytest

from samedeal_protocol.shuffle import commitment_of
from samedeal_server.challenges.rules.state import MOST_ATTEMPTS
from samedeal_server.values import DAY
from tests.support.challenges import (
    attempt,
    challenge_by,
    once_public,
    play_to,
    scores,
    seen_by,
    timer_gone,
)
from tests.support.clock import skip_ahead
from tests.support.ladder import store_of, values
from tests.support.wire import cards_in, eventually, race_between


async def test_a_friend_on_another_node_races_the_ghost_of_someone_who_has_left(
    start_node, connect
):
    one, other = await start_node(), await start_node()
    ana, bo, fan = (
        await connect(one, name="Ana"),
        await connect(other, name="Bo"),
        await connect(one),
    )
    code = await challenge_by(ana)
    await seen_by(fan, code)
    hers = await attempt(ana, code, 3)
    (line,) = (await ana.ok("progress", race=hers))["players"]
    await ana.close()

    his = await attempt(bo, code, 5)
    order = [m["type"] for m in bo.seen if m.get("race") == his]
    assert order.index("race") < order.index("ghosts") < order.index("board")
    (ghost,) = (await bo.wait("ghosts", race=his))["ghosts"]
    assert (ghost["player"]["id"], ghost["points"], ghost["challenger"]) == (
        ana.id,
        line["points"],
        True,
    )
    assert bo.all("board", race=his)[0]["board"] == ana.all("board", race=hers)[0]["board"]
    pushed = await fan.wait("challenge", ranked=2)
    assert (scores(pushed), pushed["playing"], pushed["mine"]) == ([("Bo", 5), ("Ana", 3)], 0, None)


async def test_two_tabs_that_ask_at_once_get_one_attempt_and_its_ghosts_again(
    node, ana, bo, connect
):
    code = await challenge_by(ana)
    await attempt(ana, code, 1)
    tabs = [await connect(node, token=bo.token) for _ in range(4)]
    asked = await asyncio.gather(*(tab.ok("play_challenge", challenge=code) for tab in tabs))
    (race,) = {reply["race"] for reply in asked}
    assert (await seen_by(ana, code))["playing"] == 1
    for request in "join", "watch":
        back = await connect(node, token=bo.token)
        await back.ok(request, race=race)
        assert len((await back.wait("ghosts", race=race))["ghosts"]) == 1


@pytest.mark.parametrize("mode", ["aces-up", "vegas-3"])
async def test_an_attempt_has_the_rules_of_a_race(ana, mode):
    race = await ana.ok("create", mode=mode, deal="any")
    made = await ana.ok("create_challenge", mode=mode, deal="any", listed=True, watch="open")
    mine = await ana.ok("play_challenge", challenge=made["challenge"])
    for setting in "time_limit", "undo", "countdown":
        assert mine["settings"][setting] == race["settings"][setting]
    assert (mine["settings"]["watch"], mine["settings"]["listed"]) == ("sealed", False)
    assert (mine["phase"], mine["challenge"]) == ("countdown", made["challenge"])
    assert abs(made["closes_at"] - ana.welcome["now"] - 7 * DAY) < 600_000
    await ana.refused("not_allowed", "hint", race=mine["race"])
    await ana.refused("not_allowed", "rematch", race=mine["race"])
    await ana.refused("not_allowed", "set_listed", race=mine["race"], listed=True)


async def test_an_attempt_says_whether_a_move_was_made(ana, bo):
    code = await challenge_by(ana)
    race = (await ana.ok("play_challenge", challenge=code))["race"]
    await ana.play(race, "finish")
    await ana.over(race)
    await attempt(bo, code)
    standings = (await seen_by(ana, code))["standings"]
    assert [(row["player"]["name"], row["moved"]) for row in standings] == [
        ("Bo", True),
        ("Ana", False),
    ]


async def test_a_vegas_attempt_is_charged_like_a_race_and_leaves_the_running_total(
    node, ana, connect
):
    race = (await ana.ok("play_challenge", challenge=await challenge_by(ana, mode="vegas-3")))[
        "race"
    ]
    assert (await ana.play(race, "d", "finish"))["total"] is None
    await ana.over(race)
    assert await values(ana, "bankroll", "vegas-3") == {ana.id: -52}
    assert (await connect(node, token=ana.token)).welcome["total"] == 0


async def test_an_attempt_in_play_outlasts_the_close_and_keeps_the_deal_secret(ana, bo, cy):
    code = await challenge_by(ana)
    hers = await attempt(ana, code, 2)
    his = (await bo.ok("play_challenge", challenge=code))["race"]
    await bo.refused("not_allowed", "close_challenge", challenge=code)
    for _ in range(2):
        closed = await ana.ok("close_challenge", challenge=code)
        assert (closed["phase"], closed["seed"], closed["playing"]) == ("closed", None, 1)
    await cy.refused("wrong_phase", "play_challenge", challenge=code)
    await ana.refused("not_allowed", "practise_challenge", challenge=code)
    assert (await bo.ok("play_challenge", challenge=code))["race"] == his

    await play_to(bo, his, 4)
    public = await once_public(cy, code)
    assert commitment_of(public["seed"]) == public["commitment"]
    assert [row["race"] for row in public["standings"]] == [his, hers]
    assert (await cy.ok("record", race=hers))["seed"] == public["seed"]
    await ana.wait("race", race=hers, seed=public["seed"])


async def test_it_closes_by_the_clock_and_then_all_of_it_expires(node, ana, bo):
    code = await challenge_by(ana, open_for=3600)
    hers, store = await attempt(ana, code, 1), store_of(node)
    life = node.node.app.runtime.config.record_life
    assert await store.call("PTTL", f"sd:race:{{{hers}}}") > life
    abandoned = (await bo.ok("play_challenge", challenge=code))["race"]
    await bo.play(abandoned, "d")
    await skip_ahead(node, 3601)
    assert [name for name, _ in scores(await once_public(ana, code))] == ["Ana", "Bo"]
    await timer_gone(node, code)
    keys = await store.call("KEYS", "*challeng*")
    assert len(keys) >= 6
    for key in keys:
        assert 0 < await store.call("PTTL", key) <= life


async def test_practice_has_the_ghosts_and_counts_for_nothing(ana):
    code = await challenge_by(ana)
    await attempt(ana, code, 1)
    await ana.ok("close_challenge", challenge=code)
    before = await once_public(ana, code)
    race = (await ana.ok("practise_challenge", challenge=code))["race"]
    assert (await ana.wait("ghosts", race=race))["ghosts"][0]["player"]["id"] == ana.id
    await play_to(ana, race, 4)
    assert (await ana.over(race))["players"][0]["unlisted"] == "known_deal"
    assert (await seen_by(ana, code))["standings"] == before["standings"]


async def test_a_finished_race_becomes_a_challenge_on_honour(ana, bo, cy):
    race = await race_between(ana, bo, time_limit=1234, undo="off")
    await ana.refused("not_allowed", "create_challenge", race=race)
    await ana.score(race, 3)
    await ana.play(race, "finish")
    await bo.play(race, "finish")
    await cy.refused("not_allowed", "create_challenge", race=race)
    made = await ana.ok("create_challenge", race=race)
    code = made["challenge"]
    assert (await ana.ok("create_challenge", race=race))["challenge"] == code
    assert (made["on_honour"], made["seed"], scores(made)) == (True, None, [("Ana", 3), ("Bo", 0)])
    assert (made["settings"]["time_limit"], made["settings"]["undo"]) == (1234, "off")
    assert (await bo.ok("play_challenge", challenge=code))["race"] == race
    assert [row["race"] for row in (await seen_by(cy, code))["standings"]] == [None, None]

    await attempt(cy, code, 5)
    assert scores(await seen_by(cy, code))[0] == ("Cy", 5)
    assert cy.id not in await values(cy, "best")


async def test_a_house_bot_is_a_ghost_too(ana, bo):
    race = (await ana.ok("create", mode="aces-up", deal="any", countdown=0))["race"]
    await ana.ok("add_bot", race=race, strength="hard")
    await ana.ok("ready", race=race)
    await ana.play(race, "d", "finish")
    await ana.ok("leave", race=race)
    code = (await ana.ok("create_challenge", race=race))["challenge"]
    best, _ = (await bo.ok("ghosts", challenge=code))["ghosts"]
    assert (best["player"]["name"], best["player"]["bot"]) == ("Queenie", True)


async def test_the_link_of_an_empty_lobby_leads_to_its_challenge(node, ana, bo):
    lobby = (await ana.ok("create", mode="vegas-1", deal="any", time_limit=99))["race"]
    await bo.refused("not_allowed", "lobby_to_challenge", race=lobby)
    await bo.ok("join", race=lobby)
    await ana.refused("not_allowed", "lobby_to_challenge", race=lobby)
    await bo.ok("leave", race=lobby)
    made = await ana.ok("lobby_to_challenge", race=lobby)
    assert (made["mode"], made["settings"]["time_limit"], made["on_honour"]) == (
        "vegas-1",
        99,
        False,
    )
    assert (await ana.ok("lobby_to_challenge", race=lobby))["challenge"] == made["challenge"]
    late = await bo.ok("watch", race=lobby)
    assert (late["phase"], late["challenge"], late["seed"]) == (
        "cancelled",
        made["challenge"],
        None,
    )
    assert await store_of(node).call("PTTL", f"sd:race:{{{lobby}}}") > 7 * DAY
    assert cards_in(ana.seen + bo.seen) == set()


async def test_challenging_back_keeps_one_chain_and_a_tally(ana, bo, cy):
    code = await challenge_by(ana)
    await ana.refused("wrong_phase", "challenge_back", challenge=code)
    await attempt(ana, code, 2)
    await ana.refused("not_allowed", "challenge_back", challenge=code)
    await attempt(bo, code, 4)
    both = await asyncio.gather(*(p.ok("challenge_back", challenge=code) for p in (ana, bo)))
    (second,) = {reply["challenge"] for reply in both}
    assert [reply["tally"]["wins"] for reply in both] == [[0, 1], [1, 0]]
    assert both[0]["previous"] == code
    assert both[0]["commitment"] != (first := await seen_by(ana, code))["commitment"]
    assert first["next"] == second

    for player, score in (ana, 4), (bo, 2), (cy, 6):
        await attempt(player, second, score)
    assert (await seen_by(ana, second))["tally"]["wins"] == [1, 1]
    assert (await seen_by(cy, second))["tally"]["wins"] == [1, 0]
    assert (await ana.ok("challenge_back", challenge=second))["tally"]["wins"] == [1, 1]


async def test_a_new_name_is_pushed_and_a_banned_player_loses_their_row(node, ana, bo, cy):
    code = await challenge_by(ana)
    await attempt(ana, code, 2)
    await attempt(bo, code, 4)
    await seen_by(cy, code)
    await ana.ok("rename", name="Anna")
    await cy.until(lambda m: m["type"] == "challenge" and m["by"]["name"] == "Anna")
    await node.node.app.moderation.ban(bo.id)
    shown = await seen_by(cy, code)
    assert (scores(shown), shown["standings"][0]["rank"], shown["ranked"]) == ([("Anna", 2)], 1, 1)
    assert len((await cy.ok("ghosts", challenge=code, players=[ana.id, bo.id]))["ghosts"]) == 1


async def test_its_limits_are_refused_in_words(start_node, connect, monkeypatch):
    node = await start_node(no_rate_limits=False, open_challenges=2)
    ana, *others = [await connect(node) for _ in range(5)]
    made = await asyncio.gather(
        *(
            tab.ask("create_challenge", mode="aces-up", deal="any")
            for tab in [await connect(node, token=ana.token) for _ in range(4)]
        )
    )
    first, second = (reply["challenge"] for reply in made if reply["type"] == "challenge")
    assert "close one first" in await ana.refused(
        "rate_limited", "create_challenge", mode="aces-up"
    )
    await ana.ok("close_challenge", challenge=first)
    await challenge_by(ana)

    monkeypatch.setitem(MOST_ATTEMPTS, "link", 2)
    asked = await asyncio.gather(*(p.ask("play_challenge", challenge=second) for p in others))
    assert sorted(reply.get("code", "") for reply in asked) == ["", "", "race_full", "race_full"]

    async def limited():
        return (await ana.ask("watch_challenge", challenge="222222"))["code"] == "rate_limited"

    await eventually(limited)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "either a mode or a race"),
        ({"mode": "aces-up", "race": "K7M2QX"}, "either a mode or a race"),
        ({"mode": "aces-up", "open_for": 0.5}, "open_for"),
        ({"mode": "aces-up", "open_for": 30 * 24 * 3600 + 1}, "open_for"),
    ],
)
async def test_a_faulty_request_names_its_fault(ana, fields, words):
    assert words in await ana.refused("bad_message", "create_challenge", **fields)


async def test_protocol_1_plays_an_attempt_as_a_casual_race(node, connect):
    old = await connect(node, protocol=1)
    code = await challenge_by(old)
    assert (await old.ok("play_challenge", challenge=f"{code[:3]}-{code[3:]}".lower()))[
        "kind"
    ] == "casual"
