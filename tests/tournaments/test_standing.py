"""Players are told where they stand, and are in one rated race at a time."""

import pytest

from samedeal_protocol.excerpts import DEFAULT_WINDOW
from samedeal_server.ladder.store import queue
from samedeal_server.tournaments.rules import entries, organising
from samedeal_server.tournaments.rules.excerpts import StandingsExcerpts
from samedeal_server.tournaments.rules.pictures import tournament_of
from tests.support.tournaments import (
    NOW,
    by_player,
    entry,
    finish_with,
    lobby,
    next_race,
    organise,
    paired,
    play_rounds,
    started,
)
from tests.support.wire import column

every_format = pytest.mark.parametrize("format", ["series", "swiss", "knockout"])


@pytest.fixture
async def host(node, connect):
    return await connect(node, name="Host")


async def ruled(player, race, note):
    """By player, what the race shows once it has this ruling."""

    def rulings(message):
        return {row["id"]: row.get("ruled") for row in message["players"]}

    def shows_it(m):
        about = (m["type"], m.get("race")) == ("race", race)
        return about and any(r and r["note"] == note for r in rulings(m).values())

    return rulings(await player.until(shows_it))


async def move(host, code, player, device):
    key = (await host.ok("entry_key", tournament=code, player=player.id))["key"]
    await device.ok("claim_entry", tournament=code, key=key)
    return key


@every_format
async def test_a_tournament_race_ends_a_wait_and_bars_another(node, host, ana, bo, format):
    code = (await organise(host, [ana, bo], format=format, pause=600, start=False))["tournament"]
    await ana.ok("queue", mode="aces-up")
    await host.ok("start_tournament", tournament=code)
    race, store = await next_race(ana), node.node.app.store
    assert await queue.tickets(store) == []
    await ana.wait("unqueued")
    assert (await bo.ok("queue", mode="aces-up"))["race"] == race
    assert await queue.tickets(store) == []
    await bo.play(race, "finish")
    assert (await bo.ok("queue", mode="aces-up"))["race"] is None


async def test_taking_over_a_seat_ends_a_wait(node, host, ana, bo, cy):
    code = (await organise(host, [ana, bo]))["tournament"]
    await cy.ok("queue", mode="aces-up")
    await move(host, code, ana, cy)
    assert await queue.tickets(node.node.app.store) == []


@pytest.mark.parametrize("earlier", ["quick match", "tournament"])
async def test_a_race_dealt_to_a_player_in_a_rated_one_is_not_rated(host, ana, bo, cy, earlier):
    if earlier == "tournament":
        await organise(host, [ana, cy])
    else:
        for player in ana, cy:
            await player.ok("queue", mode="aces-up")
    first = (await ana.wait("race"))["race"]
    await organise(host, [ana, bo], rounds=1)
    second = await next_race(bo)
    for player in ana, bo:
        await player.play(second, "d", "finish")
    assert first != second
    assert (await bo.over(second))["unrated"] == "overlap"


async def test_a_ruling_shows_on_its_race_and_leaves_the_ratings(host, ana, bo):
    code = (await organise(host, [ana, bo], rounds=1))["tournament"]
    (race,), _ = await play_rounds(code, {ana: 2, bo: 1})
    played = column(await ana.over(race), "rating")
    points = {ana.id: 0, bo.id: 1}
    await host.ok("set_result", tournament=code, round=1, table=1, points=points, note="Help")
    assert await ruled(ana, race, "Help") == {
        id: {"note": "Help", "points": earned} for id, earned in points.items()
    }
    assert column(await host.ok("watch", race=race), "rating") == played


async def test_each_score_that_is_set_in_a_series_keeps_its_own_reason(host, ana, bo, cy):
    code = (await organise(host, [ana, bo, cy], format="series", rounds=1))["tournament"]
    (race,), *_ = await play_rounds(code, {ana: 2, bo: 1, cy: 1})
    for player, score, note in (ana, 0, "Help"), (bo, 9, "Froze"):
        points = {player.id: score}
        await host.ok("set_result", tournament=code, round=1, table=1, points=points, note=note)
    assert await ruled(cy, race, "Froze") == {
        ana.id: {"note": "Help", "score": 0},
        bo.id: {"note": "Froze", "score": 9},
        cy.id: None,
    }


async def test_the_lender_of_a_phone_does_not_rename_the_champion(host, ana, bo, cy):
    code = (await organise(host, [ana, bo], rounds=1))["tournament"]
    race = await next_race(ana)
    await move(host, code, ana, cy)
    assert (await cy.board(race))["status"] == "playing"
    await cy.ok("rename", name="Cyrus")
    await finish_with(cy, race, 2)
    await finish_with(bo, race, 1)
    assert column(await bo.over(race), "name")[cy.id] == "Ana"
    await cy.ok("rename", name="Cyril")
    assert (
        by_player(await bo.ok("watch_tournament", tournament=code), "player")[cy.id]["name"]
        == "Ana"
    )
    await ana.ok("rename", name="Anna")
    assert (
        by_player(await bo.ok("watch_tournament", tournament=code), "player")[cy.id]["name"]
        == "Anna"
    )


async def test_a_dead_phone_cannot_enter_twice_and_can_take_its_entry_back(host, ana, bo, cy):
    code = (await organise(host, [ana, bo]))["tournament"]
    race = await next_race(ana)
    key = await move(host, code, ana, cy)
    assert "was moved" in await ana.refused("not_allowed", "join_tournament", tournament=code)
    assert (await ana.ok("watch_tournament", tournament=code))["standings"][0][
        "moved_from"
    ] == ana.id
    used = await ana.refused("not_allowed", "claim_entry", tournament=code, key=key, check=True)
    assert "has been used" in used
    await host.refused("not_allowed", "claim_entry", tournament=code)
    checked = await ana.ok("claim_entry", tournament=code, check=True)
    assert list(by_player(checked, "rank")) == [cy.id, bo.id]
    back = await ana.ok("claim_entry", tournament=code)
    assert list(by_player(back, "rank")) == [ana.id, bo.id]
    await ana.play(race, "d")
    await cy.refused("not_allowed", "claim_entry", tournament=code)
    await cy.ok("join_tournament", tournament=code)


@pytest.mark.parametrize("start", [False, True])
async def test_a_removal_holds_for_both_devices_of_a_moved_entry(host, ana, bo, cy, start):
    code = (await organise(host, [ana, bo, host], start=start))["tournament"]
    await move(host, code, ana, cy)
    removal = await host.ok("remove_entrant", tournament=code, player=cy.id)
    assert removal.get("removed") == (None if start else [ana.id, cy.id])
    await ana.refused("not_allowed", "claim_entry", tournament=code)
    assert "removed you" in await ana.refused("not_allowed", "join_tournament", tournament=code)


def excerpt_for(state, player):
    return StandingsExcerpts(state, tournament_of(state, NOW)).tournament(player, DEFAULT_WINDOW)


def test_in_a_large_field_a_reader_hears_of_their_own_bye_removal_or_move_only():
    state = paired(started("knockout", 40))
    assert [excerpt_for(state, id).byes for id in ("p20", "p30")] == [["p20"], None]
    state = entries.claim(organising.issue_key(state, "p30", "key"), entry(99).player, "key")
    assert "p30" in [row.moved_from for row in excerpt_for(state, "p30").standings]
    state = organising.remove(lobby("swiss", 40), "p7")
    assert [excerpt_for(state, id).removed for id in ("p7", "p8")] == [["p7"], None]
