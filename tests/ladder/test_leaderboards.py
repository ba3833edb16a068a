import asyncio
import json
from datetime import timedelta

import pytest

from samedeal_protocol.games import MODES
from samedeal_protocol.shuffle import deck_of
from samedeal_server.ladder.commands import delisting as ladder_admin
from samedeal_server.ladder.rules.leaderboards import LeaderboardId, merit_of
from samedeal_server.ladder.store import ratings
from samedeal_server.players import store as players
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.state import Entrant
from samedeal_server.races.store import seats
from samedeal_server.values import DAY, day_of
from tests.support.ladder import PAYS, dealt, listed, play_out, put, store_of, values
from tests.support.processes import samedeal
from tests.support.wire import cards_in, column, eventually, race_between

WINS = LeaderboardId("wins", "aces-up")
PERIODS = ("day", "week", "all")


def today(node):
    return day_of(store_of(node).clock.unix())


async def daily(node, player, score, days_ago=0):
    day, closes = today(node) - timedelta(days_ago), store_of(node).clock.now() + DAY
    race = await dealt(node, player, kind="daily", day=str(day), secret_until=closes)
    return await play_out(race, {player: score})


async def boards_listing(node, player):
    store = store_of(node)
    keys = await store.call("KEYS", "sd:board:*")
    return [key for key in keys if await store.call("ZSCORE", key, player.id)]


async def test_a_rated_race_reaches_the_result_the_boards_and_the_profile(node, ana, bo, cy):
    over = await play_out(await dealt(node, ana, bo, kind="quick"), {ana: 5, bo: 1})
    assert column(over, "rating") == {
        ana.id: {"before": 1500, "after": 1669, "provisional": True},
        bo.id: {"before": 1500, "after": 1331, "provisional": True},
    }
    assert await values(cy, "rating", period="day") == {ana.id: 1669, bo.id: 1331}
    for period in PERIODS:
        assert await values(cy, "wins", period=period) == {ana.id: 1}
        assert await values(cy, "best", period=period) == {ana.id: 5, bo.id: 1}
    assert await values(cy, "rating", "vegas-3") == {}
    seeding = await ratings.seeding(store_of(node), "aces-up", [ana.id, bo.id, cy.id])
    assert seeding[ana.id] > seeding[cy.id] > seeding[bo.id]

    await ana.ok("rename", name="Anabel")
    profile = await cy.ok("profile", player=bo.id)
    totals = {"rating": 1331, "rank": 2, "rated": 1, "games": 1, "wins": 0, "best": 1}
    assert totals.items() <= profile["modes"][0].items()
    (past,) = profile["races"]
    assert (past["race"], past["rank"], past["opponent"]["name"]) == (over["race"], 2, "Anabel")


async def test_best_keeps_the_best_game_and_only_a_secret_unassisted_one(node, ana, bo):
    for score in 4, 2:
        await play_out(await dealt(node, ana), {ana: score})
    known = await play_out(await race_between(bo, seed="known"), {bo: 6})
    await play_out(await race_between(bo, deck=" ".join(deck_of("known"))), {bo: 6})
    again = (await bo.ok("replay", race=known["race"]))["race"]
    await bo.ask("ready", race=again)
    await play_out(again, {bo: 6})
    await bo.play(peeked := await dealt(node, bo), "d", "undo")
    await play_out(peeked, {bo: 6})
    await play_out(await dealt(node, bo), {bo: 0})
    assert await values(ana, "best") == {ana.id: 4}


async def test_a_vegas_deal_is_charged_when_dealt_and_pays_unless_assisted(node, ana):
    async def bankroll():
        (amount,) = {(await values(ana, "bankroll", "vegas-1", period=p))[ana.id] for p in PERIODS}
        return amount

    race = await dealt(node, ana, mode="vegas-1")
    assert await bankroll() == -52
    assert (await ana.play(race, *PAYS))["score"] == -47
    await ana.ok("leave", race=race)
    assert await bankroll() == -47

    race = await dealt(node, ana, mode="vegas-1", settings={"undo": "free"})
    await ana.play(race, *PAYS, "d", "undo")
    await ana.ok("leave", race=race)
    assert await bankroll() == -99

    await ana.ok("leave", race=await race_between(ana, mode="vegas-1", seed="known"))
    await ana.ok("leave", race=(await ana.ok("create", mode="vegas-1", deal="any"))["race"])
    await ana.ok("leave", race=await race_between(ana, mode="vegas-1", running_total=False))
    assert await bankroll() == -151
    assert await store_of(node).call("KEYS", "*:staked") == []


async def test_a_deal_pays_the_day_that_was_charged_for_it(node, ana):
    store, race = store_of(node), await dealt(node, ana, mode="vegas-1")
    await store.call("SET", f"sd:race:{{{race}}}:staked", str(today(node) - timedelta(9)))
    await ana.play(race, *PAYS)
    await ana.ok("leave", race=race)
    found = [(await values(ana, "bankroll", "vegas-1", period=p))[ana.id] for p in PERIODS]
    assert found == [-52, -52, -47]
    assert len(await store.call("KEYS", "sd:board:*:bankroll:*")) == 3


async def test_day_and_week_boards_expire_and_the_others_do_not(node, ana):
    await daily(node, ana, 3)
    store = store_of(node)
    keys = await store.call("KEYS", "sd:board:*")
    expiring = {tuple(key.split(":")[3:5]): await store.call("PTTL", key) > DAY for key in keys}
    assert expiring == {
        ("best", "day"): True,
        ("best", "week"): True,
        ("best", "all"): False,
        ("daily", "day"): False,
    }


async def test_a_daily_game_belongs_to_its_own_day_and_gives_no_card_away(node, ana, bo):
    for days_ago, score in (0, 3), (3, 1), (1, 5):
        await daily(node, ana, score, days_ago)
    assert await values(bo, "daily") == {ana.id: 3}
    assert await values(bo, "daily", day=str(today(node) - timedelta(1))) == {ana.id: 5}
    profile = await bo.ok("profile", player=ana.id)
    assert (profile["streak"], profile["longest_streak"]) == (2, 2)
    assert [race["opens_at"] > profile["since"] for race in profile["races"]] == [True] * 3
    assert cards_in(bo.seen) == set()


async def test_the_daily_deal_lists_an_honest_game_and_not_a_hinted_one(ana, bo):
    for player in ana, bo:
        race = (await player.ok("daily", mode="aces-up"))["race"]
        if player is bo:
            await bo.ok("hint", race=race)
        over = await play_out(race, {player: 3})
    assert await values(ana, "daily", day=over["day"]) == await values(ana, "best") == {ana.id: 3}
    assert (await bo.ok("profile"))["streak"] == 1


async def test_all_500_seats_of_a_race_are_charged(node, ana):
    ids = await listed(node, WINS, [1] * 499)
    crowd = tuple(Entrant(id=id, name="Kim") for id in ids)
    code = (await ana.ok("create", mode="vegas-3", seats=500, deal="any", countdown=0))["race"]
    desk = node.node.app.races.writer
    await desk.change(code, lambda race, _: race.but(entrants=race.entrants + crowd))
    await ana.ok("start", race=code)
    await ana.play(code, "d")
    await desk.change(code, phases.cut_short)
    await ana.over(code)
    page = await ana.ok("leaderboard", board="bankroll", mode="vegas-3", offset=499)
    assert (page["total"], page["rows"][0]["rank"], page["rows"][0]["value"]) == (500, 1, -52)


async def test_ties_share_a_rank_and_keep_their_order_across_pages(node, ana):
    ids = await listed(node, WINS, [9, 7, 7, 7, 7, 2, 2])
    ask = {"board": "wins", "mode": "aces-up"}
    whole = (await ana.ok("leaderboard", **ask))["rows"]
    assert [row["rank"] for row in whole] == [1, 2, 2, 2, 2, 6, 6]
    assert {row["player"]["id"] for row in whole} == set(ids)
    for offset in 0, 2, 4, 6, 7, 2**53:
        page = await ana.ok("leaderboard", **ask, offset=offset, limit=2)
        assert (page["rows"], page["total"], page["me"]) == (whole[offset : offset + 2], 7, None)


@pytest.mark.parametrize(
    ("wins", "limit", "shown"),
    [(99, 3, [99, 40, 30]), (25, 3, [30, 25, 20]), (1, 3, [20, 10, 1]), (25, 1, [25])],
)
async def test_around_me_is_a_full_page(node, ana, wins, limit, shown):
    await listed(node, WINS, [40, 30, 20, 10])
    ask = {"board": "wins", "mode": "aces-up", "limit": limit, "around_me": True}
    assert (await ana.ok("leaderboard", **ask))["offset"] == 0
    await put(node, WINS, {ana.id: wins})
    page = await ana.ok("leaderboard", **ask)
    assert [row["value"] for row in page["rows"]] == shown
    assert page["me"] in page["rows"]


async def test_only_a_live_page_is_pushed_and_it_hears_of_other_nodes(start_node, connect, ana, bo):
    def pushes(wire):
        return [message for message in wire.all("leaderboard") if "re" not in message]

    other = await start_node()
    live, stopped, plain = [await connect(other) for _ in range(3)]
    for wire in plain, stopped, live:
        await wire.ok("leaderboard", board="wins", mode="aces-up", live=wire is not plain)
    await stopped.ok("unwatch_leaderboard")
    await play_out(await race_between(ana, bo), {ana: 4, bo: 1})
    await live.wait("leaderboard", total=1)
    await ana.ok("rename", name="Anabel")
    await eventually(lambda: pushes(live)[-1]["rows"][0]["player"]["name"] == "Anabel")
    assert (len(pushes(live)), pushes(stopped), pushes(plain)) == (2, [], [])


async def test_a_player_who_becomes_a_bot_comes_off_every_board_and_stays_off(
    node, connect, ana, bo
):
    await play_out(await dealt(node, ana, bo, kind="quick"), {ana: 5, bo: 1})
    await daily(node, ana, 3, days_ago=40)
    assert len(await boards_listing(node, ana)) == 8
    race = await dealt(node, ana, bo, kind="quick")
    await connect(node, token=ana.token, bot=True)
    over = await play_out(race, {ana: 5, bo: 1})
    await ana.ok("leave", race=await race_between(ana, mode="vegas-3"))
    assert await boards_listing(node, ana) == []
    assert column(over, "rating") == {ana.id: None, bo.id: None}


@pytest.mark.parametrize("fate", ["banned", "erased"])
async def test_a_late_result_does_not_bring_back_a_removed_player(node, ana, bo, fate):
    store, key = store_of(node), players.player_key(ana.id)
    await play_out(await dealt(node, ana, bo, kind="quick"), {ana: 5, bo: 1})
    await daily(node, ana, 3, days_ago=40)
    race = await dealt(node, ana, bo, kind="quick", mode="vegas-1")
    await ana.play(race, *PAYS, "finish")
    if fate == "banned":
        await store.call("HSET", key, "banned", 1)
        await ladder_admin.settle(store, ana.id)
    else:
        await store.call("DEL", key)
        await ladder_admin.erase(store, ana.id)
    await bo.play(race, "d", "finish")
    await bo.over(race)
    assert await boards_listing(node, ana) == []
    await bo.refused("not_found", "profile", player=ana.id)
    if fate == "erased":
        assert set(await store.call("KEYS", f"{key}*")) <= {seats.history_key(ana.id)}


async def test_a_row_that_an_interrupted_ban_left_behind_is_not_shown(node, ana):
    ids = await listed(node, WINS, [3, 2, 1])
    await store_of(node).call("HSET", players.player_key(ids[0]), "banned", 1)
    page = await ana.ok("leaderboard", board="wins", mode="aces-up", limit=2)
    assert [(row["rank"], row["value"]) for row in page["rows"]] == [(1, 2), (2, 1)]
    assert page["total"] == 2


async def test_bad_requests_name_their_field(ana):
    for fault in (
        {"board": "luck"},
        {"period": "year"},
        {"limit": 0},
        {"limit": 101},
        {"offset": -1},
        {"offset": 10**30},
        {"day": "2027-02-30"},
        {"day": "20270101"},
        {"day": "2027-01-01", "board": "wins"},
    ):
        fields = {"board": "daily", "mode": "aces-up", **fault}
        assert next(iter(fault)) in await ana.refused("bad_message", "leaderboard", **fields)
    for day in "0001-01-01", "9999-12-31":
        assert await values(ana, "daily", day=day) == {}
    for player in "", "p000000000000", f"{ana.id}}}:races":
        await ana.refused("not_found", "profile", player=player)
    assert [totals["mode"] for totals in (await ana.ok("profile"))["modes"]] == list(MODES)


async def test_the_command_prints_a_board_as_text_and_as_json(node, tmp_path):
    def command(*args):
        env = {"SAMEDEAL_CONFIG_DIR": str(tmp_path), "SAMEDEAL_SERVER": node.url}
        return asyncio.to_thread(samedeal, "leaderboard", *args, env=env)

    merits = [merit_of(208, 119_990), merit_of(-7, 5000)]
    ids = await listed(node, LeaderboardId("best", "vegas-3"), merits, ["[red]Kim", "[red]Kim"])
    lines = (await command("best", "--mode", "vegas-3")).stdout.splitlines()
    assert [line.split() for line in lines[2:4]] == [
        ["1", "[red]Kim", f"#{ids[0][-6:]}", "$208", "1:59.9"],
        ["2", "[red]Kim", f"#{ids[1][-6:]}", "-$7", "0:05.0"],
    ]
    page = json.loads((await command("best", "--mode=vegas-3", "--offset=1", "--json")).stdout)
    assert (page["total"], [row["value"] for row in page["rows"]]) == (2, [-7])
    refused = await command("daily", "--day", "yesterday")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "day: must be a date" in refused.stderr
