"""What each reader of a large race is sent."""

import pytest

from samedeal_protocol.cards import CARDS
from samedeal_server.races.api import feed
from tests.support.fields import crowd, keys_in, page_of
from tests.support.wire import column, race_between

DECK = " ".join(sorted(CARDS, key=lambda card: card[1]))
"""In suits, so that Aces Up always has a discard."""
OF_EXCERPTS = {"excerpt", "spread", "seat", "place"}


@pytest.fixture
async def field(node, connect):
    return await crowd(connect, node)


@pytest.fixture
async def reader(node, connect):
    return await connect(node, protocol=2)


async def lobby_of(players):
    code = (await players[0].ok("create", mode="aces-up", deal="any", seats=30))["race"]
    for player in players[1:]:
        await player.ok("join", race=code)
    return code


async def finish(race, players):
    for player in players:
        await player.play(race, "finish")


def rows(message, *fields):
    return [tuple(row[field] for field in fields) for row in message["players"]]


async def test_a_lobby_is_in_the_order_of_its_seats_and_can_be_searched(field, reader):
    race = await lobby_of(field)
    mine = await field[10].ok("ready", race=race)
    assert rows(mine, "seat", "ready") == [(n, n == 10) for n in (0, 1, 2, 9, 10, 11)]
    assert mine["excerpt"] == {"total": 20, "matches": 20, "offset": 0, "page": []}
    found = await reader.ok("watch", race=race, window={"limit": 3, "offset": 3, "search": "p1"})
    assert [row["name"] for row in page_of(found, "players")] == ["P13", "P14", "P15"]
    await field[13].ok("leave", race=race)
    pushed = await reader.until(lambda m: m["type"] == "race" and m["excerpt"]["total"] == 19)
    assert [row["name"] for row in page_of(pushed, "players")] == ["P14", "P15", "P16"]


async def test_scores_have_places_ties_the_spread_and_those_picked(field, reader):
    race = await race_between(*field, deck=DECK)
    for number, score in (15, 3), (12, 2), (7, 2):
        await field[number].score(race, score)
        await reader.ok("watch", race=race)
    await reader.ok("watch", race=race, players=[field[18].id, "nobody"])
    scores = await reader.scored(race, field[18])
    assert rows(scores, "name", "seat", "place", "score") == [
        ("P15", 15, 1, 3),
        ("P12", 12, 2, 2),
        ("P07", 7, 2, 2),
        ("P18", 18, 4, 0),
    ]
    assert scores["spread"] == [[0, 17], [2, 2], [3, 1]]
    await field[19].scored(race, field[15], score=3, place=1)
    assert {board["player"] for board in field[19].all("board")} == {field[19].id}


async def test_a_result_is_in_order_of_rank_and_its_pages_are_the_whole_field(field, reader, ana):
    race = await race_between(*field, deck=DECK)
    for number, score in (15, 3), (12, 2):
        await field[number].score(race, score)
    await finish(race, field)
    mine = await field[8].over(race)
    assert rows(mine, "name", "rank", "place")[:2] == [("P15", 1, 1), ("P12", 2, 2)]
    assert column(mine, "place")[field[8].id] == column(mine, "rank")[field[8].id] == 3
    paged = []
    for offset in range(0, 20, 7):
        window = {"offset": offset, "limit": 7}
        paged += page_of(await reader.ok("watch", race=race, window=window), "players")
    assert [row["rank"] for row in paged] == sorted(row["rank"] for row in paged)
    by_seat = sorted(paged, key=lambda row: row["seat"])
    bare = [{key: row[key] for key in row.keys() - OF_EXCERPTS} for row in by_seat]
    assert bare == (await ana.ok("watch", race=race))["players"]


async def test_a_rematchs_result_names_those_with_wins_wherever_they_came(field, reader):
    first = await race_between(*field, deck=DECK)
    await field[10].score(first, 1)
    await finish(first, field)
    await field[0].over(first)
    for player in field:
        second = (await player.ok("rematch", race=first))["race"]
    await field[5].score(second, 1)
    await finish(second, field)
    await field[0].over(second)
    result = await reader.ok("watch", race=second, window={"leaders": 0})
    assert rows(result, "name", "wins") == [("P05", 1), ("P10", 1)]


async def test_the_whole_field_and_protocol_1_get_every_row_and_no_new_field(node, connect, field):
    whole = [await connect(node, protocol=2, whole_field=True), await connect(node)]
    race = await race_between(*whole, *field[:15], deck=DECK)
    await whole[0].ok("watch", race=race, window={"limit": 1})
    await finish(race, [*whole, *field[:15]])
    for player in whole:
        await player.over(race)
        told = [*player.all("race", phase="running"), *player.all("race", phase="over")]
        assert {len(message["players"]) for message in [*told, *player.all("scores")]} == {17}
        assert not keys_in(player.seen) & OF_EXCERPTS
        assert "name" not in keys_in(player.all("scores"))


async def test_a_lobby_is_cut_above_sixteen_and_whole_again_below(field):
    race, host = await lobby_of(field[:16]), field[0]
    await host.until(lambda m: m["type"] == "race" and len(m["players"]) == 16)
    assert not keys_in(host.seen) & OF_EXCERPTS
    await field[16].ok("join", race=race)
    cut = await host.until(lambda m: "excerpt" in m)
    assert (cut["excerpt"]["total"], len(cut["players"])) == (17, 3)
    await field[1].ok("leave", race=race)
    whole = await host.until(lambda m: m.get("version", 0) > cut["version"])
    assert len(whole["players"]) == 16 and not keys_in(whole) & OF_EXCERPTS


@pytest.mark.parametrize("crowd", [100, 4], ids=["at once", "in slices"])
async def test_a_phase_and_the_own_board_do_not_wait_for_a_ration(
    node, connect, field, monkeypatch, crowd
):
    monkeypatch.setattr(feed, "SLICE", crowd)
    monkeypatch.setattr(feed, "ROWS_RATE", 1)
    monkeypatch.setattr(feed, "STOPPED_RATE", 1)
    race, me = await race_between(*field, deck=DECK), field[9]
    elsewhere = await connect(node, token=me.token, protocol=2)
    await elsewhere.ok("join", race=race)
    await elsewhere.play(race, "d")
    await me.wait("board", player=me.id, seq=1)
    assert {column(scores, "seq")[me.id] for scores in me.all("scores")} == {0}
    await finish(race, field)
    await me.over(race)
    await me.wait("board", player=field[0].id, status="finished")


async def test_a_rationed_reader_ends_with_the_newest_scores_and_boards(field):
    race, stopped, leader = await race_between(*field, deck=DECK), field[9], field[15]
    await stopped.play(race, "finish")
    await stopped.ok("watch", race=race, players=[leader.id])
    last = await leader.score(race, 12)
    await stopped.scored(race, leader, seq=last["seq"], place=1)
    assert (await stopped.wait("board", player=leader.id, seq=last["seq"]))["score"] == 12


async def test_turning_many_pages_does_not_hold_back_the_scores_after_them(field, reader):
    race = await race_between(*field, deck=DECK)
    for _ in range(100):
        await reader.ok("watch", race=race, players=[], window={"limit": 20})
    await field[4].score(race, 1)
    assert (await reader.scored(race, field[4], score=1))["players"][0]["name"] == "P04"
