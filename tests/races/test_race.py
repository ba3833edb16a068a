"""A race from its lobby to its rematch, over real sockets."""

import asyncio

import pytest

from samedeal_protocol.events.races import Record
from samedeal_protocol.shuffle import commitment_of, deck_of
from samedeal_server.races.rules.record import faults_in
from tests.support.clock import skip_ahead
from tests.support.wire import cards_in, column, eventually, race_between


async def finish(race, *players):
    for player in players:
        await player.play(race, "finish")
    return await players[0].over(race)


async def test_two_players_see_each_others_scores_and_get_a_record_that_verifies(ana, bo):
    race = await race_between(ana, bo, seed="first")
    await ana.score(race, 5)
    await bo.scored(race, ana, score=5)
    await bo.score(race, 2)
    await ana.scored(race, bo, score=2)
    over = await finish(race, ana, bo)
    assert column(over, "rank") == {ana.id: 1, bo.id: 2}
    assert (over["seed"], over["commitment"]) == ("first", commitment_of("first"))
    assert faults_in(Record.model_validate(await bo.ok("record", race=race))) == []


@pytest.mark.parametrize("countdown", [0, 0.1])
async def test_every_phase_is_pushed_under_a_higher_version_on_any_node(
    start_node, connect, countdown
):
    ana, bo = await connect(await start_node()), await connect(await start_node())
    race = await race_between(ana, bo, countdown=countdown)
    await finish(race, ana, bo)
    await bo.over(race)
    for player in ana, bo:
        pushed = [m for m in player.all("race") if "re" not in m]
        assert [m["phase"] for m in pushed if m["phase"] != "lobby"] == [
            "countdown",
            "running",
            "over",
        ]
        versions = [m["version"] for m in pushed]
        assert versions == sorted(set(versions))


async def test_the_countdown_shows_the_commitment_and_no_card(ana):
    lobby = await ana.ok("create", mode="vegas-3", deal="any", countdown=30)
    assert lobby["commitment"] is None
    counting = await ana.ok("start", race=lobby["race"])
    assert (counting["phase"], len(counting["commitment"])) == ("countdown", 64)
    await ana.refused("wrong_phase", "move", race=lobby["race"], seq=1, move="d")
    assert cards_in(ana.seen) == set()


async def test_the_host_removes_a_player_who_cannot_come_back(ana, bo, cy):
    race = (await ana.ok("create", mode="aces-up", deal="any"))["race"]
    await bo.ok("join", race=race)
    await cy.refused("race_full", "join", race=race)
    await bo.refused("not_allowed", "remove_player", race=race, player=ana.id)
    await ana.ok("remove_player", race=race, player=bo.id)
    await bo.until(lambda m: m["type"] == "race" and bo.id not in column(m, "name"))
    await bo.refused("not_allowed", "join", race=race)
    await cy.ok("join", race=race)


async def test_the_longest_seated_takes_over_and_the_last_to_leave_cancels(ana, bo, cy):
    race = (await ana.ok("create", mode="aces-up", deal="any", seats=4))["race"]
    await ana.ok("add_bot", race=race)
    for player in bo, cy:
        await player.ok("join", race=race)
    assert (await ana.ok("leave", race=race))["host"] == bo.id
    await bo.ok("leave", race=race)
    assert (await cy.ok("leave", race=race))["phase"] == "cancelled"
    await ana.refused("wrong_phase", "join", race=race)


async def test_a_lobby_that_nobody_touches_is_cancelled(start_node, connect):
    node = await start_node(lobby_minutes=0.01)
    ana = await connect(node)
    race = (await ana.ok("create", mode="aces-up", deal="any"))["race"]
    await ana.wait("race", race=race, phase="cancelled")
    assert (await connect(node, token=ana.token)).welcome["races"] == []


async def test_leaving_stops_a_seat_without_a_move(ana, bo):
    race = await race_between(ana, bo, seed="leave")
    board = await ana.score(race, 2)
    await ana.ok("leave", race=race)
    await bo.scored(race, ana, seq=board["seq"], score=2, status="finished")
    await ana.refused("wrong_phase", "move", race=race, seq=board["seq"] + 1, move="d")
    assert column(await finish(race, bo), "rank") == {ana.id: 1, bo.id: 2}
    assert len(column(await ana.ok("record", race=race), "moves")[ana.id]) == board["seq"]


async def test_a_player_who_leaves_in_the_countdown_does_not_hold_the_race_open(node, ana, bo):
    race = (await ana.ok("create", mode="aces-up", deal="any", countdown=30))["race"]
    await bo.ok("join", race=race)
    await ana.ok("start", race=race)
    assert (await bo.ok("leave", race=race))["phase"] == "countdown"
    await skip_ahead(node, 30)
    assert (await finish(race, ana))["ending"] == "all_stopped"


@pytest.mark.parametrize("limit", ["time_limit", "idle_limit"])
async def test_the_clock_ends_a_race_and_every_board_is_sent_as_finished(ana, bo, limit):
    race = await race_between(ana, bo, **{limit: 1})
    assert (await bo.over(race))["ending"] == limit
    assert (await bo.board(race))["status"] == "finished"
    await ana.refused("wrong_phase", "move", race=race, seq=1, move="d")


async def test_a_move_keeps_the_idle_limit_off(node, ana, bo):
    race = await race_between(ana, bo, idle_limit=200)
    before = (await bo.wait("scores"))["idle_at"]
    await asyncio.sleep(0.05)
    await ana.play(race, "d")
    assert (await bo.scored(race, ana, seq=1))["idle_at"] >= before + 50
    await skip_ahead(node, 200)
    over = await bo.over(race)
    (moved,) = column(await ana.ok("record", race=race), "times")[ana.id]
    assert over["ends_at"] - over["starts_at"] == moved + 200_000


@pytest.mark.parametrize("request_", ["record", "rematch", "replay"])
async def test_a_request_just_behind_the_last_move_finds_the_race_over(node, ana, request_):
    race = await race_between(ana)
    node.node.app.runtime.scheduler.claiming = False
    await ana.send("move", race=race, seq=1, move="finish")
    await ana.ok(request_, race=race)
    assert column(await ana.over(race), "rank") == {ana.id: 1}


async def test_leaving_in_the_countdown_is_pushed_at_once_and_shows_no_card(ana, bo):
    race = (await ana.ok("create", mode="aces-up", deal="any", countdown=30))["race"]
    await bo.ok("join", race=race)
    await ana.ok("start", race=race)
    await bo.ok("leave", race=race)
    await ana.scored(race, bo, status="finished")
    await bo.scored(race, bo, status="finished")
    assert cards_in([ana.seen, bo.seen]) == set()


async def test_a_player_hears_that_they_have_stopped_before_any_rivals_board(ana, bo):
    race = await race_between(ana, bo)
    stopped = await ana.play(race, "finish")
    rivals = await ana.wait("board", race=race, player=bo.id)
    assert ana.seen.index(stopped) < ana.seen.index(rivals)


async def test_a_copy_that_is_dropped_while_it_is_being_confirmed_is_opened_again(
    node, ana, monkeypatch
):
    race, rooms = await race_between(ana), node.node.app.races.cache
    await ana.ok("unwatch", race=race)
    closed = await rooms.open(race)

    async def stall(player):
        closed.used_at -= 60
        await rooms.sweep()

    monkeypatch.setattr(closed, "confirm", stall)
    assert await rooms.current(race) is rooms.by_code[race] is not closed


async def test_a_repeated_move_is_played_once_even_after_the_end(ana):
    race = await race_between(ana)
    for seq, move in (1, "d"), (1, "d"), (2, "finish"), (2, "finish"), (1, "d"):
        board = await ana.ok("move", race=race, seq=seq, move=move)
    assert (board["seq"], board["board"]["stock"]) == (2, 44)


async def test_two_tabs_show_one_game(node, connect, ana):
    race = await race_between(ana)
    tab = await connect(node, token=ana.token)
    assert tab.welcome["races"] == [race]
    await tab.ok("join", race=race)
    await tab.play(race, "d")
    await ana.wait("board", seq=1)
    await ana.refused("out_of_order", "move", race=race, seq=1, move="finish")


async def test_a_new_name_reaches_rivals_other_tabs_and_the_next_visit(node, connect, ana, bo):
    race = await race_between(ana, bo)
    tab = await connect(node, token=ana.token)
    await ana.ok("rename", name=" Zoë\u202e 🂡 ")
    await bo.until(lambda m: m["type"] == "race" and column(m, "name")[ana.id] == "Zoë 🂡")
    assert (await tab.wait("player"))["player"]["name"] == "Zoë 🂡"
    again = await connect(node, token=ana.token)
    assert (again.welcome["player"]["name"], again.welcome["races"]) == ("Zoë 🂡", [race])


async def test_a_rematch_keeps_players_settings_and_tally_and_the_first_link_follows(ana, bo, cy):
    first = race = await race_between(ana, bo, undo="off", time_limit=99)
    commitments = set()
    for winner, loser in (ana, bo), (bo, ana), (ana, bo):
        await winner.play(race, "d")
        over = await finish(race, winner, loser)
        commitments.add(over["commitment"])
        offered = await loser.ok("rematch", race=race)
        assert (offered["phase"], offered["settings"]) == ("lobby", over["settings"])
        await winner.wait("race", race=race, rematch=offered["race"])
        race = (await winner.ok("rematch", race=race))["race"]
        assert race == offered["race"]
    assert (column(over, "wins"), len(commitments)) == ({ana.id: 2, bo.id: 1}, 3)
    assert (await cy.ok("watch", race=first, newest=True))["race"] == race
    await cy.refused("not_allowed", "rematch", race=first)


async def test_both_asking_for_a_rematch_at_once_makes_one(start_node, connect):
    ana, bo = await connect(await start_node()), await connect(await start_node())
    race = await race_between(ana, bo)
    await finish(race, ana, bo)
    hers, his = await asyncio.gather(ana.ok("rematch", race=race), bo.ok("rematch", race=race))
    assert hers["race"] == his["race"]
    await ana.board(his["race"])


async def test_the_first_link_seats_a_newcomer_in_a_declined_rematch(ana, bo, cy):
    first = await race_between(ana, bo)
    await finish(first, ana, bo)
    race = (await ana.ok("rematch", race=first))["race"]
    assert (await bo.ok("leave", race=race))["phase"] == "lobby"
    assert (await cy.ok("join", race=first))["race"] == race


async def test_a_deal_can_be_replayed_once_its_race_is_over(ana, bo, cy):
    race = await race_between(ana, bo)
    await cy.refused("wrong_phase", "replay", race=race)
    seed = (await finish(race, ana, bo))["seed"]
    again = await cy.ok("replay", race=race)
    await cy.ok("ready", race=again["race"])
    assert (again["source"], again["settings"]["undo"]) == ("replay", "free")
    columns = (await cy.board(again["race"]))["board"]["columns"]
    assert columns == [[card] for card in deck_of(seed)[:4]]


async def test_a_house_bot_is_labelled_and_plays(ana):
    race = (await ana.ok("create", mode="vegas-3", deal="any", countdown=0))["race"]
    bot = (await ana.ok("add_bot", race=race, strength="hard"))["players"][1]
    assert (bot["bot"], bot["strength"], bot["ready"]) == (True, "hard", True)
    await ana.refused("race_full", "add_bot", race=race)
    await ana.ok("ready", race=race)
    await ana.until(lambda m: m["type"] == "scores" and column(m, "seq")[bot["id"]] >= 2)


async def test_the_running_total_charges_each_deal_and_keeps_what_it_pays(node, connect, ana):
    rest = [card for card in deck_of("total") if card != "AS"]
    deck = " ".join(["AS", *rest])
    abandoned = await race_between(ana, mode="vegas-1", deck=deck)
    assert (await ana.board(abandoned))["total"] == -52
    assert (await ana.play(abandoned, "t1>f"))["total"] == -47

    second = await race_between(ana, mode="vegas-3")
    assert (await ana.board(second))["total"] == -99
    await ana.ok("leave", race=second)
    assert (await connect(node, token=ana.token)).welcome["total"] == -99

    off = await race_between(ana, mode="vegas-3", running_total=False)
    assert (await ana.board(off))["total"] is None
    await ana.ok("leave", race=abandoned)
    assert (await ana.board(await race_between(ana, mode="vegas-3")))["total"] == -52


async def test_a_raced_vegas_deal_is_not_in_the_running_total(node, connect, ana, bo):
    await finish(await race_between(ana, bo, mode="vegas-3"), ana, bo)
    assert (await connect(node, token=ana.token)).welcome["total"] == 0


async def test_a_crowd_on_two_nodes_fills_exactly_the_seats(start_node, connect):
    nodes = [await start_node(), await start_node()]
    host, *crowd = [await connect(nodes[n % 2]) for n in range(60)]
    race = (await host.ok("create", mode="aces-up", deal="any", seats=40, countdown=0))["race"]
    replies = await asyncio.gather(*(player.ask("join", race=race) for player in crowd))
    seated = [player for player, reply in zip(crowd, replies, strict=True) if "code" not in reply]
    assert len(seated) == 39
    await host.ok("start", race=race)
    await asyncio.gather(*(player.play(race, "d") for player in seated))
    await host.until(lambda m: m["type"] == "scores" and sum(column(m, "seq").values()) == 39)


async def test_a_token_is_stored_only_as_its_hash(node, ana):
    store = node.node.app.store
    (key,) = await store.call("KEYS", f"*{ana.id}*")
    secret = ana.token.removeprefix(ana.id)
    assert secret not in " ".join(await store.call("HGETALL", key))


async def test_cached_races_are_let_go_when_nobody_follows_them(node, ana, bo, monkeypatch):
    monkeypatch.setattr("samedeal_server.runtime.cache.LINGER", 0)
    await race_between(ana, bo)
    for player in ana, bo:
        await player.close()
    await eventually(lambda: not node.node.app.races.cache.by_code)
    assert node.node.presence.by_player == {}


async def test_house_bots_of_one_strength_are_told_apart(ana):
    race = (await ana.ok("create", mode="aces-up", deal="any", seats=4))["race"]
    for _ in range(3):
        lobby = await ana.ok("add_bot", race=race, strength="medium")
    assert [player["name"] for player in lobby["players"][1:]] == ["Jack", "Jack 2", "Jack 3"]
