"""Backups that a node takes by itself, into `BACKUP_DIR`.

The folder is the only record of them. So nodes that share a folder take one backup between them,
a node with a folder of its own keeps a whole series, and neither a restart, a restore nor a full
store upsets the schedule.
"""

import asyncio
import fcntl
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import structlog
from redis.exceptions import RedisError

from samedeal_protocol.errors import Refusal
from samedeal_server.admin.commands import backups
from samedeal_server.config import Config
from samedeal_server.runtime.workers import Worker
from samedeal_server.store.embedded import RESERVE
from samedeal_server.store.errors import CannotStart
from samedeal_server.store.format import open_store

NAME = "samedeal-%Y-%m-%dT%H%M%SZ.backup"
LOCK = ".samedeal.lock"
ROOM = 4 * RESERVE
"""Bytes that a backup leaves free, since the store may be on the same disk."""
LOOK_EVERY = 60.0
FIRST_RETRY, LONGEST_RETRY = 60.0, 3600.0
SKEW = 300
"""Seconds by which another node's clock may be ahead. A backup dated later is left alone."""
PATIENCE, LONGEST = 120.0, 6 * 3600.0
"""Seconds for one exchange with the store, and for a whole backup."""

log = structlog.get_logger()


class Saved(NamedTuple):
    path: Path
    size: int
    spared: Path | None
    """An old backup that was due to be deleted, and is over twice the size."""


class BackupFolder(NamedTuple):
    path: Path
    every: float
    """Seconds, counted from midnight UTC."""
    keep: int

    def listed(self, now: float) -> list[tuple[float, Path]]:
        """The scheduled backups with their times, oldest first. Other files are never touched."""
        found = []
        for path in self.path.glob("samedeal-*.backup"):
            with suppress(ValueError):
                found.append((datetime.strptime(path.name, NAME).replace(tzinfo=UTC), path))
        return sorted((at.timestamp(), path) for at, path in found if at.timestamp() < now + SKEW)

    def newest(self, now: float) -> float:
        return max((at for at, _ in self.listed(now)), default=0)

    def is_due(self, now: float) -> bool:
        return self.newest(now) < int(now - now % self.every)

    async def take(self, url: str, now: float) -> Saved | None:
        """None if another node is taking it or has. Nothing is deleted until it is checked."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self.path / LOCK).open("ab") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return None
            if not self.is_due(now):
                return None
            path = self.path / datetime.fromtimestamp(now, UTC).strftime(NAME)
            store = await open_store(url)
            store.patience = PATIENCE
            try:
                await backups.back_up(store, path, reserve=ROOM)
            finally:
                await store.close()
            return Saved(path, size := path.stat().st_size, self._rotate(now, size))

    def _rotate(self, now: float, size: int) -> Path | None:
        """Backups of a store that has lost its data must not push out the last one that has it."""
        old = {path: path.stat().st_size for _, path in self.listed(now)[: -self.keep]}
        large = [path for path in old if old[path] > 2 * size]
        spared = max(large, key=old.__getitem__, default=None)
        for path in old.keys() - {spared}:
            path.unlink(missing_ok=True)
        return spared


class BackupSchedule:
    def __init__(self, config: Config) -> None:
        path, every = config.backup_dir, config.backup_every_hours * 3600
        self._folder = path and BackupFolder(path.expanduser(), every, config.backup_keep)
        self.newest = 0.0
        """The Unix time of the newest backup, as last seen."""

    async def run(self, url: str) -> None:
        if not (folder := self._folder):
            return
        retry = FIRST_RETRY
        while True:
            try:
                await self._look(folder, url)
            except (OSError, EOFError, _Failed) as error:
                cause = str(error) or "its process died or hung"
                log.error("the backup failed", cause=cause, retry_seconds=retry)
                await asyncio.sleep(retry)
                retry = min(retry * 2, LONGEST_RETRY)
            else:
                retry = FIRST_RETRY
                await asyncio.sleep(min(LOOK_EVERY, folder.every - time.time() % folder.every))

    async def _look(self, folder: BackupFolder, url: str) -> None:
        """A slow disk holds up only a thread, and the work is done by a process of its own."""
        self.newest = await asyncio.to_thread(folder.newest, time.time())
        if not await asyncio.to_thread(folder.is_due, began := time.time()):
            return
        # At the usual priority, since writes wait for it at its end.
        worker = Worker(["0"], LONGEST)
        try:
            answer = await worker.ask(partial(_take, folder, url))
        finally:
            worker.close()
        if isinstance(answer, Exception):
            raise _Failed(str(answer) or type(answer).__name__)
        if answer:
            self.newest, seconds = began, round(time.time() - began, 1)
            log.info("backup saved", file=str(answer.path), bytes=answer.size, seconds=seconds)
            if answer.spared:
                log.warning("a much larger old backup is being kept", file=str(answer.spared))


class _Failed(Exception):
    """Why, in words. Not every error can be pickled on its way back from the worker."""


def _take(folder: BackupFolder, url: str) -> Saved | None:
    try:
        return asyncio.run(folder.take(url, time.time()))
    except Refusal as refusal:
        raise _Failed(refusal.message) from None
    except backups.BadBackup as reason:
        raise _Failed(f"what was written {reason}") from None
    except (CannotStart, RedisError) as error:
        raise _Failed(str(error)) from None
