"""Nothing piles up in the store: every key expires, has a bound, or is a player's result."""

import asyncio
import re
from pathlib import Path

import pytest

import samedeal_server
from samedeal_protocol.games import MODES
from samedeal_server.admin.commands.foresight import Foresight
from samedeal_server.admin.store import cases, unexamined
from samedeal_server.challenges.store import lists
from samedeal_server.coaching import store as coaching
from samedeal_server.deals import store as deals
from samedeal_server.deals.rules import Deal, Pool
from samedeal_server.ladder.store import runs
from samedeal_server.players import store as players
from samedeal_server.races.store import live, offers, plans, seats
from samedeal_server.solver import budgets
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments import store as tournaments
from samedeal_server.values import DAY
from samedeal_server.webhooks import store as webhooks
from samedeal_server.webhooks.commands.checking import send_test
from tests.support import keys
from tests.support.challenges import attempt, challenge_by, play_to
from tests.support.clock import skip_ahead
from tests.support.ladder import dealt, store_of
from tests.support.receivers import receive  # noqa: F401
from tests.support.tournaments import next_race, organise
from tests.support.wire import PATIENCE, analysis_of, eventually, race_between

LIMITS = [
    (live, "RECENT_KEPT"),
    (seats, "HISTORY"),
    (lists, "KEPT"),
    (runs, "KEPT"),
    (webhooks, "MOST_WAITING"),
    (webhooks, "FAILURES_KEPT"),
    (cases, "MOST_CASES"),
    (cases, "MOST_ACTS"),
    (unexamined, "MOST"),
    (coaching, "CHARTED"),
    (tournaments, "FINISHED_LISTED"),
    (tournaments, "SCHEDULED_KEPT"),
]
CHANNELS = {"sd:players", "sd:nodes", "sd:admins", "sd:node:*", "sd:tournaments:entered"}
RESTORING = "sd:restoring:"
"""What an interrupted restore leaves, the next one or the next node deletes."""
STEMS = {"race_key": keys.RACE, "player_key": keys.PLAYER, "tournament_key": keys.CUP}


class Inspector:
    def __init__(self, store):
        self.store, self.met = store, set()

    async def look(self, *, swept=False):
        """A walk is not atomic, so a key is at fault only if it stays so."""
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while True:
            faults, met = await keys.walk(self.store, swept=swept)
            self.met |= met
            if not faults:
                return
            assert None not in met and asyncio.get_running_loop().time() < deadline, faults
            await asyncio.sleep(0.2)

    async def meet(self, name):
        await eventually(lambda: self.store.call("KEYS", name))
        await self.look()


async def duel(race, winner, loser):
    await winner.play(race, "d")
    await winner.score(race, 5)
    await winner.play(race, "finish")
    return await play_to(loser, race, 1)


async def play_races(node, inspector, ana, bo, cy):
    for _ in range(2):
        race = await race_between(ana, bo, listed=True)
        await cy.ok("watch", race=race)
        await inspector.meet("sd:race:*:watchers")
        await inspector.meet("sd:roster:*")
        await duel(race, ana, bo)
        await cy.ok("report", player=ana.id, race=race)
        solo = await race_between(ana)
        await ana.play(solo, *["d"] * 10, "finish")
        await ana.over(solo)
        await ana.ok("coach", race=solo)
        await ana.until(lambda m, solo=solo: m.get("lesson") and m["race"] == solo)
    await analysis_of(ana, race, players=[])
    await ana.ok("try_from", race=race, seq=1)
    await ana.ok("rematch", race=race)
    await inspector.meet("sd:player:*:offer")
    # A roll call's key goes as soon as everyone has answered.
    offers.call_roll(commit := Commit(), race, ["nobody"])
    await store_of(node).commit(commit)
    await ana.ok("hint", race=await dealt(node, ana, seed="bounds"))
    await race_between(cy, mode="vegas-1")
    lobby = (await bo.ok("create", mode="aces-up", deal="any", seats=3))["race"]
    await bo.ok("add_bot", race=lobby)
    await plans.save(store_of(node), lobby, "b1", 0, ("d",))
    await inspector.look()


async def play_the_ladder(node, inspector, ana, bo, cy):
    await ana.ok("queue", mode="aces-up")
    await inspector.look()
    await bo.ok("queue", mode="aces-up")
    race = (await ana.wait("race", kind="quick"))["race"]
    await skip_ahead(node, 3)
    await duel(race, ana, bo)
    for player in cy, ana:
        await player.ok("queue", mode="aces-up")
        race = (await player.ok("accept_run"))["race"]
        await skip_ahead(node, 3)
        await play_to(player, race, 0)
    await play_to(ana, (await ana.ok("daily", mode="aces-up"))["race"], 0)
    link = await challenge_by(ana)
    await attempt(ana, link)
    await attempt(bo, link)
    await bo.ok("challenge_back", challenge=link)
    await cy.ok("play_challenge", challenge=link)
    await inspector.look()


async def play_tournaments(node, inspector, host, ana, bo):
    for format in "swiss", "knockout":
        known = {board["race"] for player in (ana, bo) for board in player.all("board")}
        code = (await organise(host, [ana, bo], format=format, rounds=1, listed=True))["tournament"]
        await duel(await next_race(ana, known), ana, bo)
        await host.wait("tournament", tournament=code, phase="over")
    league = {"format": "league", "round_length": 600, "repeat": True}
    for plan in {}, {"format": "series"}, {"format": "arena", "duration": 600}, league:
        code = (await organise(host, start=False, rounds=1, **plan))["tournament"]
        await host.ok("add_tournament_bots", tournament=code, count=2)
        await host.ok("start_tournament", tournament=code)
    await organise(host, [ana], **league, rounds=1, start=False)
    soon = store_of(node).clock.unix() + DAY
    timed = await organise(host, [bo], start=False, listed=True, starts_at=soon, approval=True)
    for deal in "winnable", "playable":
        code = (await organise(host, [ana, bo], start=False, deal=deal))["tournament"]
        await inspector.meet(f"sd:deals:*:{code}")
    # Skipping ahead does not bring a Unix time nearer.
    await host.ok("cancel_tournament", tournament=timed["tournament"])
    # With no node taking timers, a result waits for its tournament.
    known = {board["race"] for player in (ana, bo) for board in player.all("board")}
    await organise(host, [ana, bo], rounds=1)
    race = await next_race(ana, known)
    await bo.board(race)
    node.node.app.runtime.scheduler.claiming = False
    for player in ana, bo:
        await player.play(race, "finish")
    await node.node.app.races.writer.catch_up(race)
    await inspector.look()
    node.node.app.runtime.scheduler.claiming = True


async def moderate(node, inspector, connect, ana, bo, cy):
    app, mod, leaver = node.node.app, await connect(node, protocol=2), await connect(node)
    await app.moderation.appoint(mod.id, True)
    await mod.ok("moderate", deed="lock_name", player=cy.id)
    await mod.ok("moderate", deed="ban", player=bo.id)
    await cy.ok("report", player=ana.id)
    for _ in range(3):
        await ana.ok("new_token")
    await play_to(leaver, await race_between(leaver), 0)
    await leaver.ok("erase_me", confirm=leaver.id)
    await send_test(app.store, *await webhooks.subscriptions(app.store))
    await inspector.meet("sd:erased")


async def test_after_every_feature_is_played_each_key_expires_or_has_a_bound(
    start_node,
    connect,
    monkeypatch,
    receive,  # noqa: F811
):
    for module, limit in LIMITS:
        monkeypatch.setattr(module, limit, 1)
    monkeypatch.setattr(players, "MOST_TOKENS", 2)
    monkeypatch.setattr(budgets, "COACH", 32)
    monkeypatch.setattr("samedeal_server.ladder.commands.fair_play.too_fast", lambda _: False)
    # With no game examined, their queue stays full.
    monkeypatch.setattr(Foresight, "on_due", lambda *_: asyncio.sleep(0))
    broken = (await receive("500 Broken")).hook(unlisted=True)
    node = await start_node(
        no_rate_limits=False,
        message_burst=10_000,
        arena_every_minutes=1440,
        webhooks={"hook": broken},
    )
    app, store = node.node.app, store_of(node)
    inspector = Inspector(store)
    for pool in (Pool(mode, kind) for mode in MODES for kind in ("winnable", "playable")):
        await deals.add(store, pool, [Deal.shuffled() for _ in range(20)])
    host, ana, bo, cy, idler = [await connect(node, protocol=2) for _ in range(5)]
    await race_between(idler)
    await play_races(node, inspector, ana, bo, cy)
    await play_the_ladder(node, inspector, ana, bo, cy)
    await play_tournaments(node, inspector, host, ana, bo)
    await moderate(node, inspector, connect, ana, bo, cy)

    async def all_is_abandoned():
        """Only the walk, the webhook and the server's own next arena are left waiting."""
        await skip_ahead(node, 8 * 24 * 3600)
        await asyncio.sleep(0.2)
        waiting = {timer.partition(":")[2] for timer in await store.call("ZRANGE", "sd:due", 0, -1)}
        return waiting <= {
            "all",
            "hook",
            *await tournaments.scheduled(store),
        } and not await store.call("KEYS", "sd:player:*:races")

    await eventually(all_is_abandoned)
    await app.retention.on_due("all")
    await inspector.look(swept=True)
    assert keys.KEYS.keys() - inspector.met == set(), "declared, but nothing above writes it"


@pytest.mark.parametrize(
    "write",
    [
        ("SET", "sd:new", 1),
        ("SET", "sd:race:{K7M2QX}:new", 1, "EX", 60),
        ("SET", "sd:race:{K7M2QX}:journal", "of no race"),
        ("ZADD", "sd:player:{p1}:history", 1, "K7M2QX"),
        ("RPUSH", "sd:webhook:{hook}:failures", "for good"),
        ("ZADD", "sd:live", 1, "K7M2QX"),
        ("ZADD", "sd:recent", *range(2 * live.RECENT_KEPT + 2)),
        ("ZADD", "sd:board:aces-up:best:all", 1, "p1"),
    ],
    ids=lambda write: write[1],
)
async def test_the_walk_notices(redis_url, write):
    store = Store(redis_url)
    await store.call(*write)
    faults, _ = await keys.walk(store)
    await store.close()
    assert list(faults) == [write[1]]


def test_every_key_that_the_source_names_is_declared():
    """So one that the test above never has written cannot slip past it."""
    undeclared = []
    for file in Path(samedeal_server.__file__).parent.rglob("*.py"):
        source = file.read_text("utf-8")
        for function, stem in STEMS.items():
            source = re.sub(rf'f"\{{(\w+\.)?{function}\(\w+\)\}}', f'"{stem}', source)
        source = re.sub(r'f"\{[\w.]+_key\(\w+\)\}', '"sd:*', source)
        for text in re.findall(r'"(sd:[^"\s]+)"', source):
            name = re.sub(r"\{[^{}*]+\}", "*", text).replace("{{*}}", "{*}")
            start = re.compile(re.escape(name).replace(r"\*", ".*") + r"(:|$|(?<=:))")
            if not any(map(start.match, [*keys.KEYS, *CHANNELS, RESTORING])):
                undeclared.append(f"{file.name}: {text}")
    assert undeclared == []
