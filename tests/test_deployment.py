"""The Compose file, and its proxy's own configuration before two real nodes."""

import asyncio
import json
import os
import shlex
import shutil
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

import samedeal
from samedeal_server.store.program import find_server
from tests.support.probes import get, health_becomes, metrics_of
from tests.support.processes import free_port
from tests.support.wire import Wire, eventually, race_between

ROOT = Path(__file__).parents[1]


def compose(folder=ROOT, **env):
    plugin = shutil.which("docker") and not subprocess.call(["docker", "compose", "version"])
    command = ["docker", "compose"] if plugin else ["docker-compose"]
    command += "config", "--format", "json"
    return json.loads(subprocess.check_output(command, cwd=folder, env={**os.environ, **env}))


def test_only_the_proxy_is_exposed():
    file = compose(SITE="https://cards.example")
    services = file["services"]
    assert [name for name, service in services.items() if service.get("ports")] == ["proxy"]
    assert all(file["networks"][name]["internal"] for name in services["store"]["networks"])
    assert not set(services["store"]["networks"]) & set(services["proxy"]["networks"])
    assert services["proxy"]["environment"]["SITE"] == "https://cards.example"
    for address in services["proxy"]["environment"]["NODES"].split():
        node = services[address.removesuffix(":8000")]
        assert node["environment"]["SAMEDEAL_PUBLIC_URL"] == "https://cards.example"


def test_the_operator_s_two_files_have_the_last_word(tmp_path):
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    (tmp_path / ".env").write_text("SITE=https://cards.example\n")
    usual = compose(tmp_path)["services"]["node1"]["environment"]
    assert usual["SAMEDEAL_PUBLIC_URL"] == "https://cards.example"

    own = {name: f"own-{number}" for number, name in enumerate([*usual, "SAMEDEAL_ORIGINS"])}
    (tmp_path / "samedeal.env").write_text("".join(f"{k}={v}\n" for k, v in own.items()))
    services = compose(tmp_path)["services"]
    assert services["node1"]["environment"] == services["node2"]["environment"] == own


async def test_the_store_s_flags_are_durable_and_the_health_check_tells(
    spawn_redis, start_node, connect
):
    services = compose()["services"]
    redis = spawn_redis("--appendonly", "no", *services["store"]["command"][1:])
    assert "always" in redis.say("CONFIG GET appendfsync")
    environment = services["node1"]["environment"]
    node = await start_node(
        redis=redis.url, trusted_proxies=environment["SAMEDEAL_TRUSTED_PROXIES"]
    )
    token = (await connect(node)).token
    _, *words = services["node1"]["healthcheck"]["test"]
    words = [word.replace("http://127.0.0.1:8000", node.url) for word in words]

    async def check():
        return await asyncio.to_thread(subprocess.call, words, env={"PATH": os.environ["PATH"]})

    assert await check() == 0
    redis.kill()
    await health_becomes(node, 503)
    assert await check() == 1
    redis.start()
    await health_becomes(node, 200)
    await connect(node, token=token)


def test_the_manual_s_repair_starts_a_separate_redis_after_a_power_cut(spawn_redis):
    manual = (ROOT / "docs/operations.md").read_text("utf-8").splitlines()
    (line,) = (line for line in manual if "valkey-check-aof --fix" in line)
    server = find_server(print)
    tool = server.with_name(server.name.replace("server", "check-aof"))
    redis = spawn_redis("--appendonly", "yes", "--appendfsync", "always")
    redis.say("SET sd:move kept")
    redis.kill()
    (log,) = redis.folder.glob("appendonlydir/*.incr.aof")
    log.write_bytes(spoilt := log.read_bytes() + bytes(4096))
    line = line.replace("valkey-check-aof", shlex.quote(str(tool)))
    subprocess.run(["sh", "-c", line], cwd=redis.folder, input=b"y\n", check=True)
    assert "kept" in redis.start().say("GET sd:move")
    assert [copy.read_bytes() for copy in redis.folder.glob("kept-*/*.incr.aof")] == [spoilt]


@pytest.fixture
def spawn_proxy(tmp_path):
    started = []

    def spawn(site, nodes):
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path),
            "XDG_DATA_HOME": str(tmp_path),
            "BIND": "127.0.0.1",
            "HTTP_PORT": str(free_port()),
            "SITE": site,
            "NODES": " ".join(node.url.removeprefix("http://") for node in nodes),
        }
        started.append(subprocess.Popen(["caddy", "run"], cwd=ROOT / "deploy", env=env))
        return SimpleNamespace(url=site, root=tmp_path / "caddy/pki/authorities/local/root.crt")

    yield spawn
    for proxy in started:
        proxy.kill()
        proxy.wait()


async def test_a_race_over_tls_across_both_nodes(start_node, spawn_proxy):
    nodes = await start_node(), await start_node()
    proxy = spawn_proxy(f"https://localhost:{free_port()}", nodes)
    await eventually(proxy.root.exists)

    async def enter():
        with suppress(OSError):
            trust = ssl.create_default_context(cafile=proxy.root)
            return await (await Wire.open(proxy.url, ssl=trust, origin=proxy.url)).hello()

    ana, bo = await eventually(enter), await eventually(enter)
    assert [len(node.node.net.connections) for node in nodes] == [1, 1]
    assert "Alt-Svc" not in ana.socket.response.headers, "HTTP/3 is offered on no published port"
    race = await race_between(ana, bo)
    await ana.play(race, "d")
    await bo.scored(race, ana, seq=1)
    await asyncio.gather(ana.close(), bo.close())


async def test_sigterm_moves_players_to_the_other_node_and_loses_nothing(
    redis_url, spawn_node, spawn_proxy
):
    nodes = spawn_node(redis=redis_url), spawn_node(redis=redis_url)
    proxy = spawn_proxy(f"http://127.0.0.1:{free_port()}", nodes)
    await health_becomes(proxy, 200)
    for path in "/metrics", "/metrics?x", "/%6detrics":
        assert (await get(proxy, path))[0] == 404

    async with samedeal.connect(proxy.url) as ana, samedeal.connect(proxy.url) as bo:
        hers = await ana.create("aces-up", deal="any", countdown=0, undo="free")
        races = hers, await bo.join(hers.code)
        assert [(await metrics_of(node))["samedeal_connections"] for node in nodes] == [1, 1]
        moves = ["d", "undo"] * 40 + ["finish"]

        async def play(race):
            await anext(race.turns())
            for number, move in enumerate(moves):
                if race is hers and number == 10:
                    nodes[0].process.terminate()
                if number == len(moves) - 1:
                    await eventually(lambda: nodes[0].process.poll() is not None)
                await race.play(move)
            await race.result()

        await asyncio.gather(*map(play, races))
        assert [player.moves for player in (await hers.record()).players] == [moves, moves]
        assert (await metrics_of(nodes[1]))["samedeal_connections"] == 2
    assert nodes[0].process.returncode == 0
