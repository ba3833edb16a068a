"""The `App` is the whole product but its sockets."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

import samedeal_protocol
import samedeal_server
from samedeal_protocol.requests.ladder import Queue
from samedeal_server.app import App
from samedeal_server.config import Config
from samedeal_server.ladder.commands.profiles import profile_of
from samedeal_server.races.store import races, seats
from samedeal_server.store.format import open_store
from tests.support.processes import QUIET
from tests.support.wire import eventually


@pytest.fixture
async def app(redis_url):
    app = App(await open_store(redis_url), Config(**QUIET))
    await app.start()
    yield app
    await app.stop()


async def test_a_rated_race_with_no_socket_gives_a_rating_and_a_career(app):
    players = [(await app.accounts.new_guest(name, False))[0] for name in ("Ana", "Bo")]
    for number, player in enumerate(players):
        await app.ladder.quick_match.enter(player, Queue(mode="aces-up"), number)

    async def match():
        return (await seats.open_races(app.store, [players[0].id]))[0]

    (code,) = await eventually(match)
    cached = await app.races.cache.open(code)
    await eventually(lambda: cached.table.running)
    for player in players:
        for seq, move in enumerate(["d", "finish"], 1):
            await app.races.moves.play(cached, player.id, seq, move)

    async def is_over():
        return (await races.load(app.store, code)).race.ended

    await eventually(is_over)
    for player in players:
        totals = (await profile_of(app.store, player.id, 0)).modes[0]
        assert (totals.rating, totals.rated, totals.games) == (1500, 1, 1)


async def test_sockets_add_no_effect_and_no_timer(app, node):
    def wiring(app):
        return (
            len(app.races.writer.effects),
            len(app.tournaments.writer.after_change),
            len(app.accounts.relabel_steps),
            set(app.runtime.scheduler.handlers),
        )

    assert wiring(node.node.app) == wiring(app)


def test_no_two_classes_of_the_server_or_the_protocol_share_a_name():
    homes = defaultdict(list)
    for package in samedeal_server, samedeal_protocol:
        for path in Path(package.__file__).parent.rglob("*.py"):
            for node in ast.parse(path.read_text("utf-8")).body:
                if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                    homes[node.name].append(path.name)
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
