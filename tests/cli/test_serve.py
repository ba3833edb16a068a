"""`samedeal serve` as an operator meets it."""

import os
import signal
import socket

import psutil
import pytest

from tests.support.processes import NodeProcess, free_port, samedeal, wait_for
from tests.support.wire import race_between


def one_line(run):
    assert (run.returncode != 0, len(run.stderr.splitlines())) == (True, 1), run.stderr
    return run.stderr


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_ctrl_c_stops_the_node_and_its_redis_and_a_restart_has_the_game(spawn_node, connect):
    node = spawn_node()
    ana = await connect(node)
    race = await race_between(ana, seed="a secret seed")
    board = await ana.play(race, "d", "d")
    children = psutil.Process(node.process.pid).children(recursive=True)
    os.killpg(node.process.pid, signal.SIGINT)
    assert await ana.closed() == 1012
    assert node.process.wait(30) == 0
    wait_for(lambda: not any(map(alive, children)))
    assert f"Same Deal is at {node.url}" in node.output
    assert node.output.endswith("Stopped.\n")
    assert not any(secret in node.output for secret in (ana.token, "secret seed", "Traceback"))

    again = await connect(node.start(), token=ana.token)
    await again.ok("join", race=race)
    assert (await again.board(race))["board"] == board["board"]


def test_closing_the_terminal_leaves_no_redis_behind(spawn_node):
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    try:
        node = spawn_node()
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        under_nohup = spawn_node()
    finally:
        signal.signal(signal.SIGHUP, usual)
    redis = psutil.Process(int((node.data_dir / "store.pid").read_text()))
    for each in under_nohup, node:
        os.killpg(each.process.pid, signal.SIGHUP)
    assert (node.process.wait(30), alive(redis)) == (0, False)
    assert under_nohup.get("/healthz")[0] == 200


async def test_a_killed_node_takes_over_from_the_redis_that_it_left(tmp_path, connect):
    node = NodeProcess(tmp_path / ("a long folder name " * 8).strip())
    try:
        ana = await connect(node.start())
        race = await race_between(ana)
        await ana.play(race, "d")
        left = psutil.Process(int((node.data_dir / "store.pid").read_text()))
        node.kill()
        assert alive(left)
        again = await connect(node.start(), token=ana.token)
        assert (await again.ok("move", race=race, seq=2, move="d"))["board"]["stock"] == 40
        assert not alive(left)

        second = samedeal("serve", "--port", free_port(), "--data-dir", node.data_dir)
        assert "another node is using" in one_line(second)
        await again.play(race, "d")
    finally:
        node.stop()


async def test_the_public_url_is_what_players_are_given_to_share(start_node, connect):
    local = (await connect(await start_node())).welcome
    assert (local["public_url"], local["local_only"]) == (None, True)
    public = (await connect(await start_node(public_url="https://cards.example/"))).welcome
    assert (public["public_url"], public["local_only"]) == ("https://cards.example", False)


def test_lan_prints_the_shared_address_as_a_qr_code(spawn_node, redis_url):
    node = spawn_node("--lan", "--public-url", "http://cards.example:8000", "--redis", redis_url)
    wait_for(lambda: "Ctrl-C" in node.output)
    assert "Others can reach it at http://cards.example:8000" in node.output
    assert sum("█" in line for line in node.output.splitlines()) > 10
    sockets = psutil.Process(node.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == ["0.0.0.0"]


def test_a_busy_port_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        run = samedeal(
            "serve", "--data-dir", tmp_path, env={"SAMEDEAL_PORT": str(busy.getsockname()[1])}
        )
    assert "is in use; choose another with --port" in one_line(run)


def test_an_unreachable_redis_is_one_line_without_its_password():
    url = f"redis://:hunter2@127.0.0.1:{free_port()}"
    line = one_line(samedeal("serve", "--port", 0, "--redis", url))
    assert ("cannot use Redis at redis://127.0.0.1" in line, "hunter2" in line) == (True, False)


def test_an_unusable_folder_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    run = samedeal("serve", "--port", 0, "--data-dir", tmp_path / "file" / "data")
    assert "cannot keep data in" in one_line(run)


def test_a_store_in_a_newer_format_is_refused_by_name(shared_redis, redis_url):
    shared_redis.say("SET sd:format 99")
    assert "format 99" in one_line(samedeal("serve", "--port", 0, "--redis", redis_url))


@pytest.mark.parametrize(
    ("flags", "env", "words"),
    [
        (["--port", 70000], {}, "port: should be less"),
        (["--public-url", "cards.example"], {}, "public_url: must be"),
        (["--port", 0, "--redis", "localhost"], {}, "is not a Redis URL"),
        ([], {"SAMEDEAL_MESSAGE_RATE": "fast"}, "message_rate: should be a valid number"),
    ],
)
def test_a_bad_setting_is_one_line(flags, env, words):
    assert words in one_line(samedeal("serve", *flags, env=env))
