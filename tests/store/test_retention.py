"""What a player has played stays. What only house bots have, or nobody, does not."""

import asyncio
import json
from pathlib import Path

import pytest

from samedeal_server.admin.store.retention import CAUGHT_UP
from samedeal_server.players import store as players
from samedeal_server.players.store import player_key
from samedeal_server.races.store import races, seats
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.rules import league, organising, retention, takedowns
from samedeal_server.tournaments.store import tournament_key
from samedeal_server.values import DAY
from tests.support import keys
from tests.support.challenges import play_to
from tests.support.clock import skip_ahead
from tests.support.ladder import store_of
from tests.support.processes import samedeal
from tests.support.tournaments import by_player, next_race, organise, paired, raced, started
from tests.support.wire import Wire, eventually, race_between

RELEASE = Path(__file__).parents[1] / "compatibility" / "release-1"


async def days(node, *names):
    lives = await store_of(node).batch([("PTTL", name) for name in names])
    return [None if life == -1 else round(life / DAY) if life > 0 else "gone" for life in lives]


async def cup(node, host, *people, moves=True, rounds=1):
    """A Swiss of four. Gives its code, the races of its people, and those of its bots alone."""
    code = (await organise(host, people, start=False, rounds=rounds))["tournament"]
    await host.ok("add_tournament_bots", tournament=code, count=4 - len(people))
    await host.ok("start_tournament", tournament=code)
    theirs = [await next_race(person) for person in people]
    for person, race in zip(people, theirs, strict=True):
        await person.play(race, *(["d"] if moves else []), "finish")
    if rounds > 1:
        await host.ok("hold_tournament", tournament=code)
    await skip_ahead(node, 3600)

    async def round_is_over():
        state = (await tournaments.load(store_of(node), code)).state
        return not any(match.racing for match in state.present) and state

    state = await eventually(round_is_over)
    return code, theirs, [match.race for match in state.present if match.race not in theirs]


@pytest.mark.parametrize(
    ("settings", "played", "unplayed"),
    [({}, None, 7), ({"tournament_days": 365, "record_days": 3}, 365, 3)],
)
async def test_only_what_a_player_moved_in_is_kept(start_node, connect, settings, played, unplayed):
    node = await start_node(**settings)
    host, ana, bo = [await connect(node) for _ in range(3)]
    code, (hers,), (bots,) = await cup(node, host, ana)
    kept = tournament_key(code), races.race_key(hers), races.journal_key(hers)
    assert await days(node, *kept) == [played] * 3
    assert await days(node, races.race_key(bots)) == [unplayed]
    code, idle, bots = await cup(node, host, bo, moves=False)
    lapsing = tournament_key(code), *map(races.race_key, idle + bots), races.journal_key(*idle)
    assert await days(node, *lapsing) == [unplayed] * 4


async def test_a_ruling_keeps_a_tournament_and_a_rename_does_not(node, ana, bo):
    code, _, _ = await cup(node, ana, bo, moves=False)
    await store_of(node).call("PEXPIRE", tournament_key(code), 2 * DAY)
    await bo.ok("rename", name="Bob")
    assert await days(node, tournament_key(code)) == [2]
    state = (await tournaments.load(store_of(node), code)).state
    table, match = next((n, m) for n, m in enumerate(state.present, 1) if 0 in m.seats)
    points = {state.entries[number].id: 0.5 for number in match.seats}
    await ana.ok("set_result", tournament=code, round=1, table=table, points=points, note="Drawn")
    assert await days(node, tournament_key(code)) == [None]


def test_a_cancelled_or_removed_tournament_is_judged_once_its_races_have_ended():
    lives = retention.Lives(played=None, unplayed=7, taken_down=90)
    racing = paired(started("swiss", 2))
    cancelled, removed = organising.cancel(racing), takedowns.take_down(racing)
    assert retention.life_of(cancelled, lives) is None
    assert retention.life_of(raced(cancelled, lambda _: None), lives) == 7
    assert retention.life_of(raced(cancelled, lambda _: 3), lives) is None
    removed = raced(removed, lambda _: None)
    assert retention.life_of(removed, lives) == 90
    assert retention.life_of(takedowns.put_back(removed), lives) is None


async def test_a_tournament_goes_on_when_a_table_has_expired(node, start_node, connect, ana, bo):
    code, _, (bots,) = await cup(node, ana, bo, rounds=2)
    await store_of(node).call("DEL", races.race_key(bots), races.journal_key(bots))
    reader = await connect(await start_node())
    assert "may have expired" in await reader.refused("not_found", "record", race=bots)
    state = (await tournaments.load(store_of(node), code)).state
    table, match = next((n, m) for n, m in enumerate(state.present, 1) if m.race == bots)
    points = {state.entries[number].id: 0.5 for number in match.seats}
    await ana.ok("set_result", tournament=code, round=1, table=table, points=points, note="Drawn")
    await ana.ok("resume_tournament", tournament=code)
    await ana.wait("tournament", tournament=code, round=2)
    assert len((await ana.ok("tournament_round", tournament=code, round=1))["tables"]) == 2


async def test_a_rename_and_an_erasure_pass_over_an_expired_tournament(node, ana, bo):
    kept, _, _ = await cup(node, ana, bo)
    expired = (await organise(ana, [bo], rounds=1, start=False))["tournament"]
    await ana.ok("add_tournament_bots", tournament=expired)
    await ana.ok("start_tournament", tournament=expired)
    await skip_ahead(node, 3600)
    await ana.wait("tournament", tournament=expired, phase="over")
    await store_of(node).call("DEL", tournament_key(expired))

    async def name():
        return by_player(await ana.ok("watch_tournament", tournament=kept), "player")[bo.id]["name"]

    await bo.ok("rename", name="Bob")
    assert await name() == "Bob"
    await node.node.app.moderation.erase(bo.id)
    assert await name() == "Erased player"


async def test_a_tournament_whose_next_one_has_expired_can_be_run_again(node, ana, bo):
    code, _, _ = await cup(node, ana, bo)

    async def next_after_a_walk():
        await node.node.app.retention.on_due("all")
        return (await bo.ok("watch_tournament", tournament=code))["next"]

    for _ in range(2):
        sequel = (await ana.ok("rerun_tournament", tournament=code))["tournament"]
        assert await next_after_a_walk() == sequel
        await ana.ok("cancel_tournament", tournament=sequel)
        await store_of(node).call("DEL", tournament_key(sequel))
        assert await next_after_a_walk() is None
    assert await days(node, tournament_key(code)) == [None]


def test_a_league_does_not_repeat_a_season_that_has_expired():
    over = raced(paired(started("series", 2, rounds=1)), lambda _: 3).but(repeat=True)
    assert league.wants_next_season(over)
    assert not league.wants_next_season(retention.without_next("K7M2QX", over.but(next="K7M2QX")))


async def test_an_account_lapses_once_nothing_shows_it(node, connect):
    store, walk = store_of(node), node.node.app.retention.on_due
    guests = host, idler, player, gambler, seated, moderator = [
        await connect(node) for _ in range(6)
    ]
    code, _, _ = await cup(node, host)
    await play_to(player, await race_between(player), 0)
    for guest, race in [
        (idler, await race_between(idler)),
        (gambler, await race_between(gambler, mode="vegas-1", running_total=False)),
    ]:
        await guest.play(race, "finish")
        await guest.over(race)
    await race_between(seated)
    await node.node.app.moderation.appoint(moderator.id, True)
    accounts = [player_key(guest.id) for guest in guests]
    await walk("all")
    assert await days(node, *accounts) == [None] * 6

    await store.call("DEL", tournament_key(code), *(seats.history_key(g.id) for g in guests))
    await eventually(lambda: store.call("ZSCORE", "sd:due", "retention:all"))
    await skip_ahead(node, 24 * 3600)
    await eventually(lambda: _has_expiry(store, accounts[0], accounts[1]))
    assert await days(node, *accounts) == [30, 30, None, None, None, None]
    assert await store.call("KEYS", f"*{host.id}*") == accounts[:1]
    await race_between(host)
    assert await days(node, accounts[0]) == [None]


async def _has_expiry(store, *names):
    return all(life > 0 for life in await store.batch([("PTTL", name) for name in names]))


async def test_what_an_earlier_release_left_unplayed_gets_an_expiry(node, ana, bo):
    store = store_of(node)
    real, (hers,), (bots,) = await cup(node, ana, bo)
    empty, _, tables = await cup(node, ana)
    await store.call("HSET", analysis := f"{races.race_key(bots)}:analysis", "deal", "{}")
    unplayed = [tournament_key(empty), *map(races.race_key, [bots, *tables]), analysis]
    await store.batch([("PERSIST", name) for name in unplayed])
    await node.node.app.retention.on_due("all")
    assert await days(node, *unplayed) == [90] * 5
    assert await days(node, tournament_key(real), races.race_key(hers), CAUGHT_UP) == [None] * 3


async def test_the_walk_takes_no_result_from_the_first_releases_store(redis_url, start_node):
    restore = ("admin", "restore", RELEASE / "store.jsonl", "--redis", redis_url)
    assert (await asyncio.to_thread(samedeal, *restore)).returncode == 0
    node, lines = await start_node(), (RELEASE / "store.jsonl").read_text("utf-8").splitlines()
    items = [item for item in map(json.loads, lines) if "key" in item]
    lasting = [item["key"] for item in items if item["expires_at"] is None]
    assert {keys.RACE, keys.CUP, keys.PLAYER} <= set(map(keys.pattern_of, lasting))
    await node.node.app.retention.on_due("all")
    assert await days(node, *lasting) == [None] * len(lasting)
    assert (await keys.walk(store_of(node), swept=True))[0] == {}


async def test_one_address_can_found_only_so_many_tournaments_in_a_day(start_node, connect):
    node = await start_node(no_rate_limits=False, tournaments_per_day=2)
    ana, bo = await connect(node), await connect(node)
    plan = {"name": "Cup", "format": "swiss", "mode": "aces-up"}
    await ana.refused("bad_message", "create_tournament", **plan, starts_at=1)
    code = (await ana.ok("create_tournament", **plan))["tournament"]
    await ana.ok("cancel_tournament", tournament=code)
    await bo.ok("rerun_tournament", tournament=code)
    assert "this address" in await bo.refused("rate_limited", "create_tournament", **plan)
    await ana.refused("rate_limited", "rerun_tournament", tournament=code)


async def test_a_token_too_many_ends_the_oldest_other_one(node, ana, connect, monkeypatch):
    monkeypatch.setattr(players, "MOST_TOKENS", 3)
    oldest = await connect(node, token=(await ana.ok("new_token"))["token"])
    await asyncio.sleep(0.01)
    newer = [(await ana.ok("new_token"))["token"] for _ in range(2)]
    await oldest.closed()
    for token in ana.token, *newer:
        assert (await connect(node, token=token)).id == ana.id
    await (wire := await Wire.open(node.url)).refused("bad_token", "hello", token=oldest.token)
    await wire.close()
