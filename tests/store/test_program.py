"""Finding a Redis to run, with shell scripts standing in for Redis and micromamba."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from samedeal_server.store.errors import CannotStart
from samedeal_server.store.program import find_server

INSTALLS = f"""
PATH={os.defpath}
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2/bin" && sleep 0.2 && touch "$2/bin/valkey-server"
"""


@pytest.fixture
def put_on_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path / "my home"))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)

    def put(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
        return tmp_path / name

    return put


def test_it_is_installed_once_and_again_only_if_it_has_gone(put_on_path):
    put_on_path("micromamba", INSTALLS)
    said = []
    with ThreadPoolExecutor() as nodes:
        (program,) = set(nodes.map(find_server, [said.append] * 3))
    assert (program.exists(), len(said)) == (True, 1)
    program.unlink()
    assert (find_server(said.append).exists(), len(said)) == (True, 2)


def test_a_redis_that_is_too_old_is_passed_over(put_on_path):
    put_on_path("micromamba", INSTALLS)
    recent = put_on_path("redis-server", "echo Redis server v=10.0.1 sha=0")
    assert find_server(print) == recent
    put_on_path("redis-server", "echo Redis server v=6.0.16 sha=0")
    assert find_server(print).name == "valkey-server"


def test_a_failed_install_gives_its_reason_and_another_way(put_on_path):
    put_on_path("micromamba", "echo 'No space left on device' >&2; exit 1")
    put_on_path("dnf", "")
    said = []
    with pytest.raises(CannotStart, match="sudo dnf install valkey"):
        find_server(said.append)
    assert said[-1] == "That did not work: No space left on device"
