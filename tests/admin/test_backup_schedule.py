import asyncio
import fcntl
import shutil
from datetime import UTC, datetime

import pytest

from samedeal_server.admin.commands import backup_schedule, backups
from samedeal_server.admin.commands.backup_schedule import BackupFolder
from samedeal_server.store.format import open_store
from tests.support.probes import metrics_of
from tests.support.wire import eventually

DAY = 86400
NOON = datetime(2027, 1, 8, 12, tzinfo=UTC).timestamp()


@pytest.fixture
def folder(tmp_path):
    return BackupFolder(tmp_path / "my backups", every=DAY, keep=2)


@pytest.fixture
def url(spawn_redis):
    return spawn_redis("--appendonly", "no").url


def days_in(folder):
    return sorted(path.name[17:19] for path in folder.path.glob("samedeal-2027-01-*.backup"))


async def test_one_is_taken_in_each_period_and_the_newest_are_kept(folder, url):
    folder.path.mkdir()
    others = [
        folder.path / "samedeal-mine.backup",
        folder.path / "samedeal-2099-01-01T000000Z.backup",
    ]
    for other in others:
        other.touch()
    taken = [bool(await folder.take(url, NOON + hours * 3600)) for hours in (0, 11, 12, 13, 99)]
    assert taken == [True, False, True, False, True]
    assert days_in(folder) == ["09", "12"]
    assert all(other.exists() for other in others)


async def test_nodes_that_share_a_folder_take_one_between_them(folder, url):
    taken = await asyncio.gather(*(folder.take(url, NOON + late) for late in range(4)))
    assert sum(map(bool, taken)) == 1
    assert not await folder.take(url, NOON - 60)


async def test_a_store_that_lost_its_data_does_not_push_out_the_last_good_backup(folder, url):
    store = await open_store(url)
    await store.batch([("SET", f"sd:{n}", n) for n in range(500)])
    good = await folder.take(url, NOON)
    await store.call("FLUSHALL")
    await store.close()
    for day in range(1, 5):
        saved = await folder.take(url, NOON + day * DAY)
    assert (days_in(folder), saved.spared) == (["08", "11", "12"], good.path)


async def test_a_full_disk_costs_no_old_backup_and_leaves_nothing(folder, url, monkeypatch):
    for day in 0, 1:
        await folder.take(url, NOON + day * DAY)
    before = set(folder.path.iterdir())
    monkeypatch.setattr(backup_schedule, "ROOM", shutil.disk_usage(folder.path).total + 1)
    with pytest.raises(OSError, match="of the disk is free"):
        await folder.take(url, NOON + 2 * DAY)
    assert set(folder.path.iterdir()) == before


async def test_what_a_killed_backup_left_is_removed_but_not_one_being_written(folder, url):
    folder.path.mkdir()
    killed, running = (folder.path / f".samedeal-{name}.partial" for name in "ab")
    for file in killed, running:
        file.write_bytes(b"\x1f\x8b")
    with running.open("rb") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        await folder.take(url, NOON)
    assert (killed.exists(), running.exists()) == (False, True)


async def test_a_node_takes_one_and_tries_again_after_a_failure(start_node, folder, monkeypatch):
    failures = []
    monkeypatch.setattr(backup_schedule, "FIRST_RETRY", 0.1)
    monkeypatch.setattr(backup_schedule.log, "error", lambda _, cause, **__: failures.append(cause))
    folder.path.touch()
    node = await start_node(backup_dir=folder.path)
    assert "File exists" in (await eventually(lambda: failures))[0]
    assert (await metrics_of(node))["samedeal_backup_timestamp_seconds"] == 0
    folder.path.unlink()
    await eventually(lambda: node.node.app.backups.newest)
    taken_at = backups.check(min(folder.path.glob("*.backup"))).heading.taken_at / 1000
    assert abs((await metrics_of(node))["samedeal_backup_timestamp_seconds"] - taken_at) < 60
