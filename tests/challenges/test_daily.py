"""The daily deal, over the wire."""

import asyncio

from samedeal_protocol.shuffle import commitment_of
from samedeal_server.deals.rules import Deal
from samedeal_server.values import DAY, day_of
from tests.support.challenges import once_public, play_to, scores, seen_by
from tests.support.clock import skip_ahead
from tests.support.ladder import SEED, dealt, store_of
from tests.support.wire import analysis_of, cards_in


async def test_the_daily_deal_is_one_deal_and_one_attempt_on_every_node(start_node, connect):
    one, other = await start_node(), await start_node()
    ana, bo = await connect(one), await connect(other)
    again = await connect(other, token=ana.token)
    hers, his, same = await asyncio.gather(
        *(p.ok("daily", mode="vegas-3") for p in (ana, bo, again))
    )
    assert hers["race"] == same["race"] != his["race"]
    assert hers["commitment"] == his["commitment"]
    assert (await ana.board(hers["race"]))["board"] == (await bo.board(his["race"]))["board"]
    wanted = {"seats": 1, "time_limit": 600, "undo": "safe", "watch": "sealed"}
    assert wanted.items() <= hers["settings"].items()
    assert hers["day"] == day_of(hers["starts_at"]).isoformat()
    assert hers["opens_at"] == (hers["starts_at"] // DAY + 1) * DAY + 600_000


async def test_a_daily_deal_stays_closed_until_the_next_day_has_its_own(node, ana, bo):
    first = await ana.ok("daily", mode="aces-up")
    race = first["race"]
    await ana.play(race, "d", "finish")
    assert (await ana.over(race))["seed"] is None
    for request in "record", "analysis", "replay":
        await bo.refused("not_allowed", request, race=race)
    assert cards_in(bo.seen) == set()

    await skip_ahead(node, DAY / 1000 + 601)
    await node.node.app.runtime.scheduler.beat()
    assert (await analysis_of(bo, race))["winnable"] is True
    assert (await bo.ok("record", race=race))["seed"]


def test_a_day_begins_at_midnight_utc():
    assert [day_of(DAY - 1).isoformat(), day_of(DAY).isoformat()] == ["1970-01-01", "1970-01-02"]


async def test_the_days_standings_are_its_leaderboard(node, ana, bo, cy, connect):
    before = await ana.ok("watch_daily", mode="aces-up")
    code = before["challenge"]
    assert (before["race"], before["bot_score"], before["closes_at"] % DAY) == (None, None, 0)
    helped, banned = await connect(node), await connect(node)
    for player, score in (ana, 2), (bo, 4), (cy, 6), (banned, 7), (helped, 8):
        race = (await player.ok("daily", mode="aces-up"))["race"]
        if player is helped:
            await player.ok("hint", race=race)
        await play_to(player, race, score)
    await node.node.app.moderation.ban(banned.id)

    (tried,) = (await ana.ok("list_challenges"))["dailies"]
    assert (tried["challenge"], tried["mine"]["rank"], tried["ranked"]) == (code, 3, 3)
    assert (await ana.ok("leaderboard", board="daily", mode="aces-up"))["me"]["rank"] == 3
    shown = await seen_by(helped, code)
    assert (shown["mine"]["rank"], shown["mine"]["unlisted"]) == (None, "hint")
    assert 0 < shown["bot_score"] <= 48
    assert (await helped.ok("play_challenge", challenge=code))["race"] == race
    assert (await ana.ok("list_challenges"))["challenges"] == []


async def test_only_protocol_2_is_pushed_its_ghosts(node, ana, connect):
    await play_to(ana, (await ana.ok("daily", mode="aces-up"))["race"], 1)
    for protocol, count in (1, 0), (2, 1):
        player = await connect(node, protocol=protocol)
        await player.board((await player.ok("daily", mode="aces-up"))["race"])
        assert len(player.all("ghosts")[:1]) == count


async def test_a_past_day_can_be_practised_and_a_day_without_a_deal_is_not_given_one(node, ana, bo):
    first = await ana.ok("daily", mode="aces-up")
    opening = (await ana.board(first["race"]))["board"]
    await skip_ahead(node, DAY / 1000 + 601)
    code = (await bo.ok("watch_daily", mode="aces-up", day=first["day"]))["challenge"]
    assert (await once_public(bo, code))["bot_score"]
    await bo.refused("wrong_phase", "play_challenge", challenge=code)
    practice = await bo.ok("practise_challenge", challenge=code)
    assert ((await bo.board(practice["race"]))["board"], practice["day"]) == (opening, None)
    for day in "2020-01-01", "2999-01-01":
        await bo.refused("not_found", "watch_daily", mode="aces-up", day=day)


async def test_a_day_that_the_first_release_began_keeps_its_deal_and_attempts(node, ana, bo, cy):
    day, store = day_of(ana.welcome["now"]).isoformat(), store_of(node)
    app, key = node.node.app, f"sd:daily:{day}:aces-up"
    effects = app.races.writer.effects
    app.races.writer.effects = tuple(e for e in effects if e != app.challenges.attempts.count)
    stored = {"kind": "daily", "day": day, "secret_until": await store.now() + 2 * DAY}
    hers, his = await dealt(node, ana, **stored), await dealt(node, bo, **stored)
    await play_to(ana, hers, 3)
    deal = Deal.from_seed(SEED, "server").model_dump_json()
    await store.call("HSET", key, "deal", deal, ana.id, hers, bo.id, his)
    app.races.writer.effects = effects

    await play_to(bo, his, 5)
    assert (await ana.ok("daily", mode="aces-up"))["race"] == hers
    assert (await cy.ok("daily", mode="aces-up"))["commitment"] == commitment_of(SEED)
    shown = await cy.ok("watch_daily", mode="aces-up")
    assert (scores(shown), shown["playing"]) == ([("Bo", 5), ("Ana", 3)], 1)
