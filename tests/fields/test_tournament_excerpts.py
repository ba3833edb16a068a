"""What each reader of a large tournament is sent."""

import asyncio

import pytest

from samedeal_protocol.excerpts import Window
from samedeal_server.tournaments.api import feed
from samedeal_server.tournaments.rules.excerpts import RoundExcerpts
from samedeal_server.tournaments.rules.pictures import round_of
from tests.support.fields import crowd, keys_in, page_of
from tests.support.tournaments import finish_with, next_race, organise, played, started
from tests.support.wire import eventually

OF_EXCERPTS = {"excerpt", "podium", "namesake"}


@pytest.fixture
async def field(node, connect):
    return await crowd(connect, node, 21, names=["Zoë", "Zoë"])


@pytest.fixture
async def reader(node, connect):
    return await connect(node, protocol=2)


def names(standings):
    return [row["player"]["name"] for row in standings]


def seated(tables):
    return {seat["id"] for table in tables for seat in table["seats"]}


async def test_standings_have_the_leaders_the_neighbours_and_namesakes(ana, field, reader):
    code = (await organise(ana, field, start=False))["tournament"]
    mine = await field[10].ok("watch_tournament", tournament=code, window={"leaders": 1})
    assert names(mine["standings"]) == ["Zoë", "P09", "P10", "P11"]
    assert [row.get("namesake") for row in mine["standings"]] == [True, None, None, None]
    assert mine["excerpt"]["total"] == 21 and "podium" not in mine
    window = {"leaders": 0, "limit": 5, "search": "ZOE"}
    found = await reader.ok("watch_tournament", tournament=code, window=window)
    assert (names(found["standings"]), found["excerpt"]["matches"]) == (["Zoë", "Zoë"], 2)


@pytest.mark.parametrize("format", ["swiss", "knockout"])
async def test_the_pages_of_standings_and_of_tables_are_the_whole(ana, field, reader, format):
    code = (await organise(ana, field, format=format))["tournament"]
    whole = await ana.ok("watch_tournament", tournament=code)
    every_table = (await ana.ok("tournament_round", tournament=code, round=1))["tables"]
    standings, tables = [], []
    for offset in range(0, 21, 4):
        asked = {"tournament": code, "window": {"offset": offset, "limit": 4}}
        standings += page_of(await reader.ok("watch_tournament", **asked), "standings")
        if offset < len(every_table):
            tables += page_of(await reader.ok("tournament_round", round=1, **asked), "tables")
    assert [row.pop("namesake") for row in standings if "namesake" in row] == [True, True]
    assert standings == whole["standings"]
    players = {row["player"]["id"]: row["player"] for row in standings}
    for seat in (seat for table in tables for seat in table["seats"]):
        assert seat.pop("player") == players[seat["id"]]
        assert seat.pop("namesake", False) == (players[seat["id"]]["name"] == "Zoë")
    assert tables == every_table
    assert not keys_in(ana.seen) & OF_EXCERPTS


async def test_a_player_gets_their_own_race_and_the_tables_of_the_rows_sent(ana, field):
    code, me = (await organise(ana, field))["tournament"], field[12]
    mine = await me.ok("watch_tournament", tournament=code, tables=True)
    assert mine["races"] == [await next_race(me)]
    tables = (await me.wait("tournament_round"))["tables"]
    sent = {row["player"]["id"] for row in mine["standings"]}
    assert sent <= seated(tables) and all(seated([table]) & sent for table in tables)
    window = {"leaders": 0, "limit": 5, "search": "p03"}
    await me.ok("watch_tournament", tournament=code, tables=True, tables_window=window)
    found = await me.until(
        lambda m: m["type"] == "tournament_round" and m["excerpt"]["matches"] == 1
    )
    assert field[3].id in seated(page_of(found, "tables")) and me.id in seated(found["tables"])


async def test_a_series_has_its_seats_best_first_and_ends_with_a_podium(ana, field, reader):
    code = (await organise(ana, field, format="series", rounds=1))["tournament"]
    race = await next_race(field[15])
    await reader.ok("watch_tournament", tournament=code, tables=True, tables_window={"limit": 5})
    await finish_with(field[15], race, 1)
    live = await reader.until(
        lambda m: m["type"] == "tournament_round" and m["tables"][0]["seats"][0]["score"]
    )
    (table,) = live["tables"]
    assert (table["excerpt"]["total"], len(table["seats"])) == (21, 5) and "excerpt" not in live
    assert table["seats"][0]["player"]["name"] == "P15"
    await asyncio.gather(*(p.play(race, "d", "finish") for p in field if p is not field[15]))
    await reader.wait("tournament", phase="over")
    final = await reader.ok("watch_tournament", tournament=code, window={"leaders": 0})
    assert final["podium"] == [1, 20, 0]
    assert [row["rank"] for row in final["standings"]] == [1, 2, 2, 2, 2]


async def test_the_whole_field_gets_every_row_and_no_new_field(node, connect, ana, field):
    code = (await organise(ana, field))["tournament"]
    whole = await connect(node, protocol=2, whole_field=True)
    told = await whole.ok("watch_tournament", tournament=code, tables=True, window={"limit": 1})
    tables = (await whole.wait("tournament_round"))["tables"]
    assert (len(told["standings"]), len(told["races"]), len(seated(tables))) == (21, 10, 21)
    assert not keys_in([told, tables]) & OF_EXCERPTS and "player" not in keys_in(tables)


async def test_standings_are_cut_above_sixteen_and_whole_again_below(ana, field, reader):
    code = (await organise(ana, field[:16], start=False))["tournament"]
    assert "excerpt" not in await reader.ok("watch_tournament", tournament=code)
    await field[16].ok("join_tournament", tournament=code)
    cut = await reader.until(lambda m: "excerpt" in m)
    assert (cut["excerpt"]["total"], len(cut["standings"])) == (17, 3)
    await field[5].ok("leave_tournament", tournament=code)
    whole = await reader.until(lambda m: m.get("version", 0) > cut["version"])
    assert len(whole["standings"]) == 16 and not keys_in(whole) & OF_EXCERPTS


async def test_a_phase_and_a_round_with_its_tables_wait_for_no_ration(
    ana, field, reader, monkeypatch
):
    monkeypatch.setattr(feed, "RATE", 1)
    code = (await organise(ana, field, format="series", rounds=2, start=False))["tournament"]
    await reader.ok("watch_tournament", tournament=code, tables=True)
    await ana.ok("start_tournament", tournament=code)
    races = []
    for number in 1, 2:
        await reader.wait("tournament", round=number)
        await reader.wait("tournament_round", round=number)
        races.append(await next_race(field[0], races))
        await asyncio.gather(*(player.play(races[-1], "finish") for player in field))
    assert (await reader.wait("tournament", phase="over"))["round"] == 2


async def test_after_many_pages_a_reader_still_ends_with_the_newest(ana, field, reader):
    code = (await organise(ana, field, format="series"))["tournament"]
    for _ in range(100):
        await reader.ok("watch_tournament", tournament=code, tables=True, window={"limit": 8})
    for name in "Ann", "Anna", "Annie":
        await field[0].ok("rename", name=name)
    assert await eventually(lambda: "Annie" in names(reader.all("tournament")[-1]["standings"]))


def test_a_finished_rounds_best_seats_are_in_the_order_of_their_race():
    state = played(started("series", 20, 2), *((5, 1000 - number) for number in range(20)))
    excerpts = RoundExcerpts(state, round_of(state, 1, {}))
    (table,) = excerpts.round("", Window(leaders=3)).tables
    assert [seat.id for seat in table.seats] == ["p19", "p18", "p17"]
