"""Finding a Redis to run, with shell scripts standing in for Redis and micromamba."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from samedeal_server.store.errors import CannotStart
from samedeal_server.store.program import Release, Snapshot, find_server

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


def test_a_folder_gets_a_program_that_reads_it(put_on_path, tmp_path, monkeypatch):
    (tmp_path / "tools").mkdir()
    monkeypatch.setattr("samedeal_server.store.program.ELSEWHERE", [str(tmp_path / "tools")])
    seven = put_on_path("redis-server", "echo Redis server v=7.0.15 sha=0")
    eight = put_on_path("tools/redis-server", "echo Redis server v=8.8.0 sha=0")
    valkey = put_on_path("tools/valkey-server", "echo Valkey server v=9.1.0 sha=0")
    assert find_server(print) == seven
    assert find_server(print, Snapshot(10, Release("Redis", (7, 0, 15)))) == seven
    assert find_server(print, Snapshot(14, Release("Redis", (8, 8, 3)))) == eight
    assert find_server(print, Snapshot(11, Release("Valkey", (8, 1, 0)))) == valkey
    assert find_server(print, of_valkey := Snapshot(80, Release("Valkey", (9, 1, 0)))) == valkey
    valkey.unlink()
    new = put_on_path("new", "echo Valkey server v=9.1.0 sha=0")
    put_on_path("micromamba", f'{INSTALLS}mv {new} "$2/bin/valkey-server"')
    assert find_server(print, of_valkey).is_relative_to(tmp_path / "my home")


def test_an_apt_that_has_only_redis_6_is_not_advised(put_on_path):
    put_on_path("apt-get", "")
    for version, advice in ("5:6.0.16-1", "Install micromamba"), ("5:7.0.15-1", "apt-get install"):
        put_on_path("apt-cache", f"echo Version: {version}")
        with pytest.raises(CannotStart, match=advice):
            find_server(print)


def test_a_failed_install_gives_its_reason_and_another_way(put_on_path):
    put_on_path("micromamba", "echo 'No space left on device' >&2; exit 1")
    put_on_path("dnf", "")
    said = []
    with pytest.raises(CannotStart, match="sudo dnf install valkey"):
        find_server(said.append)
    assert said[-1] == "That did not work: No space left on device"
