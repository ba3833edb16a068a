"""Hints and analysis, over the wire."""

from contextlib import asynccontextmanager
from random import Random

import pytest

from samedeal_protocol.games import MODES
from samedeal_server.coaching import store as findings
from samedeal_server.coaching.api import requests as solving
from samedeal_server.coaching.commands import waiting
from samedeal_server.races.store import races
from samedeal_server.runtime.workers import Urgency
from samedeal_server.solver import budgets
from tests.support.solver import solver_held
from tests.support.wire import analysis_of, column, eventually, race_between

RANKS = "23456789TJQK"
DEAD = " ".join(rank + suit for rank in "A" + RANKS for suit in "SHDC")
"""Every deal is of four suits, so nothing can ever be discarded."""


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    """The same answers whether or not the solver is compiled."""
    monkeypatch.setattr(budgets, "HINT", 20_000)
    monkeypatch.setattr(budgets, "REVIEW", 20_000)


async def follow_hints(player, race):
    """The last board and every hint."""
    board, hints = await player.board(race), []
    while board["status"] == "playing":
        hints.append(hint := await player.ok("hint", race=race))
        assert hint["seq"] == board["seq"] < 600
        if hint["move"] is None:
            break
        board = await player.play(race, hint["move"])
    return board, hints


@pytest.mark.parametrize("mode", MODES)
async def test_hints_win_a_winnable_deal_and_make_the_game_assisted(ana, mode):
    race = await race_between(ana, mode=mode, deal="winnable")
    board, hints = await follow_hints(ana, race)
    assert board["status"] == "won"
    assert {hint["winning"] for hint in hints} == {True}
    assert column(await ana.over(race), "assisted") == {ana.id: True}


@pytest.mark.parametrize("mode", ["aces-up-strict", "vegas-1"])
async def test_after_random_play_hints_end_at_the_score_that_they_promised(ana, mode):
    race, random = await race_between(ana, mode=mode, seed="astray"), Random(1)
    board = await ana.board(race)
    for _ in range(10):
        moves = [move for move in board["legal"] if move not in ("undo", "finish")]
        board = await ana.play(race, random.choice(moves))
    board, hints = await follow_hints(ana, race)
    promised = [hint["best"] for hint in hints]
    assert promised == sorted(promised)
    assert board["score"] == promised[-1]


async def test_a_dead_deal_has_no_hint_and_says_so(ana):
    hint = await ana.ok("hint", race=await race_between(ana, deck=DEAD))
    assert (hint["move"], hint["winning"], hint["best"]) == (None, False, 0)


@pytest.mark.parametrize(("deals", "assisted"), [(11, True), (12, False)])
async def test_a_hint_is_free_only_when_the_board_says_that_no_move_is_left(ana, deals, assisted):
    race = await race_between(ana, deck=DEAD)
    assert (await ana.play(race, *["d"] * deals))["stuck"] is not assisted
    hint = await ana.ok("hint", race=race)
    assert (hint["move"], hint["winning"], hint["best"], hint["seq"]) == (None, False, 0, deals)
    assert (await ana.ok("leave", race=race))["players"][0]["assisted"] is assisted


async def test_a_refused_hint_marks_nobody(ana, bo):
    duel = await race_between(ana, bo)
    await ana.refused("not_allowed", "hint", race=duel)
    solo = (await ana.ok("create", mode="aces-up", seats=1, deal="any"))["race"]
    await ana.refused("wrong_phase", "hint", race=solo)
    await ana.ok("ready", race=solo)
    await bo.refused("not_allowed", "hint", race=solo)
    await ana.play(solo, "finish")
    await ana.refused("wrong_phase", "hint", race=solo)
    assert column(await ana.over(solo), "assisted") == {ana.id: False}


async def test_hints_are_rate_limited(start_node, connect):
    ana = await connect(await start_node(no_rate_limits=False, solver_per_minute=1))
    race = await race_between(ana, deck=DEAD)
    await ana.ok("hint", race=race)
    await ana.refused("rate_limited", "hint", race=race)


async def test_analysis_names_the_move_that_lost_and_one_that_would_not_have(node, ana, bo, cy):
    race = await race_between(ana, bo, mode="aces-up-strict", seed="luck", undo="free")
    await ana.refused("wrong_phase", "analysis", race=race)
    await ana.play(race, "d", "undo", *["d"] * 12, "finish")
    await bo.play(race, "finish")
    await ana.over(race)
    found = await analysis_of(cy, race)
    assert (found["winnable"], found["best"]) == (True, 48)
    hers, his = ({row["id"]: row for row in found["players"]}[p.id] for p in (ana, bo))
    assert (his["outcome"], his["winnable_until"]) == ("still_winnable", 0)
    assert (hers["outcome"], hers["played"]) == ("lost", "d")

    again = await race_between(cy, mode="aces-up-strict", seed="luck")
    await cy.play(again, *["d"] * (hers["lost_at"] - 3), hers["better"])
    assert (await cy.ok("hint", race=again))["winning"] is True
    await cy.play(again, "undo", "d")
    assert (await cy.ok("hint", race=again))["winning"] is False

    store, key = node.node.app.store, races.race_key(race)
    expiries = await store.batch([("PEXPIRETIME", key), ("PEXPIRETIME", f"{key}:analysis")])
    assert expiries[0] == expiries[1] > 0


async def test_a_slow_analysis_is_answered_at_once_and_pushed_when_complete(ana, monkeypatch):
    monkeypatch.setattr(solving, "REPLY_WITHIN", 0)
    race = await race_between(ana, deck=DEAD)
    await ana.play(race, "d", "finish")
    await ana.over(race)
    first = await ana.ok("analysis", race=race)
    assert (first["complete"], column(first, "outcome")) == (False, {ana.id: "pending"})
    whole = await ana.wait("analysis", complete=True)
    assert (whole["winnable"], column(whole, "outcome")) == (False, {ana.id: "unwinnable"})
    assert (await ana.ok("analysis", race=race))["complete"]


async def test_a_large_race_reviews_its_leaders_the_caller_and_whoever_is_named(node, connect):
    players = [await connect(node) for _ in range(11)]
    race = await race_between(*players, deck=DEAD)
    for player in players:
        await player.play(race, "finish")
    last, unlisted = players[-1], players[-2].id
    await last.over(race)
    listed = set(column(await analysis_of(last, race), "outcome"))
    assert listed == {player.id for player in [*players[:8], last]}
    named = await analysis_of(players[0], race, players=[unlisted])
    assert column(named, "outcome") == {unlisted: "unwinnable"}
    await last.refused("not_found", "analysis", race=race, players=["deal"])


async def finished(*players):
    race = await race_between(*players, deck=DEAD)
    for player in players:
        await player.play(race, "d", "finish")
    await players[0].over(race)
    return race


@pytest.fixture
async def held(node, connect, tmp_path, monkeypatch):
    """A solver held on somebody else's analysis. A reply that waited for it would never come."""

    @asynccontextmanager
    async def hold():
        other = await connect(node)
        race = await finished(other)
        async with solver_held(node.node.app, tmp_path):
            monkeypatch.setattr(solving, "REPLY_WITHIN", 0)
            await other.ok("analysis", race=race)
            await eventually(lambda: node.node.app.solver.waiting)
            monkeypatch.setattr(solving, "REPLY_WITHIN", 3600)
            yield

    return hold


async def test_queued_analyses_hold_up_no_request_and_share_one_place_in_the_solvers_queue(
    node, connect, held
):
    players = [await connect(node) for _ in range(6)]
    codes = [await finished(player) for player in players]
    async with held():
        for player, race in zip(players, codes, strict=True):
            assert not (await player.ok("analysis", race=race))["complete"]
        assert node.node.app.solver.ahead_of(Urgency.IDLE) == 1
    for player, race in zip(players, codes, strict=True):
        await player.wait("analysis", race=race, complete=True)


async def test_each_asker_is_pushed_theirs_as_soon_as_their_players_are_done(ana, bo, cy, held):
    race, other = await finished(ana, bo), await finished(ana)
    async with held():
        for code, player in (race, ana), (race, bo), (other, ana), (race, ana):
            await cy.ok("analysis", race=code, players=[player.id])
    await cy.until(lambda _: len(cy.all("analysis", complete=True)) == 3)
    pushed = [(m["race"], *column(m, "outcome")) for m in cy.all("analysis", complete=True)]
    assert pushed == [(race, ana.id), (other, ana.id), (race, bo.id)]


@pytest.mark.parametrize("leaving", ["closes", "unwatches"])
async def test_an_analysis_that_nobody_wants_any_more_is_dropped(node, ana, bo, cy, held, leaving):
    unwanted, wanted = await finished(ana), await finished(bo)
    async with held():
        await cy.ok("watch", race=unwanted)
        await cy.ok("analysis", race=unwanted)
        await bo.ok("analysis", race=wanted)
        await (cy.close() if leaving == "closes" else cy.ok("unwatch", race=unwanted))
        feed = node.node.app.races.cache.by_code[unwanted].listener
        await eventually(lambda: len(feed.viewers) == 1)
    await bo.wait("analysis", complete=True)
    assert await findings.load_analysis(node.node.app.store, unwanted, [findings.DEAL]) == {}


async def test_only_so_many_may_wait_and_those_who_left_do_not_count(
    ana, bo, cy, held, monkeypatch
):
    monkeypatch.setattr(waiting, "MOST_WAITING", 2)
    race = await finished(ana)
    async with held():
        await cy.ok("watch", race=race)
        await cy.ok("analysis", race=race)
        await bo.refused("rate_limited", "analysis", race=race)
        await cy.ok("unwatch", race=race)
        await bo.ok("analysis", race=race)
    await bo.wait("analysis", complete=True)
