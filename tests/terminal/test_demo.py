import os
import re
import signal
import subprocess

import psutil
import pytest

from tests.support.processes import COMMAND, free_port, wait_for


@pytest.fixture
def demo(tmp_path):
    """Starts the demo amid settings that it must ignore, and checks that it leaves nothing."""
    home = tmp_path / "home"
    home.mkdir()
    env = {
        **os.environ,
        "TMPDIR": str(home),
        "XDG_DATA_HOME": str(home),
        "SAMEDEAL_CONFIG_DIR": str(home),
        "SAMEDEAL_DATA_DIR": str(home / "data"),
        "SAMEDEAL_REDIS": f"redis://127.0.0.1:{free_port()}",
        "SAMEDEAL_MAX_CONNECTIONS": "1",
    }
    started, children = [], []

    def start(*flags):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = subprocess.Popen(
            [*COMMAND, "demo", *flags], env=env, start_new_session=True, **pipes
        )
        started.append(process)
        while not (line := process.stdout.readline()).startswith("Race "):
            assert line, process.stderr.read()
        children.extend(psutil.Process(process.pid).children(recursive=True))
        assert children, "it runs a Redis of its own"
        return process

    yield start
    try:
        assert [process.stderr.read() for process in started] == [""]
        wait_for(lambda: not any(map(is_alive, children)), 5)
        assert list(home.iterdir()) == []
    finally:
        for child in filter(is_alive, children):
            child.kill()


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_piped_it_prints_plain_lines_and_a_result_that_verifies(demo):
    process = demo()
    output = process.stdout.read()
    assert process.wait() == 0
    assert "\x1b" not in output
    assert len(re.findall(r"^Queenie \d+, Jack \d+$", output, re.MULTILINE)) > 5
    assert re.search(r"Result:\n  1\. \w+ \(bot\): \d+ in \d+ moves\n  [12]\. ", output)
    assert output.endswith("scores and ranks agree.\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP])
def test_it_tidies_up_after_a_signal_even_if_that_comes_twice(demo, number):
    process = demo("--mode", "vegas-3", "--seed", "tidy")
    send = os.killpg if number == signal.SIGINT else os.kill
    send(process.pid, number), send(process.pid, number)
    assert process.wait(30) == 130


def test_it_tidies_up_when_its_reader_goes_away(demo):
    process = demo("--seed", "tidy")
    process.stdout.close()
    assert process.wait(30) == 1
