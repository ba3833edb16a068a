"""The caster's delay, over the wire. It is minutes long here, so only `skip_ahead` passes it."""

import pytest

from samedeal_server.tournaments.rules import delay
from samedeal_server.tournaments.rules.broadcast import broadcast_of
from samedeal_server.tournaments.rules.standings import standings_of
from samedeal_server.values import Moment
from tests.support import tournaments as paper
from tests.support.clock import skip_ahead
from tests.support.tournaments import by_player, finish_with, next_race, organise
from tests.support.wire import cards_in, column, eventually

DELAY = 600
PATIENT = {"time_limit": 3600, "idle_limit": 3600, "watch": "sealed"}


@pytest.fixture
async def host(node, connect):
    return await connect(node, name="Host", protocol=2)


async def final(host, ana, bo, **fields):
    """The codes of a tournament and of its one race, and the caster's key."""
    made = await organise(host, [ana, bo], format="knockout", **{**PATIENT, **fields})
    race = await next_race(ana)
    await bo.board(race)
    return made["tournament"], race, made["caster_key"]


async def sent_afresh(caster, race, key, **fields):
    """All that a `watch` brings."""
    reply = await caster.ok("watch", race=race, key=key, **fields)
    await caster.ok("ping")
    return caster.seen[caster.seen.index(reply) :]


async def test_a_caster_is_sent_the_whole_race_late_on_any_node(
    node, start_node, connect, host, ana, bo
):
    _, race, key = await final(host, ana, bo, caster_delay=DELAY)
    other = await start_node()
    caster = await connect(other)
    live = await ana.wait("race", phase="running")
    first = await caster.ok("watch", race=race, key=key)
    assert (first["phase"], first["delay"]) == ("countdown", DELAY)
    assert first["starts_at"] - first["ends_at"] == live["starts_at"] - live["ends_at"]
    assert first["starts_at"] == live["starts_at"] + DELAY * 1000
    early = await ana.play(race, "d")
    await skip_ahead(node, 300)
    late = await ana.play(race, "d", "finish")
    await bo.play(race, "finish")
    await ana.over(race)
    await sent_afresh(caster, race, key, players=[ana.id])
    assert not cards_in(caster.seen)

    await skip_ahead(node, 310)
    shown = await caster.wait("board", player=ana.id, seq=1)
    assert (shown["board"], shown["legal"], shown["status"]) == (early["board"], [], "playing")
    returning = await connect(node)
    for wire in caster, returning:
        reply, *_ = await sent_afresh(wire, race, key)
        assert (reply["phase"], reply["seed"], reply["ending"]) == ("running", None, None)
        assert column(reply, "seq") == {ana.id: 1, bo.id: 0}
        assert set(column(reply, "rank").values()) == {None}
        assert (await wire.ok("progress", race=race))["duration"] < 300_000
        for type, fields in {"record": {}, "deal": {}, "frames": {"player": ana.id}}.items():
            await wire.refused("wrong_phase", type, race=race, **fields)
        await wire.refused("wrong_phase", "analysis", race=race)
        await wire.refused("not_allowed", "coach", race=race, player=ana.id)
        await wire.refused("not_allowed", "try_from", race=race, player=ana.id, seq=2)
        assert cards_in(wire.seen) == cards_in(early["board"])

    await skip_ahead(node, 300)
    result = await caster.over(race)
    assert column(result, "rank") == {ana.id: 1, bo.id: 2}
    assert caster.all("board", player=ana.id)[-1]["board"] == late["board"]
    assert (await caster.ok("record", race=race))["seed"] == result["seed"] is not None
    versions = [picture["version"] for picture in caster.all("race")]
    assert versions == sorted(versions)


async def test_a_delay_that_is_set_raised_or_lifted_applies_to_the_race_in_play(
    node, start_node, connect, host, ana, bo
):
    code, race, key = await final(host, ana, bo)
    caster = await connect(await start_node())
    await caster.ok("watch", race=race, key=key, players=[ana.id])
    await ana.play(race, "d")
    await caster.wait("board", seq=1)
    await skip_ahead(node, 400)

    told = await host.ok("set_caster_delay", tournament=code, delay=200)
    assert told["caster_delay"] == 200
    await ana.play(race, "d")
    assert column(await caster.wait("race", delay=200), "seq")[ana.id] == 1
    await host.ok("set_caster_delay", tournament=code, delay=900)
    await skip_ahead(node, 250)
    assert (await caster.wait("race", delay=900))["phase"] == "countdown"
    assert not cards_in(await sent_afresh(caster, race, key, players=[ana.id]))
    assert not caster.all("board", seq=2)

    await host.ok("set_caster_delay", tournament=code, delay=0)
    await caster.wait("board", seq=2)
    assert "delay" not in caster.all("race")[-1]
    await ana.play(race, "d")
    await caster.wait("board", seq=3)
    assert {board["player"] for board in caster.all("board")} == {ana.id}


async def test_a_replaced_key_ends_a_delayed_view_and_the_new_one_sees_the_race_out(
    node, host, ana, bo, cy
):
    code, race, key = await final(host, ana, bo, caster_delay=DELAY)
    await cy.ok("watch", race=race, key=key)
    await finish_with(ana, race, 1)
    await bo.play(race, "finish")
    await host.wait("tournament", phase="over")
    new = (await host.ok("replace_key", tournament=code, which="caster"))["caster_key"]
    assert "delay" not in await cy.over(race)
    assert not cy.all("board")
    await cy.refused("not_allowed", "broadcast", tournament=code, key=key)
    assert (await cy.ok("watch", race=race, key=new))["phase"] == "countdown"


async def test_under_a_delay_the_key_gives_a_seat_nothing(host, ana, bo):
    _, race, key = await final(host, ana, bo, caster_delay=DELAY)
    await ana.play(race, "finish")
    await bo.play(race, "d")
    reply, *rest = await sent_afresh(ana, race, key)
    assert reply["phase"] == "running"
    assert {m["player"] for m in rest if m["type"] == "board"} == {ana.id}


async def test_a_delayed_caster_counts_as_a_spectator_until_they_unwatch(node, host, ana, bo, cy):
    _, race, key = await final(host, ana, bo, caster_delay=DELAY)
    await cy.ok("watch", race=race, key=key)
    await cy.wait("spectators", count=1)
    await cy.ok("unwatch", race=race)
    await eventually(lambda: [m["count"] for m in ana.all("spectators")][-2:] == [1, 0])


async def test_only_an_organiser_sets_a_delay_and_only_one_that_makes_sense(host, ana):
    code = (await organise(host, start=False))["tournament"]
    await ana.refused("not_allowed", "set_caster_delay", tournament=code, delay=5)
    for seconds in -1, 901, "soon":
        await host.refused("bad_message", "set_caster_delay", tournament=code, delay=seconds)
    league = {"name": "Winter", "format": "league", "mode": "aces-up", "round_length": 60}
    await host.refused("bad_message", "create_tournament", caster_delay=5, **league)
    code = (await host.ok("create_tournament", **league))["tournament"]
    await host.refused("not_allowed", "set_caster_delay", tournament=code, delay=5)


@pytest.mark.parametrize(
    ("format", "fields"),
    [
        ("knockout", {}),
        ("swiss", {"rounds": 1}),
        ("series", {"rounds": 1}),
        ("arena", {"duration": 200, "pause": 500}),
    ],
)
async def test_a_broadcast_tells_no_result_before_its_boards_do(
    node, connect, host, format, fields
):
    ana, bo, cy = [await connect(node, protocol=2) for _ in range(3)]
    made = await organise(host, [ana, bo], format=format, caster_delay=DELAY, **PATIENT, **fields)
    asked = {"tournament": made["tournament"], "key": made["caster_key"]}
    race = await next_race(ana)
    await skip_ahead(node, 300)
    await finish_with(ana, race, 1)
    await bo.play(race, "finish")
    over = await host.wait("tournament", phase="over")
    assert (await cy.ok("broadcast", tournament=made["tournament"]))["info"]["phase"] == "over"

    waiting = await cy.ok("broadcast", **asked)
    assert (waiting["info"]["phase"], waiting["tables"], waiting["delay"]) == ("lobby", [], DELAY)
    left = waiting["info"]["next_round_at"] - (await cy.ok("ping"))["now"]
    assert 200_000 < left <= 300_000
    await skip_ahead(node, 400)
    racing = await cy.ok("broadcast", **asked)
    assert (racing["info"]["phase"], [t["race"] for t in racing["tables"]]) == ("running", [race])
    assert set(by_player(racing["info"], "points").values()) == {0}
    await skip_ahead(node, 250)
    ended = await cy.ok("broadcast", **asked)
    assert (ended["info"]["standings"], ended["tables"]) == (over["standings"], [])


def test_a_past_moment_has_the_round_the_redeal_and_the_standings_that_it_had():
    state, history = paper.started("knockout", 4, caster_delay=60, pause=5), {}
    drawn, top_seeds = (lambda entry: 3), (lambda entry: 9 - entry)
    for step, outcome in enumerate([None, drawn, None, top_seeds, None, top_seeds], 1):
        now = Moment(step * 10_000)
        state = paper.raced(state, outcome, now) if outcome else paper.paired(state)
        state = history[now] = delay.stamped(state, now.now)
    assert state.phase == "over"
    for now, was in history.items():
        past = delay.as_of(state, now)
        assert (past.phase, standings_of(past)) == (was.phase, standings_of(was))
        assert [m.race for m in past.present] == [m.race for m in was.present]
    assert delay.as_of(state, Moment(45_000)).next_round_at == 50_000
    shown_live = delay.with_delay(delay.with_delay(state, 0), 60)
    assert delay.as_of(shown_live, Moment(15_000)) == shown_live


def test_the_best_table_has_people_and_then_the_highest_standing():
    state = paper.paired(paper.played(paper.started("swiss", 8), 1, 1, 1, 1, 9, 9, 9, 9))

    def featured(state):
        tables = broadcast_of(state, paper.NOW, 0).tables
        return [[row.points for row in table.players] for table in tables]

    assert featured(state) == [[1, 1], [1, 1], [0, 0], [0, 0]]
    for winner in range(4, 8):
        state = state.with_entry(winner, strength="hard")
    assert featured(state) == [[0, 0], [0, 0], [1, 1], [1, 1]]
