"""An arena, on paper and over the wire."""

from random import Random

from samedeal_protocol.events.tournaments import Ruling
from samedeal_server.tournaments.rules import arena, arena_pairing, course, organising
from samedeal_server.tournaments.rules.pictures import round_of
from samedeal_server.tournaments.rules.standings import standings_of
from samedeal_server.tournaments.rules.state import SeatResult
from samedeal_server.values import Moment
from tests.support.clock import skip_ahead
from tests.support.tournaments import (
    CODES,
    NOW,
    by_player,
    finish_with,
    next_race,
    organise,
    raced,
    started,
    table,
)
from tests.support.wire import eventually


def seated(state, now=NOW.now):
    return arena.with_tables(state, arena.pairs_due(state, now), CODES)


def duel(results, **fields):
    """Two players, of whom the first wins, draws or loses each race."""
    state = started("arena", 2, duration=3600, **fields)
    for result in results:
        state = raced(seated(state), [{"w": 2, "d": 1, "l": 0}[result], 1].__getitem__)
    return state


def test_points_double_while_the_last_two_races_were_wins():
    state = duel("wwwdwwl")
    assert table(state) == [(1, "p0", 2 + 2 + 4 + 2 + 2 + 2, 5), (2, "p1", 1 + 2, 1)]
    assert [(row.form, row.streak) for row in standings_of(state)] == [
        ("wwwdwwl", 0),
        ("llldllw", 1),
    ]
    tables = round_of(state, 1, {}).tables
    assert [t.seats[0].points for t in tables] == [0, 2, 2, 2, 4, 2, 2]
    assert [t.table for t in round_of(state, 1, {}, recent=True).tables] == [7]


def test_a_ruling_also_changes_the_streak_that_followed():
    ruling = Ruling(round=1, table=2, note="Wrong seat")
    for points in {"p0": 0, "p1": 1}, {"p0": 0, "p1": 2}:
        assert table(organising.set_result(duel("www"), ruling, points))[0][:3] == (1, "p0", 4)


def test_old_tables_are_let_go_without_changing_the_standings():
    results = Random(1).choices("wwdl", k=150)
    state = duel(results)
    later = raced(seated(state), [2, 1].__getitem__, Moment(NOW.now + arena.DISPUTABLE))
    assert (len(later.present), later.rounds[0].forgotten) == (100, 51)
    assert standings_of(later) == standings_of(duel([*results, "w"]))
    assert (later.match_at(1, 51), round_of(later, 1, {}).tables[0].table) == (None, 151)


def test_nobody_waits_long_or_meets_their_last_opponent_while_another_is_free():
    for random in map(Random, range(40)):
        state = started("arena", random.randint(2, 12), duration=3600, pause=random.choice([0, 2]))
        last, free_since = {}, dict.fromkeys(state.active, NOW.now)
        for now in range(NOW.now, NOW.now + 40_000, 500):
            due = arena.deadline(state, Moment(now))
            pairing = arena.pairs_due(state, now)
            assert bool(pairing) == (due <= now)
            for a, b in pairing:
                assert (last.get(a) != b and last.get(b) != a) or len(free_since) == 2
                assert now >= max(free_since[a], free_since[b]) + state.pause * 1000 * (
                    a in last and b in last
                )
            for a, b in pairing:
                last |= {a: b, b: a}
                del free_since[a], free_since[b]
            overdue = now - state.pause * 1000 - arena_pairing.REMATCH_WAIT
            assert len(free_since) < 2 or max(free_since.values()) > overdue
            state, results = arena.with_tables(state, pairing, CODES), {}
            for match in (m for m in state.present if m.racing and random.random() < 0.2):
                results[match.race] = [
                    SeatResult(rank, 1, 1, True, True) for rank in random.sample([1, 2], 2)
                ]
                free_since |= dict.fromkeys(match.seats, now)
            state = arena.advance(arena.record(state, results), Moment(now))


def test_neighbours_in_the_standings_meet():
    state = raced(seated(started("arena", 8, duration=3600)), lambda number: number % 2)
    assert [a % 2 == b % 2 for a, b in arena.pairs_due(state, NOW.now)] == [True] * 4


def test_it_waits_a_moment_before_a_rematch_only_if_others_are_racing():
    state = seated(started("arena", 4, duration=3600))
    marks = [SeatResult(1, 1, 1, True, True)] * 2
    state = arena.advance(arena.record(state, {state.present[0].race: marks}), NOW)
    assert arena.deadline(state, NOW) == NOW.now + arena_pairing.REMATCH_WAIT
    assert arena.deadline(duel("w"), NOW) == NOW.now


def test_one_in_which_nobody_raced_leaves_nothing_to_keep():
    state = arena.advance(started("arena", 1, duration=60), Moment(NOW.now + 60_000))
    assert (state.phase, state.rounds, course.deadline(state, NOW)) == ("cancelled", (), None)


async def status_becomes(reader, player, status):
    def has_it(m):
        return (
            m["type"] == "tournament"
            and m["version"] >= version
            and by_player(m, "status").get(player.id) == status
        )

    version = max(m["version"] for m in reader.all("tournament"))
    return await reader.until(has_it)


async def test_players_drop_in_pause_and_come_back_until_time_is_up(start_node, connect):
    node, other = await start_node(), await start_node()
    host, ana, idler = [await connect(node, protocol=2) for _ in range(3)]
    bo = await connect(other, protocol=2)
    created = await organise(host, format="arena", duration=1800, time_limit=3600, idle_limit=3600)
    code = created["tournament"]
    for player in ana, idler:
        await player.ok("join_tournament", tournament=code)
    races = [await next_race(ana)]
    await idler.play(races[0], "finish")
    await finish_with(ana, races[0], 1)
    await status_becomes(host, idler, "paused")

    await bo.ok("join_tournament", tournament=code)
    races.append(await next_race(ana, races))
    await bo.ok("pause_entry", tournament=code)
    await finish_with(bo, races[1], 1)
    await finish_with(ana, races[1], 4)
    assert (await ana.over(races[1]))["players"][0]["rating"]
    await host.until(
        lambda m: m["type"] == "tournament" and by_player(m, "streak").get(ana.id) == 2
    )
    assert (await host.ok("watch_tournament", tournament=code))["races"] == []

    await bo.ok("join_tournament", tournament=code)
    races.append(await next_race(ana, races))
    await skip_ahead(node, 1800)
    assert (await host.wait("tournament", open=False))["phase"] == "running"
    assert "time is up" in await host.refused("wrong_phase", "join_tournament", tournament=code)
    await finish_with(bo, races[2], 1)
    await finish_with(ana, races[2], 4)
    over = await host.wait("tournament", phase="over")
    assert by_player(over, "points") == {ana.id: 8, bo.id: 0, idler.id: 0}
    assert by_player(over, "rank") == {ana.id: 1, bo.id: 2, idler.id: 4}


async def test_two_nodes_keep_one_public_arena_ahead(start_node, connect):
    plan = {"arena_every_minutes": 525_600, "arena_minutes": 20, "arena_modes": "vegas-1"}
    nodes = [await start_node(**plan), await start_node(**plan)]
    reader = await connect(nodes[0], protocol=2)
    for node in nodes:
        await node.node.app.tournaments.schedule.keep()
    listing = await reader.ok("tournaments")
    (coming,) = listing["scheduled"]
    assert listing["listed"] == [coming]
    brief = await reader.ok("tournaments", only_scheduled=True)
    assert (brief["scheduled"], brief["listed"]) == ([coming], [])
    assert (coming["mode"], coming["duration"], coming["phase"]) == ("vegas-1", 1200, "lobby")
    assert coming["starts_at"] % (525_600 * 60_000) == 0


async def test_a_scheduled_arena_starts_by_itself_and_the_next_is_made(start_node, connect):
    reader = await connect(await start_node(arena_every_minutes=1 / 60), protocol=2)

    async def both():
        phases = {arena["phase"] for arena in (await reader.ok("tournaments"))["scheduled"]}
        return phases == {"running", "lobby"}

    await eventually(both)
