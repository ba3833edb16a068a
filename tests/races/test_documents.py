"""Records, replays, exports and the live list: built once, and limited by what they cost."""

import asyncio
import gzip
import json

import pytest

from samedeal_protocol.events.races import Record
from samedeal_protocol.games import Game
from samedeal_server.config import Config
from samedeal_server.documents import Document
from samedeal_server.net.limits import Limits
from samedeal_server.races.commands import records
from samedeal_server.races.rules import replay
from samedeal_server.races.rules.record import faults_in
from samedeal_server.races.store import live
from samedeal_server.values import DAY
from tests.support import tables
from tests.support.clock import skip_ahead
from tests.support.fields import crowd
from tests.support.processes import http_get, samedeal
from tests.support.tournaments import organise
from tests.support.wire import cards_in, race_between

GZIP = {"Accept-Encoding": "gzip"}


async def fetch(node, path, **headers):
    return await asyncio.to_thread(http_get, node.url + path, **headers)


def calls_of(monkeypatch, owner, name):
    """A list that grows with each call."""
    calls, original = [], getattr(owner, name)

    def counted(*arguments, **keywords):
        calls.append(arguments)
        return original(*arguments, **keywords)

    monkeypatch.setattr(owner, name, counted)
    return calls


async def finished(*players, moves=("d",), **settings):
    race = await race_between(*players, **settings)
    for player in players:
        await player.play(race, *moves, "finish")
    await players[0].over(race)
    return race


@pytest.fixture
async def paths(ana, bo):
    """Of a record, a replay and both exports, which all have Ana in them."""
    race, cup = await finished(ana, bo), (await organise(bo, [ana], start=False))["tournament"]
    exports = (f"/t/{cup}/standings.{kind}" for kind in ("csv", "json"))
    return [f"/r/{race}/record.json", f"/r/{race}/frames/{ana.id}.json", *exports]


async def test_each_is_built_once_for_all_who_ask_together(node, paths, monkeypatch):
    built = calls_of(monkeypatch, Document, "__init__")
    for path in paths:
        answers = await asyncio.gather(*(fetch(node, path) for _ in range(6)))
        assert {(status, body) for status, _, body in answers} == {(200, answers[0][2])}
    assert len(built) == len(paths)


async def test_each_is_compressed_and_not_sent_again_to_one_who_has_it(node, paths):
    for path in paths:
        _, plain, body = await fetch(node, path)
        _, headers, packed = await fetch(node, path, **GZIP)
        assert (plain["Content-Encoding"], headers["Content-Encoding"]) == (None, "gzip")
        assert gzip.decompress(packed) == body
        assert (await fetch(node, path, **{"If-None-Match": headers["ETag"]}))[::2] == (304, b"")
        assert (await fetch(node, path, **{"If-None-Match": 'W/"other"'}))[::2] == (200, body)


async def test_an_erased_name_leaves_all_that_was_built(node, paths, ana, redis_url):
    before = [await fetch(node, path) for path in paths]
    assert [b"Ana" in body for _, _, body in before] == [True, False, True, True]
    env = {"SAMEDEAL_REDIS": redis_url}
    erased = await asyncio.to_thread(samedeal, "admin", "erase", ana.id, "--yes", env=env)
    assert erased.returncode == 0, erased.stderr
    for path, (_, headers, body) in zip(paths, before, strict=True):
        if b"Ana" in body:
            status, _, after = await fetch(node, path, **{"If-None-Match": headers["ETag"]})
            assert status == 200 and b"Ana" not in after


async def test_an_export_follows_a_rename(node, paths, ana):
    assert b"Ana" in (await fetch(node, paths[2]))[2]
    await ana.ok("rename", name="Zoë")
    assert "Zoë" in (await fetch(node, paths[2]))[2].decode()


async def test_a_worker_builds_what_the_loop_would_and_pages_add_up(
    node, start_node, ana, bo, monkeypatch
):
    race = await finished(ana, bo, moves="ddddd")
    paths = f"/r/{race}/record.json", f"/r/{race}/frames/{ana.id}.json"
    record, frames = [(await fetch(node, path))[2] for path in paths]
    assert faults_in(Record.model_validate_json(record)) == []
    monkeypatch.setattr(records, "LINES_ON_THE_LOOP", 0)
    monkeypatch.setattr(records, "FRAMES_ON_THE_LOOP", 0)
    monkeypatch.setattr(replay, "FRAMES_A_PAGE", 3)
    other, built_here = await start_node(), calls_of(monkeypatch, Document, "__init__")
    answers = await asyncio.gather(*(fetch(other, path) for path in paths))
    assert [body for _, _, body in answers] == [record, frames] and not built_here
    pages = [await bo.ok("frames", race=race, player=ana.id, offset=n) for n in (0, 3, 6, 7, 99)]
    assert [len(page["frames"]) for page in pages] == [3, 3, 1, 0, 0]
    assert [frame for page in pages for frame in page["frames"]] == json.loads(frames)["frames"]


async def test_the_deal_and_a_replay_are_refused_until_the_race_is_over(node, ana, bo, cy):
    race = await race_between(ana, bo)
    await ana.play(race, "d", "finish")
    path = f"/r/{race}/frames/{ana.id}.json"
    for asker in ana, cy:
        await asker.refused("wrong_phase", "deal", race=race)
    assert (await fetch(node, path))[::2] == (409, b"this race is not over yet\n")
    assert cards_in(cy.seen) == set()
    await bo.play(race, "finish")
    deal, record = await cy.ok("deal", race=race), await cy.ok("record", race=race)
    assert all(deal[field] == record[field] for field in ("seed", "commitment", "deck"))
    frames = json.loads((await fetch(node, path))[2])["frames"]
    assert [frame["move"] for frame in frames] == [None, "d", "finish"]
    assert (await fetch(node, f"/r/{race}/frames/{cy.id}.json"))[0] == 404


async def test_a_closed_deal_is_refused_until_it_opens(node, ana):
    race = (await ana.ok("daily", mode="aces-up"))["race"]
    await ana.play(race, "finish")
    await ana.over(race)
    paths = f"/r/{race}/record.json", f"/r/{race}/frames/{ana.id}.json"
    await ana.refused("not_allowed", "deal", race=race)
    assert [(await fetch(node, path))[0] for path in paths] == [403, 403]
    await skip_ahead(node, DAY / 1000 + 601)
    await node.node.app.runtime.scheduler.beat()
    assert (await ana.ok("deal", race=race))["seed"]
    assert [(await fetch(node, path))[0] for path in paths] == [200, 200]


async def test_a_house_bots_replay_has_an_address(node, ana):
    race = (await ana.ok("create", mode="aces-up", deal="any", countdown=0, time_limit=60))["race"]
    bot = (await ana.ok("add_bot", race=race))["players"][1]["id"]
    await ana.ok("start", race=race)
    await ana.board(race)
    await skip_ahead(node, 61)
    await ana.over(race)
    assert json.loads((await fetch(node, f"/r/{race}/frames/{bot}.json"))[2])["player"] == bot


@pytest.mark.parametrize("length", [100, 1000])
def test_a_replay_plays_each_move_once(length, monkeypatch):
    race = tables.running("ana", undo="free").race
    played = calls_of(monkeypatch, Game, "play")
    built = replay.SeatReplay(race, "ana", [(0, "d"), (0, "undo")] * (length // 2), "finished")
    pages = [json.loads(built.page(n)) for n in range(0, length + 1, replay.FRAMES_A_PAGE)]
    assert sum(len(page["frames"]) for page in pages) == length + 1
    assert len(played) == length


async def test_the_live_list_is_made_once_for_many_askers(node, connect, ana, bo, monkeypatch):
    monkeypatch.setattr("samedeal_server.races.commands.listings.FRESH_FOR", 600_000)
    race, askers = await race_between(ana, bo, listed=True), await crowd(connect, node, 10)
    made = calls_of(monkeypatch, live, "newest")
    lists = await asyncio.gather(*(asker.ok("live_races") for asker in askers))
    assert {listed["races"][0]["race"] for listed in lists} == {race} and len(made) == 1
    await ana.ok("set_listed", race=race, listed=False)
    assert (await ana.ok("live_races"))["races"] == []


async def test_a_race_that_begins_while_the_list_is_made_is_in_the_next(ana, bo, cy, monkeypatch):
    monkeypatch.setattr("samedeal_server.races.commands.listings.FRESH_FOR", 600_000)
    newest, read, begun = live.newest, asyncio.Event(), asyncio.Event()

    async def slowly(*arguments):
        found = await newest(*arguments)
        read.set()
        await begun.wait()
        return found

    monkeypatch.setattr(live, "newest", slowly)
    asked = await cy.send("live_races")
    await read.wait()
    race = await race_between(ana, bo, listed=True)
    begun.set()
    await cy.reply(asked)
    assert [row["race"] for row in (await cy.ok("live_races"))["races"]] == [race]


async def limited(start_node, bytes_a_minute):
    return await start_node(no_rate_limits=False, download_mb_per_minute=bytes_a_minute / 2**20)


async def test_a_player_in_debt_is_refused_and_others_at_their_address_are_not(
    start_node, connect, ana, bo
):
    race, cup = await finished(ana, bo), (await organise(ana, [ana, bo]))["tournament"]
    node = await limited(start_node, 500)
    greedy, other = await connect(node), await connect(node)
    await greedy.ok("record", race=race)
    for request, fields in [
        ("record", {"race": race}),
        ("frames", {"race": race, "player": ana.id}),
        ("progress", {"race": race}),
        ("tournament_round", {"tournament": cup, "round": 1}),
    ]:
        assert "wait a little" in await greedy.refused("rate_limited", request, **fields)
    await greedy.ok("deal", race=race)
    await other.ok("record", race=race)


async def test_an_address_in_debt_is_refused_downloads_but_not_pages(start_node, connect, paths):
    node = await limited(start_node, 1)
    assert [(await fetch(node, path))[0] for path in (paths[0], *paths)] == [200, *[429] * 4]
    assert (await fetch(node, "/"))[0] == 200
    await (await connect(node)).refused("rate_limited", "record", race=paths[0].split("/")[2])


async def test_only_what_is_built_or_sent_is_charged(node, connect, paths, monkeypatch):
    field = await crowd(connect, node)
    cup = (await organise(field[0], field))["tournament"]
    tags = [(await fetch(node, path))[1]["ETag"] for path in paths]
    charged = []
    monkeypatch.setattr("samedeal_server.net.limits.Limits.costly", lambda *_: charged.append)
    for path, tag in zip(paths, tags, strict=True):
        await fetch(node, path, **{"If-None-Match": tag})
        assert sum(charged) == 0
        assert len((await fetch(node, path, **GZIP))[2]) == sum(charged)
        charged.clear()
    tables = await field[0].ok("tournament_round", tournament=cup, round=1)
    assert 0 < sum(charged) <= len(json.dumps(tables))


async def test_500_at_one_address_can_each_open_a_long_games_result_and_replay(
    node, ana, bo, monkeypatch
):
    race = await finished(ana, bo, mode="vegas-3", undo="free", moves=("d", "undo") * 100)
    charged = []
    monkeypatch.setattr("samedeal_server.net.limits.Limits.costly", lambda *_: charged.append)
    await ana.ok("deal", race=race)
    await ana.ok("progress", race=race)
    await fetch(node, f"/qr.svg?url={node.url}/r/{race}")
    for player in ana, bo:
        assert (await fetch(node, f"/r/{race}/frames/{player.id}.json", **GZIP))[0] == 200
    monkeypatch.undo()
    limits = Limits(Config())
    for number in range(500):
        limits.costly("one room", f"player {number}")(sum(charged))
    assert sum(charged) > 100_000 and limits.costly("one room")
