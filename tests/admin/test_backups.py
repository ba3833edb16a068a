import asyncio
import gzip
import json
import os
import subprocess

import pytest
from redis.asyncio import Redis
from redis.exceptions import ResponseError

from samedeal_cli import progress
from samedeal_protocol.errors import Refusal
from samedeal_server.admin.commands import backups
from samedeal_server.admin.store import dump
from samedeal_server.store.embedded import running_in
from samedeal_server.store.errors import Full
from samedeal_server.store.format import open_store
from tests.support.probes import contents_of
from tests.support.processes import COMMAND, samedeal
from tests.support.wire import eventually, race_between


@pytest.fixture
async def open_redis(spawn_redis):
    stores = []

    async def open(*flags):
        redis = spawn_redis("--appendonly", "no", *flags)
        stores.append(store := await open_store(redis.url))
        store.url, store.patience = redis.url, 60
        return store

    yield open
    for store in stores:
        await store.close()


@pytest.fixture
async def source(open_redis):
    store = await open_redis()
    await store.batch(
        [
            ("SET", "sd:text", "two\nlines, ♠ and \u2028", "PX", 10**9),
            ("SET", "sd:empty", ""),
            ("HSET", "sd:hash", *range(3000)),
            ("SADD", "sd:set", "a", "b"),
            ("RPUSH", "sd:list", *range(2500, 0, -1)),
            ("ZADD", "sd:zset", 2**53 - 1, "big", 0.1, "small", "-inf", "least"),
            *(("SET", f"sd:many:{n}", n) for n in range(2000)),
        ]
    )
    return store


@pytest.fixture
async def file(source, tmp_path):
    await backups.back_up(source, path := tmp_path / "the.backup")
    return path


async def test_every_kind_of_key_comes_back_and_other_programs_keys_stay(source, file, open_redis):
    target = await open_redis()
    await target.batch([("SET", "sd:old", 1), ("SET", "theirs", 1)])
    with pytest.raises(Refusal, match="--replace"):
        await backups.restore(target, file, replace=False)
    await backups.restore(target, file, replace=True)
    assert await contents_of(target.url) == await contents_of(source.url) | {"theirs": ("1", -1)}
    assert file.stat().st_mode & 0o077 == 0


async def test_a_backup_of_a_busy_store_is_of_one_moment(source, open_redis, tmp_path, monkeypatch):
    """Each write empties one key into another, and so keeps the sum."""
    transfer = """
        local from, to = 'sd:many:' .. ARGV[1] * 7 % 2000, 'sd:many:' .. ARGV[1] * 13 % 2500
        local amount = redis.call('GETDEL', from) or 0
        redis.call('INCRBY', to, amount)
    """
    writes, read = 0, dump._read

    async def paused():
        return "client|pause" in await source.call("INFO", "commandstats")

    async def read_and_be_overtaken(*arguments):
        """So that no lull among the writers lets the backup end without a pause."""
        items = await read(*arguments)
        if not await paused():
            await source.call("INCR", "sd:reads")
        return items

    async def churn():
        nonlocal writes
        async with Redis.from_url(source.url) as redis:
            while not backing_up.done():
                await redis.eval(transfer, 0, writes := writes + 1)

    monkeypatch.setattr(dump, "_read", read_and_be_overtaken)
    backing_up = asyncio.create_task(backups.back_up(source, tmp_path / "busy"))
    await asyncio.gather(backing_up, *(churn() for _ in range(4)))
    assert await paused()
    await backups.restore(target := await open_redis(), tmp_path / "busy", replace=False)
    restored = await contents_of(target.url)
    assert sum(int(v) for key, (v, _) in restored.items() if "many" in key) == sum(range(2000))


def repacked(change):
    return lambda data: gzip.compress(change(gzip.decompress(data)))


DAMAGES = {
    "empty": (lambda data: b"", "not a Same Deal backup"),
    "another file": (lambda data: b"REDIS0010\xfa", "not a Same Deal backup"),
    "cut short": (lambda data: data[: len(data) // 2], "damaged"),
    "a wrong checksum": (lambda data: data[:-8] + b"1234" + data[-4:], "damaged"),
    "two in one": (lambda data: data * 2, "damaged"),
    "no last line": (repacked(lambda text: text[: text.rindex(b'{"items"')]), "damaged"),
    "a foreign key": (repacked(lambda text: text.replace(b"sd:set", b"theirs")), "damaged"),
    "a changed value": (repacked(lambda text: text.replace(b"two", b"ten")), "checksum"),
    "newer": (repacked(lambda text: text.replace(b'"format":2', b'"format":9')), "newer"),
}


@pytest.mark.parametrize("damage", DAMAGES)
async def test_a_damaged_file_changes_nothing(source, file, damage):
    spoil, words = DAMAGES[damage]
    file.write_bytes(spoil(file.read_bytes()))
    await source.call("SET", "sd:newer", 1)
    before = await contents_of(source.url)
    with pytest.raises(backups.BadBackup, match=words):
        await backups.restore(source, file, replace=True)
    assert await contents_of(source.url) == before


async def test_a_value_that_redis_refuses_changes_nothing(open_redis, tmp_path):
    (file := tmp_path / "without a checksum").write_text(
        '{"samedeal":"backup","version":1,"format":1,"taken_at":0}\n'
        '{"key":"sd:z","kind":"zset","words":["high","ana"],"expires_at":null}\n{"items":1}\n'
    )
    before = await contents_of((target := await open_redis()).url)
    with pytest.raises(ResponseError, match="float"):
        await backups.restore(target, file, replace=True)
    assert await contents_of(target.url) == before


async def test_an_unpacked_file_is_still_checked_whatever_its_line_ends(file):
    sound, text = backups.check(file), gzip.decompress(file.read_bytes())
    file.write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
    assert backups.check(file) == sound
    for spoilt, words in (
        (text.replace(b'"sha256":', b'"sha257":'), "checksum"),
        (text.decode().encode("utf-16"), "UTF-16"),
    ):
        file.write_bytes(spoilt)
        with pytest.raises(backups.BadBackup, match=words):
            backups.check(file)


async def test_each_step_says_how_far_it_has_got(source, file, monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_FOR", 0)
    monkeypatch.setattr(progress, "LINE_EVERY", 0.01)
    told = []
    await backups.back_up(source, file, lambda *state: told.append(state))
    file.write_bytes(gzip.decompress(file.read_bytes()))
    await backups.restore(source, file, replace=True, progress=lambda *state: told.append(state))
    for step in "Saving", "Loading":
        shares = [share for name, share in told if name == step]
        assert shares == sorted(shares)
        assert shares[0] < 0.1 < 0.9 < shares[-1] <= 1
    with progress.showing_progress() as show:
        show("Loading", 0.25)
        await eventually(lambda: "Loading 25%" in capsys.readouterr().err)


async def test_a_restore_that_does_not_fit_changes_nothing(source, open_redis, tmp_path):
    await source.batch([("SET", f"sd:large:{n}", "x" * 10**6) for n in range(8)])
    await backups.back_up(source, tmp_path / "large")
    target = await open_redis("--maxmemory", "5mb")
    await target.call("SET", "sd:old", 1)
    before = await contents_of(target.url)
    with pytest.raises(Full, match="maxmemory"):
        await backups.restore(target, tmp_path / "large", replace=True)
    assert await contents_of(target.url) == before


async def test_the_copy_of_the_web_client_is_left_out(source, tmp_path):
    await source.call("SET", "sd:client:abc", "UEsD")
    await backups.back_up(source, path := tmp_path / "small")
    assert b"sd:client" not in gzip.decompress(path.read_bytes())


async def test_a_node_deletes_what_a_killed_restore_left_in_a_full_store(open_redis, start_node):
    store, aside = await open_redis(), f"{dump.STAGING}abc:"
    await store.call("SET", dump.RESTORER, aside)
    await store.batch([("SET", f"{aside}sd:large:{n}", "x" * 10**6) for n in range(8)])
    await store.call("CONFIG", "SET", "maxmemory", "6mb")
    await start_node(redis=store.url)

    async def is_gone():
        return not await store.call("KEYS", f"{dump.STAGING}*")

    await eventually(is_gone)


def test_a_command_that_is_told_to_stop_takes_its_redis_with_it(tmp_path):
    """The backup is larger than a pipe holds, so it cannot end before the signal."""
    words = [os.urandom(2**18).hex()]
    item = json.dumps({"key": "sd:a", "kind": "string", "words": words, "expires_at": None})
    heading = '{"samedeal":"backup","version":1,"format":1,"taken_at":0}'
    (file := tmp_path / "file").write_text(f'{heading}\n{item}\n{{"items":1}}\n')
    assert samedeal("admin", "restore", file, "--data-dir", tmp_path).returncode == 0
    command = [*COMMAND, "admin", "backup", "-", "--data-dir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.read(1)
        assert running_in(tmp_path)
        process.terminate()
        process.stdout.read()
    assert running_in(tmp_path) is None


async def test_a_race_goes_on_in_another_data_folder(spawn_node, start_node, connect, tmp_path):
    node, file, moved = spawn_node(), tmp_path / "a backup", tmp_path / "moved"
    ana, bo = await connect(node), await connect(node)
    race = await race_between(ana, bo)
    await ana.play(race, "d")
    here = "--data-dir", node.data_dir
    assert samedeal("admin", "backup", file, *here).returncode == 0
    assert "exists" in samedeal("admin", "backup", file, *here).stderr
    assert "stop every node" in samedeal("admin", "restore", file, "--replace", *here).stderr
    node.stop()

    piped = subprocess.check_output([*COMMAND, "admin", "backup", "-", *here])
    subprocess.run(
        [*COMMAND, "admin", "restore", "-", "--data-dir", moved], input=piped, check=True
    )
    ana = await connect(await start_node(redis=None, data_dir=moved), token=ana.token)
    await ana.ok("join", race=race)
    assert (await ana.play(race, "d"))["board"]["stock"] == 40
