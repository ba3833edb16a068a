"""A data folder after a power cut, with damage, and under another program."""

import re
import shlex
import shutil
from contextlib import asynccontextmanager

import pytest
from redis.asyncio import Redis

from samedeal_server.admin.commands import backups
from samedeal_server.store import embedded
from samedeal_server.store.embedded import EmbeddedStore
from samedeal_server.store.errors import CannotStart
from samedeal_server.store.files import Damaged, DataFiles
from samedeal_server.store.format import open_store
from tests.support.processes import samedeal

COMMIT = "redis.call('SET', 'sd:last', ARGV[1]) redis.call('SET', 'sd:' .. ARGV[1], ARGV[2])"


@asynccontextmanager
async def opened(folder):
    store = EmbeddedStore(folder, print)
    await store.start()
    try:
        async with Redis.from_url(store.url, decode_responses=True) as redis:
            redis.url = store.url
            yield redis
    finally:
        await store.stop()


def log_of(folder):
    (log,) = folder.glob("appendonlydir/*.incr.aof")
    return log


def files_of(folder):
    return {file.name: file.read_bytes() for file in folder.glob("appendonlydir/*")}


def spoil(file, change):
    file.write_bytes(spoilt := change(file.read_bytes()))
    return spoilt


@pytest.fixture(scope="module")
async def original(tmp_path_factory):
    """Three commits, the second with a long value; and where each ends in the log."""
    folder, ends = tmp_path_factory.mktemp("original"), []
    async with opened(folder) as redis:
        for name, value in ("one", "a"), ("two", "b" * 2000), ("three", "c"):
            await redis.eval(COMMIT, 0, name, value)
            ends.append(log_of(folder).stat().st_size)
    return folder, ends


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original[0], tmp_path / "the data")


def test_a_log_that_stops_at_any_byte_is_cut_at_its_last_commit(original, folder):
    log, (_, second, third) = log_of(folder), original[1]
    whole = log.read_bytes()
    for size in range(second + 1, third):
        for zeros in 0, 1, 4096:
            log.write_bytes(whole[:size] + bytes(zeros))
            flaw = DataFiles(folder).find_flaw()
            assert (flaw.at, flaw.unfinished) == (second, True), (size, zeros)


def test_a_letter_may_span_two_reads_or_be_cut_in_half(folder, monkeypatch):
    monkeypatch.setattr("samedeal_server.store.files.CHUNK", 7)
    whole = spoil(log_of(folder), lambda data: data.replace(b"b" * 2000, "🂡".encode() * 500))
    assert DataFiles(folder).look_whole()
    log_of(folder).write_bytes(whole[: whole.rindex("🂡".encode()) + 2])
    assert DataFiles(folder).find_flaw().unfinished


def test_no_spoilt_byte_passes_for_an_unfinished_write(original, folder):
    log, (first, second, _) = log_of(folder), original[1]
    whole = log.read_bytes()
    for at in [*range(first, first + 100), *range(second - 30, second)]:
        for byte in b"\0", b"9", b"X":
            log.write_bytes(whole[:at] + byte + whole[at + 1 :])
            flaw = DataFiles(folder).find_flaw()
            assert not (flaw and flaw.unfinished), (at, byte)


ENDS = {
    "zeros": (lambda data: data + bytes(4096), "three"),
    "half a command": (lambda data: data[:-20], "two"),
    "half a command and zeros": (lambda data: data[:-20] + bytes(20), "two"),
    "a commit that is not closed": (lambda data: data.removesuffix(b"*1\r\n$4\r\nEXEC\r\n"), "two"),
}


@pytest.mark.parametrize("end", ENDS)
async def test_an_unfinished_last_write_is_cut_off_and_a_copy_kept(folder, end):
    change, last = ENDS[end]
    spoilt = spoil(log_of(folder), change)
    async with opened(folder) as redis:
        assert await redis.get("sd:last") == last
    assert [copy.read_bytes() for copy in folder.glob("kept/*/*")] == [spoilt]


async def test_on_a_full_disk_only_what_is_cut_off_is_copied(folder, monkeypatch):
    monkeypatch.setattr(embedded, "RESERVE", shutil.disk_usage(folder).total + 1)
    spoil(log_of(folder), lambda data: data + bytes(9))
    async with opened(folder) as redis:
        assert await redis.get("sd:last") == "three"
    assert [copy.read_bytes() for copy in folder.glob("kept/*/*")] == [bytes(9)]


def test_a_backup_says_on_standard_error_what_was_cut(folder, tmp_path):
    spoil(log_of(folder), lambda data: data + bytes(4096))
    run = samedeal("admin", "backup", tmp_path / "saved", "--data-dir", folder)
    assert "unfinished last write" in run.stderr
    assert run.stdout.startswith("Saved")


MIDDLES = {
    "a lost sector in a value": (b"b" * 512, bytes(512)),
    "one zero in a value": (b"bbb", b"b\0b"),
    "bytes that are not text in a value": (b"bbb", b"b\xffb"),
    "a length that reaches past the end": (b"$2000", b"$9000"),
    "a command's name": (b"SET\r\n$6\r\nsd:two", b"SEX\r\n$6\r\nsd:two"),
}


@pytest.mark.parametrize("middle", MIDDLES)
async def test_other_damage_is_refused_until_it_is_repaired(folder, middle):
    sound, spoilt = MIDDLES[middle]
    spoil(log_of(folder), lambda data: re.sub(b"(?i)" + re.escape(sound), spoilt, data, count=1))
    before = files_of(folder)
    with pytest.raises(Damaged, match="admin repair"):
        await EmbeddedStore(folder, print).start()
    assert files_of(folder) == before
    cut = await EmbeddedStore(folder, print).repair()
    assert [copy.read_bytes() for copy in cut.copy.iterdir()] == [before[log_of(folder).name]]
    async with opened(folder) as redis:
        assert await redis.get("sd:last") == "one"


def with_another_format(snapshot):
    """Its writer is still the program that is about to read it."""
    return snapshot[:6] + b"999" + snapshot[9:]


LOSSES = {
    "the snapshot's end": ("*.rdb", lambda file: spoil(file, lambda data: data[:-4] + b"1234")),
    "the snapshot's start": ("*.rdb", lambda file: spoil(file, lambda data: bytes(len(data)))),
    "all of the snapshot": ("*.rdb", lambda file: file.write_bytes(b"")),
    "the snapshot's version": ("*.rdb", lambda file: spoil(file, with_another_format)),
    "the manifest's text": ("*.manifest", lambda file: spoil(file, lambda data: bytes(len(data)))),
    "the manifest": ("*.manifest", lambda file: file.unlink()),
    "the log": ("*.incr.aof", lambda file: file.unlink()),
}


@pytest.mark.parametrize("loss", LOSSES)
async def test_what_cannot_be_repaired_needs_a_backup(folder, loss):
    pattern, lose = LOSSES[loss]
    lose(*folder.glob(f"appendonlydir/{pattern}"))
    before = files_of(folder)
    with pytest.raises(Damaged, match="admin restore") as refusal:
        await EmbeddedStore(folder, print).repair()
    assert "admin repair" not in str(refusal.value)
    assert files_of(folder) == before


async def test_the_steps_in_a_refusal_work(folder, tmp_path):
    async with opened(folder) as redis:
        await backups.back_up(store := await open_store(redis.url), tmp_path / "saved")
        await store.close()
    spoil(log_of(folder), lambda data: data.replace(b"$2000", b"#2000"))
    with pytest.raises(Damaged) as refusal:
        await EmbeddedStore(folder, print).start()
    restore, repair = re.findall(r"samedeal (admin .+?'.+?')", str(refusal.value))
    damaged = shutil.copytree(folder, tmp_path / "damaged")
    for step, last in (repair, "one"), (restore.replace("FILE", str(tmp_path / "saved")), "three"):
        shutil.copytree(damaged, folder, dirs_exist_ok=True)
        assert samedeal(*shlex.split(step)).returncode == 0
        async with opened(folder) as redis:
            assert await redis.get("sd:last") == last
    assert len(list(folder.glob("kept/*"))) == 2


@pytest.mark.parametrize(
    ("start", "needs"),
    [
        (b"REDIS0099\xfa\x09redis-ver\x0699.2.1", "Redis 99.2 or later"),
        (b"VALKEY999\xfa\x0avalkey-ver\x0699.2.1", "Valkey 99.2 or later"),
    ],
)
async def test_a_snapshot_of_another_program_names_it(folder, monkeypatch, start, needs):
    monkeypatch.setattr("samedeal_server.store.program.CONDAS", ())
    spoil(*folder.glob("appendonlydir/*.rdb"), lambda data: start + data[data.index(b"\xfa", 11) :])
    with pytest.raises(CannotStart, match=f"needs {needs}") as refusal:
        await EmbeddedStore(folder, print).start(afresh_if_damaged=True)
    assert "damaged" not in str(refusal.value)


async def test_redis_is_given_a_locale_that_every_machine_has(tmp_path, monkeypatch):
    """The stand-in refuses as Redis 8 does, and otherwise runs the real program."""
    real = shlex.quote(str(embedded.find_server(print)))
    (program := tmp_path / "redis-8").write_text(
        f'#!/bin/sh\n[ "${{LC_ALL:-$LANG}}" = C ] && exec {real} "$@"\n'
    )
    program.chmod(0o755)
    monkeypatch.setattr(embedded, "find_server", lambda *_: program)
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    async with opened(tmp_path / "data") as redis:
        assert await redis.ping()
