"""A league, on paper and over the wire."""

import asyncio
import csv
import io

import pytest
from icalendar import Calendar

from samedeal_server.tournaments.rules import league, organising
from samedeal_server.tournaments.rules.standings import standings_of
from samedeal_server.values import DAY
from tests.support.challenges import attempt, once_public, play_to
from tests.support.clock import skip_ahead
from tests.support.probes import get
from tests.support.random_events import DEAL, events
from tests.support.tournaments import CODES, NOW, by_player, organise, raced, started
from tests.support.wire import cards_in

LENGTH = 3 * 24 * 3600


def played(state, *scores, close=True):
    state, challenge = league.opened(state, next(CODES), DEAL, NOW.now)
    for number, score in enumerate(scores):
        if score is not None:
            state, _ = league.with_attempt(state, challenge, number, next(CODES), NOW)
    return raced(league.closed(state, NOW.now) if close else state, scores.__getitem__)


def rows(state):
    return [(r.player.id, r.points, r.scores, r.dropped, r.climbed) for r in standings_of(state)]


def test_the_worst_round_is_struck_out_only_once_there_is_one_too_many():
    state = started("league", 2, 3, mode="vegas-3", round_length=60, drop=1)
    state = played(played(state, -2, -47), None, 3)
    assert rows(state) == [("p1", -44, [-47, 3], [], 1), ("p0", -54, [-2, None], [], -1)]
    assert rows(played(state, 8, -12)) == [
        ("p0", 6, [-2, None, 8], [2], 1),
        ("p1", -9, [-47, 3, -12], [1], -1),
    ]


def test_a_league_that_is_ended_early_still_drops_a_round():
    state = played(played(started("league", 2, 9, round_length=60, drop=1), 5, 4), 1, 4)
    state = league.advance(organising.end(state), NOW)
    assert [row[:2] for row in rows(state)] == [("p0", 5), ("p1", 4)]


def test_an_open_round_is_not_yet_missed():
    state = played(started("league", 2, 2, round_length=60), 3, None, close=False)
    assert [(r.points, r.missed, r.to_play) for r in standings_of(state)] == [
        (3, None, None),
        (0, None, True),
    ]


def test_points_are_the_best_rounds_of_any_finished_season():
    for state in (event.state for event in events("league")):
        for row in standings_of(state):
            kept = max(len(state.rounds) - state.drop, 1)
            assert row.points == sum(sorted(score or 0 for score in row.scores)[-kept:])


async def season(organiser, players, **fields):
    fields = {"format": "league", "rounds": 2, "round_length": LENGTH, **fields}
    return (await organise(organiser, players, **fields))["tournament"]


async def round_of(player, code, number):
    return await player.wait("tournament", tournament=code, round=number, open=True)


async def test_a_season_is_played_at_each_members_own_time_and_the_next_follows(
    start_node, connect
):
    node, other = await start_node(), await start_node()
    host, ana, stranger = [
        await connect(node, name=name, protocol=2) for name in ("Host", "Ana", "Dee")
    ]
    bo = await connect(other, name="Bo", protocol=2)
    code = await season(host, [ana, bo], drop=1, repeat=True)
    first = await round_of(ana, code, 1)
    (news,) = (await bo.ok("list_challenges"))["challenges"]
    assert (news["invited"], news["league"]["round"], news["closes_at"]) == (
        True,
        1,
        first["closes_at"],
    )
    for outsider in stranger, host:
        await outsider.refused("not_allowed", "play_challenge", challenge=first["challenge"])

    tabs = ana, await connect(other, token=ana.token, protocol=2)
    asked = await asyncio.gather(
        *(t.ok("play_challenge", challenge=first["challenge"]) for t in tabs)
    )
    (hers,) = {reply["race"] for reply in asked}
    await play_to(ana, hers, 5)
    waiting = await host.until(
        lambda m: m["type"] == "tournament" and by_player(m, "points").get(ana.id) == 5
    )
    assert (waiting["to_play"], [row.get("to_play") for row in waiting["standings"]]) == (
        1,
        [None, True],
    )
    await host.refused(
        "not_allowed",
        "watch",
        race=hers,
        key=(await host.ok("watch_tournament", tournament=code))["caster_key"],
    )
    await host.refused("not_allowed", "record", race=hers)
    await attempt(bo, first["challenge"], 2)
    await skip_ahead(node, LENGTH - 3600)
    assert (await host.ok("watch_tournament", tournament=code))["round"] == 1
    assert cards_in(host.seen) == set()

    await skip_ahead(node, 3600)
    second = await round_of(bo, code, 2)
    await once_public(host, first["challenge"])
    await attempt(bo, second["challenge"], 6)
    await skip_ahead(node, LENGTH)
    over = await ana.until(lambda m: m["type"] == "tournament" and m["next"])
    assert (over["phase"], by_player(over, "points")) == ("over", {bo.id: 6, ana.id: 5})
    assert by_player(over, "dropped") == {bo.id: [1], ana.id: [2]}
    table = list(csv.DictReader(io.StringIO((await get(node, f"/t/{code}/standings.csv"))[1])))
    assert [(r["round_1"], r["round_2"], r["dropped"]) for r in table] == [
        ("2", "6", "round_1"),
        ("5", "", "round_2"),
    ]

    following = await round_of(bo, over["next"], 1)
    assert (following["season"], by_player(following, "points")) == (2, {ana.id: 0, bo.id: 0})
    (earlier,) = (await stranger.ok("seasons", tournament=over["next"]))["seasons"]
    assert (earlier["tournament"], [p["name"] for p in earlier["champions"]]) == (code, ["Bo"])
    assert over["next"] in (await get(node, f"/t/{code}/calendar.ics"))[1]

    await skip_ahead(node, LENGTH)
    await round_of(bo, over["next"], 2)
    await skip_ahead(node, LENGTH)
    await bo.wait("tournament", tournament=over["next"], phase="over")
    await node.node.app.tournaments.timer.on_due(over["next"])
    assert (await bo.ok("watch_tournament", tournament=over["next"]))["next"] is None


async def test_an_attempt_in_play_at_the_deadline_counts_and_a_latecomer_can_play(node, connect):
    host, ana, bo, late = [await connect(node, protocol=2) for _ in range(4)]
    code = await season(host, [ana, bo], rounds=1, round_length=600, time_limit=3600)
    challenge = (await round_of(ana, code, 1))["challenge"]
    await late.ok("join_tournament", tournament=code)
    race = (await late.ok("play_challenge", challenge=challenge))["race"]
    await skip_ahead(node, 601)
    assert (await ana.wait("tournament", open=False))["phase"] == "running"
    await ana.refused("wrong_phase", "play_challenge", challenge=challenge)
    await play_to(late, race, 3)
    over = await ana.wait("tournament", phase="over")
    assert by_player(over, "rank") == {late.id: 1, ana.id: 4, bo.id: 4}


async def test_a_moved_entry_has_one_attempt_and_its_round_still_opens_at_the_end(node, connect):
    host, ana, bo, lender, second = [await connect(node, protocol=2) for _ in range(5)]
    code = await season(host, [ana, bo], repeat=True)
    challenge = (await round_of(ana, code, 1))["challenge"]
    race = (await ana.ok("play_challenge", challenge=challenge))["race"]
    await ana.board(race)
    for holder, taker in (ana, lender), (lender, second):
        key = (await host.ok("entry_key", tournament=code, player=holder.id))["key"]
        await taker.ok("claim_entry", tournament=code, key=key)
        assert (await taker.ok("play_challenge", challenge=challenge))["race"] == race
    await second.play(race, "d")
    await host.ok("end_tournament", tournament=code)
    await host.wait("tournament", phase="over")
    assert (await once_public(host, challenge))["ranked"] == 1
    assert (await host.ok("watch_tournament", tournament=code))["next"] is None


async def test_house_bots_play_each_round_and_a_score_can_be_overruled(node, connect):
    host, ana = [await connect(node, protocol=2) for _ in range(2)]
    code = await season(host, [ana], start=False, rounds=1, repeat=True)
    await host.ok("add_tournament_bots", tournament=code)
    await host.ok("start_tournament", tournament=code)
    challenge = (await host.wait("tournament", to_play=1, open=True))["challenge"]
    await attempt(ana, challenge, 2)
    await host.until(lambda m: m["type"] == "tournament" and by_player(m, "points").get(ana.id))
    await host.ok(
        "set_result", tournament=code, round=1, table=2, points={ana.id: 40}, note="Agreed"
    )
    round = await host.ok("tournament_round", tournament=code, round=1)
    assert (round["challenge"], [t["seats"][0]["points"] for t in round["tables"]]) == (
        challenge,
        [None, 40],
    )


async def test_the_calendar_has_every_deadline_and_keeps_a_name_as_text(node, connect):
    host, ana, bo = [await connect(node, protocol=2) for _ in range(3)]
    name = "Zoë, a; b\\n END:VEVENT"
    code = await season(host, [ana, bo], name=name, rounds=3)
    first = (await round_of(ana, code, 1))["closes_at"] // 1000
    status, text = await get(node, f"/t/{code.lower()}/calendar.ics")
    start, *rounds = Calendar.from_ical(text).events
    assert (status, start["url"]) == (200, f"{node.url}/t/{code}")
    assert [event.start.timestamp() for event in rounds] == [first + n * LENGTH for n in range(3)]
    assert rounds[1]["summary"] == f"{name}: round 2 closes"
    assert (await get(node, "/t/222222/calendar.ics"))[0] == 404


async def test_protocol_1_is_told_to_upgrade_and_sees_neither_format_in_a_list(node, connect):
    host, old = await connect(node, protocol=2), await connect(node, protocol=1)
    for own in {"format": "league", "round_length": 60}, {"format": "arena", "duration": 60}:
        code = (await organise(host, start=False, listed=True, **own))["tournament"]
        assert "upgrade" in await old.refused("not_allowed", "join_tournament", tournament=code)
    assert (await old.ok("tournaments"))["listed"] == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"format": "league"}, "round_length: is required"),
        ({"format": "league", "round_length": 31 * DAY / 1000}, "round_length"),
        ({"format": "league", "round_length": 60, "rounds": 2, "drop": 2}, "drop: must leave"),
        ({"format": "arena"}, "duration: is required"),
        ({"format": "swiss", "repeat": True}, "repeat: is only for"),
    ],
)
async def test_a_plan_that_does_not_fit_its_format_is_refused(node, connect, fields, words):
    host = await connect(node, protocol=2)
    assert words in await host.refused(
        "bad_message", "create_tournament", name="A", mode="aces-up", **fields
    )
