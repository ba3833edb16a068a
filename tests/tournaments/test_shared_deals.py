"""Rounds that are due before their deals have been proven."""

import asyncio
import json
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from samedeal_protocol.errors import Refusal
from samedeal_protocol.shuffle import commitment_of
from samedeal_server.config import Config
from samedeal_server.deals import store as deals
from samedeal_server.deals.rules import Pool
from samedeal_server.races.store import races
from samedeal_server.runtime.workers import Urgency
from samedeal_server.serving import serving
from samedeal_server.tournaments import store as stored
from samedeal_server.tournaments.commands import timer
from samedeal_server.tournaments.rules import course, sharing
from samedeal_web import SITE
from tests.support.clock import skip_ahead
from tests.support.processes import QUIET
from tests.support.solver import proven, reserve_becomes, solver_held
from tests.support.tournaments import NOW, next_race, organise, paired, raced, started
from tests.support.wire import cards_in, eventually

SLOW = {"deal": "winnable", "watch": "open", "time_limit": 3000, "idle_limit": 3600}


@pytest.fixture
async def host(node, connect):
    return await connect(node, name="Host")


@pytest.fixture
async def app(node, tmp_path):
    """A node whose solver proves nothing."""
    async with solver_held(node.node.app, tmp_path):
        yield node.node.app


async def seat(host, node, connect, tables, **fields):
    """The reply to creating a tournament, and the two players at each race of its first round."""
    players = [await connect(node) for _ in range(2 * tables)]
    created = await organise(host, players, **{**SLOW, "rounds": 1, **fields})
    seated = {}
    for player in players:
        seated.setdefault(await next_race(player), []).append(player)
    return created, seated


async def play_out(race, players):
    for player, moves in zip(players, (["d", "finish"], ["finish"]), strict=True):
        await player.play(race, *moves)
    await players[0].over(race)


async def opened(watcher, race):
    await watcher.ok("watch", race=race)
    return await watcher.until(
        lambda m: (
            (m["type"], m.get("race")) == ("race", race)
            and (m["opens_at"], m["settings"]["watch"]) == (None, "open")
        )
    )


@pytest.mark.parametrize(("tables", "count"), [(250, 1), (250, 7), (250, 249), (5, 5), (2, 3)])
def test_deals_are_spread_evenly_and_only_shared_ones_are_sealed(tables, count):
    codes = [f"R{number}" for number in range(tables)]
    state, deal_of = sharing.share_out(started("swiss", 2), codes, range(count))
    uses = Counter(deal_of.values())
    assert (list(deal_of), len(uses)) == (codes, min(tables, count))
    assert max(uses.values()) - min(uses.values()) <= 1
    assert sharing.sealed_races(state) == {code for code in codes if uses[deal_of[code]] > 1}
    assert all(len({deal_of[code] for code in group}) == 1 for group in state.sealed)


def test_a_tournament_that_is_over_is_due_until_its_races_are_opened():
    state = paired(started("swiss", 4, rounds=1))
    state, deal_of = sharing.share_out(state, [match.race for match in state.present], ["deal"])
    assert (sharing.races_to_open(state), course.deadline(state, NOW)) == ([], None)
    state = raced(state, lambda number: number)
    assert (state.phase, course.deadline(state, NOW)) == ("over", course.AT_ONCE)
    assert course.deadline(sharing.with_opened(state, deal_of), NOW) is None


async def test_nothing_of_a_shared_deal_is_given_away_until_its_last_table_ends(
    app, node, host, cy, connect
):
    await deals.add(app.store, Pool("aces-up"), [deal := proven(1)[0]])
    created, seated = await seat(host, node, connect, 2)
    (early, done), (late, playing) = seated.items()
    await play_out(early, done)
    await playing[0].play(late, "d", "d", "finish")
    await app.tournaments.timer.on_due(created["tournament"])

    for curious in *done, playing[0], cy:
        for race in early, late:
            picture = await curious.ok("watch", race=race)
            assert (picture["commitment"], picture["seed"]) == (commitment_of(deal.seed), None)
        for request in "record", "analysis", "replay":
            await curious.refused("not_allowed", request, race=early)
        await curious.refused("not_allowed", "frames", race=early, player=done[0].id)
        assert deal.seed not in json.dumps(curious.seen)
        own = curious.all("board", player=curious.id)
        assert not cards_in([message for message in curious.seen if message not in own])
    await host.ok("watch", race=late, key=created["caster_key"])
    assert cards_in([await host.wait("board", race=late, player=playing[0].id)])

    await playing[1].play(late, "finish")
    for race, players in seated.items():
        assert (await opened(cy, race))["seed"] == deal.seed
        await cy.wait("board", race=race, player=players[0].id)
        assert (await cy.ok("record", race=race))["deck"] == deal.cards
        await cy.ok("frames", race=race, player=players[0].id)
        await cy.ok("replay", race=race)
        assert (await cy.ok("analysis", race=race))["race"] == race


async def test_a_deal_opens_with_its_own_last_table_and_an_unshared_one_is_never_sealed(
    app, node, host, cy, connect
):
    await deals.add(app.store, Pool("aces-up"), proven(2))
    _, seated = await seat(host, node, connect, 3)
    states = await races.load_many(app.store, list(seated))
    assert all(race.deal.proof for race in states)
    (alone,) = (race for race in states if race.secret_until is None)
    assert alone.settings.watch == "open"
    assert [race.deal for race in states].count(alone.deal) == 1
    del seated[alone.code]
    for race, players in seated.items():
        await play_out(race, players)
    for race in seated:
        await opened(cy, race)


@pytest.mark.parametrize("power", ["end_tournament", "cancel_tournament"])
async def test_stopping_a_tournament_opens_its_races(
    app, node, host, cy, connect, power, monkeypatch
):
    monkeypatch.setattr(timer, "OPENED_AT_A_TIME", 2)
    await deals.add(app.store, Pool("aces-up"), proven(1))
    created, seated = await seat(host, node, connect, 3, rounds=3)
    await host.ok(power, tournament=created["tournament"])
    for race in seated:
        assert (await opened(cy, race))["seed"]


async def test_another_node_opens_the_races_if_theirs_dies_first(
    redis_url, start_node, connect, tmp_path
):
    """The node is stopped with the last result taken, and the opening begun and never stored."""
    async with AsyncExitStack() as life:
        doomed = await life.enter_async_context(
            serving(Config(port=0, redis=redis_url, **QUIET), SITE)
        )
        app, opening = doomed.node.app, asyncio.Event()

        async def hang(change):
            if change.before and change.before.secret_until and not change.race.secret_until:
                opening.set()
                await asyncio.Future()

        app.races.writer.effects += (hang,)
        await life.enter_async_context(solver_held(app, tmp_path))
        await deals.add(app.store, Pool("aces-up"), proven(1))
        created, seated = await seat(await connect(doomed), doomed, connect, 2)
        for race, players in seated.items():
            await play_out(race, players)
        await asyncio.wait_for(opening.wait(), 60)
        assert (await stored.load(app.store, created["tournament"])).state.phase == "over"
        assert all(race.secret_until for race in await races.load_many(app.store, list(seated)))

    watcher = await connect(await start_node())
    for race in seated:
        assert (await opened(watcher, race))["seed"]


async def test_the_next_round_keeps_its_deal_when_solo_players_drain_the_pool(
    app, node, host, cy, connect
):
    await deals.add(app.store, Pool("aces-up"), proven(2))
    created, seated = await seat(host, node, connect, 1, rounds=2, pause=600)
    await reserve_becomes(app, created["tournament"], 1)
    assert await deals.take(app.store, Pool("aces-up")) is None
    ((first, players),) = seated.items()
    await play_out(first, players)
    await host.until(lambda m: m["type"] == "tournament" and m["round"] and m["next_round_at"])
    await skip_ahead(node, 600)
    both = await races.load_many(app.store, [first, await next_race(players[0], [first])])
    assert len({race.deal for race in both if race.deal.proof}) == 2


async def test_a_drawn_final_is_dealt_again_from_its_spare(app, node, host, connect):
    await deals.add(app.store, Pool("aces-up"), proven(2))
    created, seated = await seat(host, node, connect, 1, format="knockout")
    await reserve_becomes(app, created["tournament"], 1)
    ((first, players),) = seated.items()
    for player in players:
        await player.play(first, "d", "finish")
    both = await races.load_many(app.store, [first, await next_race(players[0], [first])])
    assert len({race.deal for race in both if race.deal.proof}) == 2


async def test_with_no_proven_deal_at_all_a_round_waits_for_one(node, host, ana, bo, tmp_path):
    app = node.node.app
    async with solver_held(app, tmp_path):
        code = (await organise(host, [ana, bo], start=False, **SLOW))["tournament"]
        await host.send("start_tournament", tournament=code)
        await eventually(lambda: app.solver.ahead_of(Urgency.ROUND))
        assert not (await stored.load(app.store, code)).state.rounds
    assert (await races.load(app.store, await next_race(ana))).race.deal.proof


async def test_a_round_is_dealt_after_the_solver_has_failed(node, host, ana, bo, monkeypatch):
    solver = node.node.app.solver
    call, refused = solver.call, []

    async def failing_at_first(work, urgency):
        if refused.count(Urgency.ROUND) < 2:
            refused.append(urgency)
            raise Refusal("unavailable", "the solver has failed")
        return await call(work, urgency)

    monkeypatch.setattr(solver, "call", failing_at_first)
    await organise(host, [ana, bo], **SLOW)
    assert (await races.load(node.node.app.store, await next_race(ana))).race.deal.proof


async def test_a_cancelled_lobby_gives_its_deals_back(app, host, ana, bo):
    await deals.add(app.store, Pool("aces-up"), proven(1))
    code = (await organise(host, [ana, bo], start=False, **SLOW))["tournament"]
    await reserve_becomes(app, code, 1)
    await host.ok("cancel_tournament", tournament=code)
    await reserve_becomes(app, code, 0)
    assert await deals.sizes(app.store, [Pool("aces-up")]) == [1]


async def test_a_pairing_made_in_the_pause_gives_way_to_a_late_entrant(node, host, cy, connect):
    created, seated = await seat(host, node, connect, 2, deal="any", rounds=2, pause=600)
    for race, players in seated.items():
        await play_out(race, players)
    await eventually(lambda: node.node.app.tournaments.rounds._pairings._early)
    await cy.ok("join_tournament", tournament=created["tournament"])
    await skip_ahead(node, 600)
    await host.wait("tournament", round=2)
    state = (await stored.load(node.node.app.store, created["tournament"])).state
    assert sorted(number for match in state.present for number in match.seats) == [0, 1, 2, 3, 4]
