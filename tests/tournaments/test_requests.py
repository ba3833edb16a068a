"""Tournaments over the wire, on real nodes."""

import asyncio
import json
import time

import pytest

from samedeal_server.players import store as stored_players
from samedeal_server.store.commit import DUE
from samedeal_server.tournaments import store as stored
from samedeal_server.tournaments.rules import course
from tests.support.clock import skip_ahead
from tests.support.processes import http_get
from tests.support.solver import reserve_becomes
from tests.support.tournaments import by_player, finish_with, next_race, organise, play_rounds
from tests.support.wire import cards_in, column, eventually


@pytest.fixture
async def host(node, connect):
    return await connect(node, name="Host")


async def settled(watcher, round):
    """The picture in the pause after a round."""
    return await watcher.until(
        lambda m: m["type"] == "tournament" and m["round"] == round and m["next_round_at"]
    )


@pytest.mark.parametrize(
    ("format", "points"),
    [("series", [15, 12, 9, 6]), ("swiss", [3, 2, 1, 0]), ("knockout", [2, 1, 0, 0])],
)
async def test_a_tournament_runs_to_its_end_over_two_nodes(start_node, connect, format, points):
    nodes = [await start_node(), await start_node()]
    host, *players = [await connect(nodes[number % 2]) for number in range(5)]
    code = (await organise(host, players, format=format, rounds=3))["tournament"]
    await play_rounds(code, dict(zip(players, (5, 4, 3, 2), strict=True)))
    final = await host.wait("tournament", phase="over")
    assert by_player(final, "points") == {p.id: n for p, n in zip(players, points, strict=True)}
    for wire in host, *players:
        pictures = wire.all("tournament")
        assert list(dict.fromkeys(p["phase"] for p in pictures)) == ["lobby", "running", "over"]
        assert [p["version"] for p in pictures] == sorted(p["version"] for p in pictures)
    store = nodes[0].node.app.store

    async def nothing_is_left_to_do():
        return await store.call("ZSCORE", DUE, f"tournament:{code}") is None

    await eventually(nothing_is_left_to_do)
    assert await store.call("PTTL", stored.tournament_key(code)) == -1
    assert await stored.unfinished_of(store, host.id) == []


async def test_deals_are_stocked_in_the_lobby_and_each_table_gets_its_own(node, connect, host):
    players = [await connect(node) for _ in range(4)]
    code = (await organise(host, players, start=False, deal="winnable"))["tournament"]
    await reserve_becomes(node.node.app, code, 2)
    running = await host.ok("start_tournament", tournament=code)
    assert (running["round"], len(running["races"])) == (1, 2)
    races = [await host.ok("watch", race=race) for race in running["races"]]
    assert len({race["commitment"] for race in races}) == 2
    await host.refused("wrong_phase", "start_tournament", tournament=code)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"rounds": 0}, "rounds"),
        ({"pause": -1}, "pause"),
        ({"format": "ladder"}, "format"),
        ({"name": " "}, "name"),
        ({"seats": 1}, "seats"),
        ({"seed": "mine"}, "seed"),
        ({"starts_at": int(time.time())}, "starts_at"),
        ({"starts_at": 10**20}, "starts_at"),
    ],
)
async def test_impossible_settings_are_refused_with_the_reason(host, fields, named):
    fields = {"name": "Friday", "format": "swiss", "mode": "aces-up", **fields}
    assert (await host.refused("bad_message", "create_tournament", **fields)).startswith(named)


async def test_it_takes_two_to_start_and_places_run_out(host, ana, bo, cy):
    code = (await organise(host, [ana, ana], start=False, seats=2))["tournament"]
    await host.refused("wrong_phase", "start_tournament", tournament=code)
    await bo.ok("join_tournament", tournament=code.lower())
    await cy.refused("race_full", "join_tournament", tournament=code)
    await bo.ok("leave_tournament", tournament=code)
    joined = await cy.ok("join_tournament", tournament=code)
    assert list(by_player(joined, "rank")) == [ana.id, cy.id]
    await cy.refused("not_found", "watch_tournament", tournament="ZZZZZZ")


async def set_to_start_soon(node, host, players):
    """The time is brought near only once all have entered, however long that took."""
    far = host.welcome["now"] + 3_600_000
    code = (await organise(host, players, start=False, starts_at=far))["tournament"]
    at = (await host.ok("ping"))["now"] + 1500
    await node.node.app.tournaments.writer.change(code, lambda state: state.but(starts_at=at))
    return at


async def test_it_starts_by_itself_at_its_set_time(node, host, ana, bo):
    at = await set_to_start_soon(node, host, [ana, bo])
    assert (await ana.wait("race", phase="running"))["starts_at"] >= at


async def test_an_outage_does_not_put_off_a_set_time(node, host, ana, bo):
    await set_to_start_soon(node, host, [ana, bo])
    # What an hour's outage leaves behind: race time that is an hour behind the wall's.
    await skip_ahead(node, -3600)
    await ana.wait("tournament", phase="running")


async def test_only_an_organiser_has_powers_and_keys(host, ana, bo, cy):
    created = await organise(host, [ana, bo])
    code = created["tournament"]
    result = {"round": 1, "table": 1, "points": {ana.id: 1, bo.id: 0}, "note": "mine"}
    powers = {
        **{f"{verb}_tournament": {} for verb in ("start", "hold", "resume", "end", "cancel")},
        "add_tournament_bots": {},
        "remove_entrant": {"player": bo.id},
        "entry_key": {"player": bo.id},
        "set_result": result,
        "recover_tournament": {"key": created["caster_key"]},
        "claim_entry": {"key": created["recovery_key"]},
    }
    for wire in ana, cy:
        await wire.ok("watch_tournament", tournament=code, tables=True)
        for type, fields in powers.items():
            await wire.refused("not_allowed", type, tournament=code, **fields)
        assert created["caster_key"] not in json.dumps(wire.seen)
        assert created["recovery_key"] not in json.dumps(wire.seen)

    recovered = await cy.ok("recover_tournament", tournament=code, key=created["recovery_key"])
    assert recovered["caster_key"] == created["caster_key"]
    assert (await cy.ok("hold_tournament", tournament=code))["held"]


async def test_the_caster_key_shows_sealed_boards(host, ana, bo, cy):
    created = await organise(host, [ana, bo], watch="sealed")
    race = await next_race(ana)
    await cy.ok("watch", race=race)
    await host.ok("watch", race=race, key=created["caster_key"])
    assert cards_in(await host.wait("board", player=ana.id))
    assert not cards_in(cy.seen)


async def test_a_hold_keeps_the_next_round_back_and_a_late_entrant_gets_into_it(host, ana, bo, cy):
    code = (await organise(host, [ana, bo], format="series", mode="vegas-1"))["tournament"]
    await host.ok("hold_tournament", tournament=code)
    race = await next_race(ana)
    for player in ana, bo:
        await player.play(race, "finish")
    await host.until(lambda m: m["type"] == "tournament" and -52 in by_player(m, "points").values())
    waiting = await cy.ok("join_tournament", tournament=code)
    assert (waiting["round"], waiting["next_round_at"]) == (1, None)
    assert by_player(waiting, "points")[cy.id] == -52
    await host.ok("resume_tournament", tournament=code)
    assert await next_race(cy) == await next_race(ana, [race])


async def test_a_no_show_is_withdrawn_after_two_rounds_and_may_come_back(node, host, ana, bo):
    code = (await organise(host, [ana, bo], format="series", idle_limit=200))["tournament"]
    first = await next_race(ana)
    await finish_with(ana, first, 1)
    await skip_ahead(node, 200)
    second = await next_race(ana, [first])
    await host.ok("hold_tournament", tournament=code)
    await finish_with(ana, second, 1)
    await skip_ahead(node, 200)
    await bo.until(
        lambda m: m["type"] == "tournament" and by_player(m, "status")[bo.id] == "absent"
    )
    await bo.ok("join_tournament", tournament=code)
    await host.ok("resume_tournament", tournament=code)
    await next_race(bo, [first, second])


async def test_whoever_withdraws_or_is_removed_keeps_nobody_waiting(host, ana, bo, cy):
    code = (await organise(host, [ana, bo, cy], format="series", pause=600))["tournament"]
    await finish_with(ana, await next_race(ana), 2)
    await bo.ok("leave_tournament", tournament=code)
    await host.ok("remove_entrant", tournament=code, player=cy.id)
    statuses = by_player(await settled(host, 1), "status")
    assert statuses == {ana.id: "active", bo.id: "withdrawn", cy.id: "removed"}
    await cy.refused("not_allowed", "join_tournament", tournament=code)


async def test_ending_early_counts_the_present_scores(host, ana, bo):
    code = (await organise(host, [ana, bo], format="series"))["tournament"]
    await ana.score(await next_race(ana), 3)
    await host.ok("end_tournament", tournament=code)
    final = await bo.wait("tournament", phase="over")
    assert (final["ended_early"], by_player(final, "points")) == (True, {ana.id: 3, bo.id: 0})


async def test_cancelling_stops_the_races_and_counts_nothing(host, ana, bo):
    code = (await organise(host, [ana, bo]))["tournament"]
    await ana.score(race := await next_race(ana), 3)
    await host.ok("cancel_tournament", tournament=code)
    await ana.over(race)
    final = await bo.ok("watch_tournament", tournament=code)
    assert (final["phase"], by_player(final, "points")) == ("cancelled", {ana.id: 0, bo.id: 0})


async def test_a_ruling_changes_the_standings_and_everyone_sees_why(host, ana, bo):
    code = (await organise(host, [ana, bo], rounds=1))["tournament"]
    await play_rounds(code, {ana: 2, bo: 1})
    ruling = {"round": 1, "table": 1, "note": "Ana had help"}
    await host.ok("set_result", tournament=code, points={ana.id: 0, bo.id: 1}, **ruling)
    assert by_player(await ana.wait("tournament", rulings=[ruling]), "rank") == {
        bo.id: 1,
        ana.id: 2,
    }
    (table,) = (await ana.ok("tournament_round", tournament=code, round=1))["tables"]
    assert table["note"] == "Ana had help"
    assert [(seat["score"], seat["points"]) for seat in table["seats"]] == [(2, 0), (1, 1)]


async def test_a_drawn_knockout_race_is_dealt_again(host, ana, bo):
    code = (await organise(host, [ana, bo], format="knockout"))["tournament"]
    first = await next_race(ana)
    for player in ana, bo:
        await player.play(first, "d", "finish")
    second = await next_race(bo, [first])
    await finish_with(bo, second, 1)
    await ana.play(second, "finish")
    assert by_player(await host.wait("tournament", phase="over"), "rank") == {bo.id: 1, ana.id: 2}
    (table,) = (await host.ok("tournament_round", tournament=code, round=1))["tables"]
    assert (table["drawn"], table["race"]) == ([first], second)


async def test_an_entry_moves_once_with_its_seat_and_nothing_else(host, ana, bo, cy, node, connect):
    code = (await organise(host, [ana, bo], rounds=1))["tournament"]
    await ana.score(race := await next_race(ana), 2)
    key = (await host.ok("entry_key", tournament=code, player=ana.id))["key"]
    moved = await cy.ok("claim_entry", tournament=code, key=key)
    assert moved["standings"][0]["player"] == {"id": cy.id, "name": "Ana", "bot": False}
    assert (await cy.board(race))["score"] == 2
    assert ana.token not in json.dumps(cy.seen + host.seen)
    await (await connect(node)).refused("not_allowed", "claim_entry", tournament=code, key=key)
    seq = (await ana.board(race))["seq"] + 1
    await ana.refused("not_allowed", "move", race=race, seq=seq, move="finish")
    for player in cy, bo:
        await player.play(race, "finish")
    assert by_player(await host.wait("tournament", phase="over"), "points") == {cy.id: 1, bo.id: 0}
    assert column(await bo.over(race), "assisted") == {cy.id: True, bo.id: False}
    assert column(await bo.over(race), "unlisted")[cy.id] == "moved_entry"


async def test_a_returning_player_is_pushed_their_tournament_and_race(node, connect, host, ana, bo):
    code = (await organise(host, [ana, bo], start=False))["tournament"]
    await ana.close()
    await host.ok("start_tournament", tournament=code)
    back = await connect(node, token=ana.token)
    assert (await back.wait("tournament", phase="running"))["races"] == [await next_race(back)]


async def test_a_round_that_is_dealt_during_a_hello_is_pushed(node, connect, host, ana, bo):
    code = (await organise(host, [ana, bo], start=False))["tournament"]
    await node.node.presence.catch_up()  # Or the review that follows a start would find the race.

    async def start_once_the_welcome_is_made(caller, welcome):
        await host.ok("start_tournament", tournament=code)
        await next_race(ana)
        return welcome

    node.node.presence.on_return.append(start_once_the_welcome_is_made)
    assert await next_race(await connect(node, token=ana.token)) == await next_race(bo)


async def test_an_entrant_is_pushed_it_on_every_connection(start_node, connect, host, ana):
    elsewhere = await connect(await start_node(), token=ana.token)
    await elsewhere.ok("tournaments")
    code = (await organise(host, [ana], start=False))["tournament"]
    pushed = await elsewhere.until(lambda m: m["type"] == "tournament")
    assert (pushed["tournament"], by_player(pushed, "status")) == (code, {ana.id: "active"})


async def test_watchers_who_ask_get_live_scores_and_no_cards(start_node, connect, host, ana, bo):
    code = (await organise(host, [ana, bo]))["tournament"]
    watcher = await connect(await start_node())
    await watcher.ok("watch_tournament", tournament=code, tables=True)
    await watcher.wait("tournament_round", round=1)
    await ana.score(await next_race(ana), 3)
    await watcher.until(lambda m: "tables" in m and m["tables"][0]["seats"][0]["score"] == 3)
    assert not cards_in(watcher.seen)
    assert not ana.all("tournament_round")


async def test_house_bots_play_a_rehearsal(host):
    code = (await organise(host, start=False, rounds=1, time_limit=3))["tournament"]
    entered = await host.ok("add_tournament_bots", tournament=code, count=3, strength="hard")
    names = [player["name"] for player in by_player(entered, "player").values()]
    assert names == ["Queenie", "Queenie 2", "Queenie 3"]
    await host.refused("not_allowed", "add_tournament_bots", tournament=code, count=64)
    await host.ok("start_tournament", tournament=code)
    assert sum(by_player(await host.wait("tournament", phase="over"), "points").values()) == 2


async def test_only_public_tournaments_are_listed(host, ana):
    public = (await organise(host, start=False, listed=True))["tournament"]
    private = (await organise(host, [ana], start=False))["tournament"]
    lists = await ana.ok("tournaments")
    assert [row["tournament"] for row in lists["listed"]] == [public]
    assert [(row["tournament"], row["players"]) for row in lists["mine"]] == [(private, 1)]
    await host.ok("cancel_tournament", tournament=public)
    assert (await ana.ok("tournaments"))["listed"] == []


async def test_downloads_show_present_names_and_no_key(node, host, ana, bo):
    created = await organise(host, [ana, bo], rounds=1)
    await play_rounds(created["tournament"], {ana: 2, bo: 1})
    await ana.ok("rename", name="=1+1")
    address = f"{node.url}/t/{created['tournament'].lower()}/standings"
    _, headers, sheet = await asyncio.to_thread(http_get, f"{address}.csv")
    assert headers["Content-Type"] == "text/csv; charset=utf-8"
    assert sheet.decode().splitlines()[1] == f'1,"=""=1+1""",1,0,0,"active","no","{ana.id}"'
    _, _, body = await asyncio.to_thread(http_get, f"{address}.json")
    assert json.loads(body)["standings"][0]["player"]["name"] == "=1+1"
    assert created["caster_key"].encode() not in body
    assert (await asyncio.to_thread(http_get, f"{node.url}/t/ZZZZZZ/standings.csv"))[0] == 404


async def test_forgetting_a_player_clears_their_name_and_withdraws_them(node, host, ana, bo):
    finished = (await organise(host, [ana, bo], rounds=1))["tournament"]
    await play_rounds(finished, {ana: 2, bo: 1})
    waiting = (await organise(host, [ana, bo], start=False))["tournament"]
    await node.node.app.tournaments.actions.forget(ana.id, "Former player")
    final = await bo.ok("watch_tournament", tournament=finished)
    assert final["standings"][0]["player"]["name"] == "Former player"
    assert list(by_player(await bo.ok("watch_tournament", tournament=waiting), "rank")) == [bo.id]


async def test_an_abandoned_lobby_expires_but_its_people_do_not(node, host, ana):
    code = (await organise(host, [ana], start=False))["tournament"]
    await skip_ahead(node, course.PATIENCE / 1000)
    await ana.wait("tournament", phase="cancelled")
    store = node.node.app.store
    assert await store.call("PTTL", stored.tournament_key(code)) > 0
    for player in host, ana:
        assert await store.call("PTTL", stored_players.player_key(player.id)) == -1
        assert (await player.ok("tournaments"))["mine"] == []


async def test_one_player_can_have_only_so_many_open(start_node, connect):
    host = await connect(await start_node(no_rate_limits=False, open_tournaments=1))
    code = (await organise(host, start=False))["tournament"]
    await host.refused(
        "rate_limited", "create_tournament", name="x", format="swiss", mode="aces-up"
    )
    await host.ok("join_tournament", tournament=code)
    await host.ok("cancel_tournament", tournament=code)
    await organise(host, start=False)


async def test_due_work_done_by_three_nodes_at_once_pairs_each_round_once(start_node, connect):
    nodes = [await start_node() for _ in range(3)]
    host, *players = [await connect(nodes[number % 3]) for number in range(7)]
    code = (await organise(host, players, format="knockout", start=False))["tournament"]

    async def pester(node):
        while True:
            await node.node.app.runtime.scheduler.handlers["tournament"](code)
            await asyncio.sleep(0.01)

    pests = [asyncio.create_task(pester(node)) for node in nodes]
    await host.ok("start_tournament", tournament=code)
    races = await play_rounds(code, dict(zip(players, range(6, 0, -1), strict=True)))
    for pest in pests:
        assert pest.cancel()
    await asyncio.wait(pests)
    assert sum(map(len, races)) == 10
    assert len(await nodes[0].node.app.store.call("KEYS", "sd:race:{??????}")) == 5


@pytest.mark.parametrize("moment", ["in a race", "while pairing"])
async def test_a_tournament_survives_the_loss_of_its_node(
    redis_url, spawn_node, start_node, connect, moment
):
    doomed = await asyncio.to_thread(spawn_node, "--redis", redis_url)
    host, *players = [await connect(doomed) for _ in range(5)]
    code = (await organise(host, players, rounds=3))["tournament"]
    scores = (5, 4, 3, 2)
    for player, score in list(zip(players, scores, strict=True))[
        : 2 if moment == "in a race" else 4
    ]:
        await finish_with(player, await next_race(player), score)
    # Asked for, since a pause of no length can be merged out of the pushes.
    while moment == "while pairing":
        now = await host.ok("watch_tournament", tournament=code)
        if now["next_round_at"] or now["round"] > 1:
            break
    doomed.kill()

    heir = await start_node()
    host, *players = [await connect(heir, token=wire.token) for wire in (host, *players)]
    await play_rounds(code, dict(zip(players, scores, strict=True)))
    final = await host.wait("tournament", phase="over")
    assert by_player(final, "points") == {p.id: 3 - place for place, p in enumerate(players)}
    assert len(await heir.node.app.store.call("KEYS", "sd:race:{??????}")) == 6


async def test_a_knockout_is_seeded_by_ratings_that_tournaments_move(host, ana, bo, cy):
    await play_rounds((await organise(host, [ana, cy], rounds=1))["tournament"], {cy: 2, ana: 1})
    code = (await organise(host, [ana, bo, cy], format="knockout"))["tournament"]
    running = await host.wait("tournament", tournament=code, phase="running")
    assert by_player(running, "seeding") == {cy.id: 1, bo.id: 2, ana.id: 3}
    assert by_player(running, "points")[cy.id] == 1


async def test_old_tournaments_do_not_use_up_what_a_connection_may_watch(start_node, connect):
    host = await connect(await start_node(no_rate_limits=False, watched=7))
    for _ in range(9):
        code = (await organise(host, [host], start=False))["tournament"]
        await host.ok("cancel_tournament", tournament=code)
    await host.ok("watch", race=(await host.ok("create", mode="aces-up", deal="any"))["race"])
    await host.ok("watch_tournament", tournament=host.all("tournament")[0]["tournament"])
