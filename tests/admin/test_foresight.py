"""Moves that only the hidden cards explain put a game in the queue, and do nothing else."""

import asyncio
import math
from functools import cache
from itertools import count

import pytest

from samedeal_protocol.games import MODES
from samedeal_protocol.games.aces_up import AcesUp
from samedeal_protocol.shuffle import deck_of
from samedeal_server.admin.store import unexamined
from samedeal_server.solver.foresight import HIGH, examine, is_foreseen
from samedeal_server.solver.solve import find_win
from tests.support.ladder import dealt, values
from tests.support.processes import samedeal
from tests.support.wire import eventually


@pytest.fixture
async def node(start_node, every_game_is_held):
    every_game_is_held.clear()
    return await start_node(no_rate_limits=False)


def start_of(seed):
    return MODES["aces-up"].deal(deck_of(seed))


@cache
def peeked():
    """A seed, the solver's line, and the numbers of its foreseen moves."""
    for seed in (f"peek {number}" for number in range(500)):
        line = find_win(start_of(seed), 2000) or ()
        found, _ = examine(start_of(seed), line, 48, 0, math.inf)
        if len(found) >= HIGH["aces-up"]:
            return seed, line, [index + 1 for index in found]
    raise AssertionError("none of the solver's lines has high foresight")


async def play(node, player, seed, line, *, hint=False):
    race = await dealt(node, player, seed=seed)
    await player.board(race)
    if hint:
        await player.ok("hint", race=race)
    for move in line:
        board = await paced(player, race, move)
    if board["status"] == "playing":
        await paced(player, race, "finish")
    await player.over(race)
    return race


async def paced(player, race, move):
    await asyncio.sleep(0.03)
    return await player.play(race, move)


async def queue(node, moderator):
    async def examined():
        return await unexamined.first(node.node.app.store) is None

    await eventually(examined, 90)
    return (await moderator.ok("cases"))["cases"]


async def test_the_solvers_line_is_queued_and_still_counts(node, ana, moderator):
    seed, line, foreseen = peeked()
    race = await play(node, ana, seed, line)
    (case,) = await queue(node, moderator)
    game = case["game"]
    assert (game["foresight"], game["high_foresight"], game["held"]) == (foreseen, True, False)
    assert await values(ana, "best") == {ana.id: 48}
    env = {"SAMEDEAL_REDIS": node.node.app.runtime.config.redis}
    listed = (await asyncio.to_thread(samedeal, "admin", "cases", env=env)).stdout
    assert f"{ana.id}  Ana  race {race}, high foresight" in listed
    assert f"(move {', '.join(map(str, foreseen))})" in listed


async def test_an_assisted_game_is_left_out_even_if_reported(node, ana, bo, moderator):
    race = await play(node, ana, *peeked()[:2], hint=True)
    assert await queue(node, moderator) == []
    await bo.ok("report", player=ana.id, race=race)
    assert [case["game"]["foresight"] for case in await queue(node, moderator)] == [None]


async def test_a_game_under_the_threshold_is_not_queued_but_has_its_figure_once_reported(
    node, ana, bo, moderator, monkeypatch
):
    seed, line, foreseen = peeked()
    monkeypatch.setitem(HIGH, "aces-up", len(foreseen) + 1)
    race = await play(node, ana, seed, line)
    assert await queue(node, moderator) == []
    await bo.ok("report", player=ana.id, race=race)
    (case,) = await queue(node, moderator)
    assert (case["game"]["foresight"], case["game"]["high_foresight"]) == (foreseen, False)


def test_the_same_moves_are_not_foreseen_if_nothing_came_of_them():
    seed, line, _ = peeked()
    assert examine(start_of(seed), line, 0, 0, math.inf) == ([], None)


def test_a_discard_that_anybody_would_make_is_never_foreseen():
    start = next(s for s in map(start_of, map(str, count())) if "x1" in s.legal)
    assert not is_foreseen(start, "x1", 48)


def test_short_jobs_find_what_one_long_job_does():
    seed, line, foreseen = peeked()
    found, at = [], 0
    while at is not None:
        more, at = examine(start_of(seed), line, 48, at, 0)
        found += more
    assert [index + 1 for index in found] == foreseen


def test_one_way_to_finish_a_won_game_is_as_good_as_another():
    table = AcesUp((("AS",), ("AH",), ("AD", "3S"), ("AC", "3H")), (), False)
    assert [is_foreseen(table, move, 48) for move in ("x3", "x4")] == [False, False]
