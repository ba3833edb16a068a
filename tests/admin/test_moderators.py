"""Reports, and what a moderator does and undoes, on default settings."""

import pytest

from tests.support.challenges import attempt, challenge_by, play_to, scores, seen_by
from tests.support.ladder import PAYS, dealt, play_out, values
from tests.support.probes import get
from tests.support.tournaments import by_player, finish_with, next_race, organise, play_rounds
from tests.support.wire import cards_in, column


@pytest.fixture
async def node(start_node):
    return await start_node(no_rate_limits=False)


async def boards(reader, mode="aces-up"):
    names = "best", "wins", "rating", "bankroll", "daily"
    return {
        (name, period): await values(reader, name, mode, period=period)
        for name in names
        for period in ("day", "all")
    }


async def act(moderator, deed, player=None, **about):
    """Its number in the log."""
    about |= {"player": player.id} if player else {}
    return (await moderator.ok("moderate", deed=deed, **about))["acts"][0]["act"]


async def queue(moderator):
    return (await moderator.ok("cases"))["cases"]


async def test_a_held_race_counts_once_it_is_released(node, ana, bo, moderator, every_game_is_held):
    race = await dealt(node, ana, bo, kind="quick")
    over = await play_out(race, {bo: 1, ana: 4})
    assert (column(over, "rank")[ana.id], over["unrated"]) == (1, "held")
    empty = await boards(ana)
    assert not any(empty.values())
    assert [case["game"]["held"] for case in await queue(moderator)] == [True, True]

    await act(moderator, "release", bo, race=race)
    assert await boards(ana) == empty
    number = await act(moderator, "release", ana, race=race)
    assert await act(moderator, "release", ana, race=race) == number
    released = await boards(ana)
    assert released["wins", "day"] == {ana.id: 1}
    assert released["rating", "all"][ana.id] > 1500 > released["rating", "all"][bo.id]
    assert await queue(moderator) == []
    await ana.until(lambda m: m["type"] == "race" and column(m, "rating")[ana.id])

    await moderator.ok("undo_act", act=number)
    assert (await boards(ana), len(await queue(moderator))) == (empty, 1)
    await act(moderator, "release", ana, race=race)
    assert await boards(ana) == released


async def test_a_held_game_waits_for_one_verdict_and_the_last_is_undone_first(
    node, ana, moderator, every_game_is_held
):
    race = await dealt(node, ana)
    await play_out(race, {ana: 4})
    await act(moderator, "lock_name", ana, race=race, only_queued=True)
    assert [case["race"] for case in await queue(moderator)] == [race]

    struck = await act(moderator, "strike", ana, race=race, only_queued=True)
    stale = {"deed": "release", "player": ana.id, "race": race, "only_queued": True}
    await moderator.refused("wrong_phase", "moderate", **stale)
    assert await values(ana, "best") == {}

    released = await act(moderator, "release", ana, race=race)
    await moderator.refused("wrong_phase", "undo_act", act=struck)
    assert await values(ana, "best") == {ana.id: 4}
    for number in released, struck:
        await moderator.ok("undo_act", act=number)
    assert [case["game"]["held"] for case in await queue(moderator)] == [True]


async def test_striking_a_best_game_brings_back_the_one_before(node, ana, moderator):
    races = [await dealt(node, ana) for _ in range(3)]
    for race, score in zip(races, (2, 4, 3), strict=True):
        await play_out(race, {ana: score})
    before, bests = await boards(ana), []
    numbers = []
    for race in races[1], races[2], races[0]:
        numbers.append(await act(moderator, "strike", ana, race=race))
        bests.append((await values(ana, "best")).get(ana.id))
    assert bests == [3, 2, None]
    assert {past["unlisted"] for past in (await ana.ok("profile"))["races"]} == {"struck"}
    for number in numbers * 2:
        await moderator.ok("undo_act", act=number)
    assert await boards(ana) == before


async def test_a_best_game_whose_race_has_expired_comes_back_too(node, ana, moderator):
    old, new = await dealt(node, ana), await dealt(node, ana)
    await play_out(old, {ana: 2})
    await node.node.app.store.call("DEL", f"sd:race:{{{old}}}")
    await play_out(new, {ana: 4})
    await act(moderator, "strike", ana, race=new)
    assert await values(ana, "best") == {ana.id: 2}


async def test_a_struck_vegas_game_pays_nothing_even_if_struck_during_a_ban(
    node, ana, bo, moderator
):
    race = await dealt(node, ana, mode="vegas-3")
    await ana.play(race, *PAYS, "finish")
    await ana.over(race)
    assert await values(bo, "bankroll", "vegas-3") == {ana.id: -47}
    ban = await act(moderator, "ban", ana)
    strike = await act(moderator, "strike", ana, race=race)
    assert not any((await boards(bo, "vegas-3")).values())
    await moderator.ok("undo_act", act=ban)
    assert await values(bo, "bankroll", "vegas-3", period="day") == {ana.id: -52}
    assert await values(bo, "best", "vegas-3") == {}
    await moderator.ok("undo_act", act=strike)
    assert (
        await values(bo, "bankroll", "vegas-3")
        == await values(bo, "best", "vegas-3")
        == {ana.id: -47}
    )


async def test_a_sealed_replay_waits_until_the_moderator_cannot_play_it(
    ana, moderator, every_game_is_held
):
    race = await play_to(ana, (await ana.ok("daily", mode="aces-up"))["race"], 3)
    every_game_is_held.clear()
    await moderator.refused("not_allowed", "sealed_frames", race=race, player=ana.id)
    await queue(moderator)
    assert cards_in(moderator.seen) == set()
    own = (await moderator.ok("daily", mode="aces-up"))["race"]
    await moderator.refused("not_allowed", "sealed_frames", race=race, player=ana.id)
    await play_to(moderator, own, 1)
    frames = await moderator.ok("sealed_frames", race=race, player=ana.id)
    assert frames["frames"][-1]["score"] == 3
    await moderator.refused("not_allowed", "frames", race=race, player=ana.id)

    await act(moderator, "release", ana, race=race)
    assert scores(await ana.ok("watch_daily", mode="aces-up"))[0] == ("Ana", 3)
    assert (await values(ana, "daily"))[ana.id] == 3
    await act(moderator, "strike", ana, race=race)
    assert (await ana.ok("watch_daily", mode="aces-up"))["mine"]["unlisted"] == "struck"
    assert list(await values(ana, "daily")) == [moderator.id]


async def test_reports_of_one_thing_are_one_case_within_a_limit(ana, bo, cy, moderator):
    for reporter, reason in (bo, "Rude"), (bo, "Again"), (cy, None):
        await reporter.ok("report", player=ana.id, reason=reason)
    (case,) = await queue(moderator)
    assert (case["player"]["name"], case["reports"], case["reasons"]) == ("Ana", 2, ["Rude"])
    await cy.refused("not_found", "report", player="nobody")
    await cy.refused("bad_message", "report", race="K7M2QX")
    replies = [await bo.ask("report", player=ana.id) for _ in range(12)]
    assert replies[-1]["code"] == "rate_limited"
    number = await act(moderator, "dismiss", ana)
    assert await queue(moderator) == []
    await moderator.ok("undo_act", act=number)
    assert await queue(moderator) == [case]


async def test_a_locked_name_stays_until_it_is_undone(node, ana, bo, moderator, connect):
    race = await dealt(node, ana, bo)
    await play_out(race, {bo: 1, ana: 2})
    number = await act(moderator, "lock_name", ana)
    given = (await ana.wait("player"))["player"]["name"]
    assert "locked" in await ana.refused("not_allowed", "rename", name="Ana")
    assert (
        (await connect(node, token=ana.token, name="Ana")).welcome["player"]["name"]
        == given
        != "Ana"
    )
    assert column(await bo.ok("record", race=race), "name")[ana.id] == given
    (logged,) = (await moderator.ok("undo_act", act=number))["acts"]
    assert (logged["was"], logged["by"]["name"], logged["undone"]) == ("Ana", "Mod", True)
    assert column(await bo.ok("record", race=race), "name")[ana.id] == "Ana"
    await ana.ok("rename", name="Anna")


async def test_a_ban_reaches_podiums_pairings_and_challenges_and_is_undone(
    node, ana, bo, cy, moderator
):
    past = (await organise(cy, [ana, bo], rounds=1))["tournament"]
    await play_rounds(past, {ana: 4, bo: 1})
    challenge = await challenge_by(bo)
    await attempt(ana, challenge, 2)
    coming = (await organise(cy, [ana, bo, cy], start=False))["tournament"]
    before, sheet = await boards(bo), await get(node, f"/t/{past}/standings.csv")

    number = await act(moderator, "ban", ana)
    assert await ana.closed() == 1008
    assert not any(ana.id in rows for rows in (await boards(bo)).values())
    shown = await bo.ok("watch_tournament", tournament=past)
    assert by_player(shown, "rank") == {bo.id: 1, ana.id: 4}
    assert "Ana" not in (await get(node, f"/t/{past}/standings.csv"))[1]
    assert scores(await seen_by(bo, challenge)) == []
    await cy.ok("start_tournament", tournament=coming)
    (table,) = (await cy.ok("tournament_round", tournament=coming, round=1))["tables"]
    assert {seat["id"] for seat in table["seats"]} == {bo.id, cy.id}

    await moderator.ok("undo_act", act=number)
    assert (await boards(bo), await get(node, f"/t/{past}/standings.csv")) == (before, sheet)
    assert scores(await seen_by(bo, challenge)) == [("Ana", 2)]
    assert (
        by_player(await bo.ok("watch_tournament", tournament=coming), "status")[ana.id] == "active"
    )


async def test_a_removed_tournament_is_hidden_and_goes_on_when_put_back(node, ana, bo, moderator):
    code = (await organise(ana, [ana, bo], name="Rude", listed=True, rounds=2))["tournament"]
    first = await next_race(ana)
    await ana.score(first, 1)
    await bo.ok("report", tournament=code)
    assert (await queue(moderator))[0]["title"] == "Rude"
    number = await act(moderator, "remove_tournament", tournament=code)
    await ana.over(first)
    shown = await bo.ok("watch_tournament", tournament=code)
    assert (shown["name"], shown["phase"], shown["standings"]) == (
        "Removed tournament",
        "cancelled",
        [],
    )
    assert (await bo.ok("tournaments"))["listed"] == []
    assert "Rude" not in (await get(node, f"/t/{code}"))[1]

    await moderator.ok("undo_act", act=number)
    assert (await bo.ok("tournaments"))["listed"][0]["name"] == "Rude"
    second = await next_race(ana, [first])
    for player, score in (bo, 1), (ana, 4):
        await finish_with(player, second, score)
    assert by_player(await bo.wait("tournament", phase="over"), "points") == {ana.id: 2, bo.id: 0}


@pytest.mark.parametrize("revoked", [False, True])
async def test_nobody_else_can_do_any_of_it(node, ana, bo, moderator, revoked):
    race = await dealt(node, bo)
    await play_out(race, {bo: 1})
    number = await act(moderator, "strike", bo, race=race)
    assert (moderator.welcome["moderator"], "moderator" in ana.welcome) == (True, False)
    await moderator.refused("not_allowed", "moderate", deed="ban", player=moderator.id)
    await node.node.app.moderation.appoint(moderator.id, False)
    asks = {
        "cases": {},
        "acts": {},
        "undo_act": {"act": number},
        "moderate": {"deed": "ban", "player": bo.id},
        "sealed_frames": {"race": race, "player": bo.id},
    }
    for type, fields in asks.items():
        await (moderator if revoked else ana).refused("not_allowed", type, **fields)
