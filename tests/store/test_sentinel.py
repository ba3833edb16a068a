"""Failover on a real primary, a replica and three Sentinels."""

import asyncio
import signal
from urllib.parse import quote

import pytest

import samedeal
from samedeal_server.races.rules.record import faults_in
from samedeal_server.store.errors import CannotStart
from samedeal_server.store.format import open_store
from tests.support.probes import health_becomes
from tests.support.processes import RedisProcess, free_port, wait_for
from tests.support.wire import eventually, race_between


@pytest.fixture
def spawn_sentinel(tmp_path):
    started = []

    def spawn(port, *lines):
        started.append(sentinel := RedisProcess(tmp_path / f"s{len(started)}", durable=False))
        settings = [
            f"bind 127.0.0.1\nport {sentinel.port}",
            f"sentinel monitor main 127.0.0.1 {port} 2",
            "sentinel down-after-milliseconds main 1500",
            "sentinel failover-timeout main 3000",
            *lines,
        ]
        (sentinel.folder / "sentinel.conf").write_text("\n".join(settings))
        sentinel.flags = ["sentinel.conf", "--sentinel"]
        return sentinel.start()

    yield spawn
    for sentinel in started:
        sentinel.kill()


class Group:
    def __init__(self, spawn_redis, spawn_sentinel):
        self.primary = spawn_redis("--repl-diskless-sync-delay", "0")
        self.replica = spawn_redis("--replicaof", "127.0.0.1", str(self.primary.port))
        wait_for(lambda: "state=online" in self.primary.say("INFO replication"))
        self.sentinels = [spawn_sentinel(self.primary.port) for _ in range(3)]
        for sentinel in self.sentinels:
            wait_for(lambda s=sentinel: "slaves=1,sentinels=3" in s.say("INFO sentinel"))
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        self.url = f"redis+sentinel://{hosts}/main"

    async def replicated(self):
        self.primary.say("INCR mark")
        await eventually(lambda: self.replica.say("GET mark") == self.primary.say("GET mark"))

    async def promoted(self):
        await eventually(lambda: "role:master" in self.replica.say("INFO replication"), 60)


@pytest.fixture
def group(spawn_redis, spawn_sentinel):
    return Group(spawn_redis, spawn_sentinel)


async def test_moves_lost_in_a_failover_are_sent_again(group, start_node):
    first, second = await start_node(redis=group.url), await start_node(redis=group.url)
    async with samedeal.connect(first.url) as ana, samedeal.connect(second.url) as bo:
        hers = await ana.create("aces-up", deal="any", countdown=0)
        his = await bo.join(hers.code)
        await asyncio.gather(hers.ready(), his.ready())
        await asyncio.gather(ana.until(lambda: hers.board), bo.until(lambda: his.board))
        await hers.play("d")
        await group.replicated()

        group.replica.say("CONFIG SET masterauth wrong")
        group.primary.say("CLIENT KILL TYPE replica")
        for race, move in (hers, "d"), (hers, "d"), (his, "d"), (his, "finish"):
            await race.play(move)
        journal = f"GET sd:race:{{{hers.code}}}:journal"
        assert group.primary.say(journal).count(" d") == 4
        assert group.replica.say(journal).count(" d") == 1
        group.primary.kill()
        await group.promoted()

        # He has finished and does nothing more, and she is in the middle of a move.
        await hers.play("finish")
        async with asyncio.timeout(30):
            await asyncio.gather(hers.result(), his.result())
        record = await his.record()
    assert [player.moves for player in record.players] == [
        ["d", "d", "d", "finish"],
        ["d", "finish"],
    ]
    assert faults_in(record) == []


@pytest.mark.silent_redis
async def test_nodes_leave_a_frozen_primary_and_stay_away_when_it_wakes(group, start_node, connect):
    # The first Sentinel in the URL never answers.
    group.sentinels[0].freeze()
    nodes = await start_node(redis=group.url), await start_node(redis=group.url)
    ana, bo = [await connect(node) for node in nodes]
    race = await race_between(ana, bo)
    await group.replicated()
    group.primary.freeze()
    await ana.refused("unavailable", "move", race=race, seq=1, move="d")
    await group.promoted()
    await eventually(lambda: "sd:nodes\r\n:2" in group.replica.say("PUBSUB NUMSUB sd:nodes"))
    for node in nodes:
        await health_becomes(node, 200)
    group.primary.process.send_signal(signal.SIGCONT)
    await ana.play(race, "d", "d")
    await bo.scored(race, ana, seq=2)
    assert group.replica.say(f"GET sd:race:{{{race}}}:journal").count(" d") == 2


async def test_sentinels_over_tls_with_passwords_and_then_without_any_sentinel(
    spawn_redis, spawn_sentinel, certificate, start_node, connect
):
    (cert, key), redis_port, sentinel_port = certificate, free_port(), free_port()
    tls = {"tls-cert-file": cert, "tls-key-file": key, "tls-ca-cert-file": cert}
    tls["tls-auth-clients"] = "no"
    flags = [word for name, value in tls.items() for word in (f"--{name}", value)]
    redis = spawn_redis("--tls-port", str(redis_port), "--requirepass", "one", *flags)
    sentinel = spawn_sentinel(
        redis_port,
        *(f'{name} "{value}"' for name, value in tls.items()),
        f"tls-port {sentinel_port}\ntls-replication yes",
        "requirepass t+w/o=\nsentinel auth-pass main one",
    )
    options = f"sentinel_password=t+w/o=&ssl_ca_certs={quote(cert)}"
    node = await start_node(
        redis=f"rediss+sentinel://:one@127.0.0.1:{sentinel_port}/main?{options}"
    )
    ana = await connect(node)
    race = await race_between(ana)

    sentinel.kill()
    subscriptions = node.node.app.runtime.news.gaps
    redis.kill()
    redis.start()
    await eventually(lambda: node.node.app.runtime.news.gaps > subscriptions)
    await health_becomes(node, 200)
    await ana.play(race, "d")


async def test_a_mistaken_sentinel_url_is_explained(spawn_redis, spawn_sentinel):
    sentinel = spawn_sentinel(spawn_redis().port)
    with pytest.raises(CannotStart, match="no Sentinel names a primary called other"):
        await open_store(f"redis+sentinel://127.0.0.1:{sentinel.port}/other")
    with pytest.raises(CannotStart, match=r"redis\+sentinel://HOST"):
        await open_store(sentinel.url)
