"""A node's own Redis: a child process on a private socket, whose file is synced at each write."""

import asyncio
import fcntl
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

import structlog

from samedeal_server.store.errors import CannotStart
from samedeal_server.store.files import FILES, Cut, Damaged, DataFiles
from samedeal_server.store.program import find_server, how_to_get, release_of

SOCKET_FOLDER = "samedeal-store-"
LONGEST_SOCKET_PATH = 100
STOP_WITHIN = 20.0
SLOW_LOAD = 3.0
RETRY_AFTER = 5.0
RESERVE = 16 * 2**20
"""Free bytes on the disk below which the store takes no more writes."""

log = structlog.get_logger()


def running_in(folder: Path) -> str | None:
    """The URL of the Redis that a node is running on this data folder, if one is."""
    with suppress(OSError):
        path = Path((folder / "store.address").read_text())
        if _answers(path):
            return _url(path)
    return None


def require_data(folder: Path) -> None:
    if not any((folder / name).exists() for name in ("store.lock", FILES)):
        raise CannotStart(f"{folder} holds no data; see --data-dir and --redis")


class EmbeddedStore:
    """Two locks tell the cases apart. The node alone holds `node.lock`, so a second node is
    refused. The child inherits `store.lock`, so one left by a killed node is found and stopped.
    """

    def __init__(self, folder: Path, say: Callable[[str], object]) -> None:
        self.folder = folder.absolute()
        self._say = say
        self._files = DataFiles(self.folder)
        self._held = ExitStack()
        self._cramped = False
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return _url(self._socket)

    async def start(self, *, afresh_if_damaged: bool = False) -> None:
        """To start afresh, it moves the damaged files aside."""
        async with self._taking_folder():
            self._socket = self._new_socket()
            try:
                self._program = find_server(self._say, self._files.snapshot())
                await self._load()
            except Damaged:
                if not afresh_if_damaged:
                    raise
                self._say(f"The damaged files are now in {self._files.set_aside()}")
                self._program = find_server(self._say)
                await self._load()

    async def repair(self) -> Cut | None:
        """Drop all from any damage in the logs on, and see that what is left loads."""
        async with self._taking_folder():
            self._socket = self._new_socket()
            self._program = find_server(self._say, self._files.snapshot())
            cut = None
            try:
                await self._load()
            except Damaged as damage:
                if not damage.flaw:
                    raise
                cut = self._files.cut(damage.flaw, RESERVE)
                await self._load()
        await self.stop()
        return cut

    async def supervise(self) -> None:
        """Start the child again whenever it dies, and keep it from filling the disk."""
        while True:
            await asyncio.sleep(0.5)
            if self._child and self._child.poll() is not None:
                log.error("the store stopped; starting it again", cause=self._last_words())
                try:
                    await self._load()
                except (CannotStart, OSError) as error:
                    log.error("the store will not start", cause=str(error))
                    await asyncio.sleep(RETRY_AFTER if isinstance(error, Damaged) else 0)
            elif (cramped := self._is_cramped()) != self._cramped:
                order = f"CONFIG SET maxmemory {int(cramped)}"
                if await asyncio.to_thread(_ask, self._socket, order) == "+OK":
                    self._note_room(cramped)

    async def stop(self) -> None:
        if self._child:
            self._child.terminate()
            try:
                await asyncio.to_thread(self._child.wait, STOP_WITHIN)
            except subprocess.TimeoutExpired:
                self._child.kill()
            self._child = None
        self._held.close()

    @asynccontextmanager
    async def _taking_folder(self) -> AsyncIterator[None]:
        """Take the locks, and keep them unless the block fails."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not _take(self._open("node.lock")):
                raise CannotStart(
                    f"another node is using {self.folder}; stop it, or choose another --data-dir"
                )
            self._lock = self._open("store.lock")
            await self._stop_orphan()
            yield
        except OSError as error:
            await self.stop()
            raise CannotStart(f"cannot keep data in {self.folder}: {error.strerror}") from None
        except BaseException:
            await self.stop()
            raise

    def _is_cramped(self) -> bool:
        """Redis exits when a synced write fails. Allowed one byte of memory, it refuses writes
        instead, and goes on answering reads.
        """
        try:
            return shutil.disk_usage(self.folder).free < RESERVE
        except OSError:
            return False

    def _note_room(self, cramped: bool) -> None:
        if cramped and not self._cramped:
            log.error("the disk is full; writes are refused", folder=str(self.folder))
        elif self._cramped and not cramped:
            log.info("the disk has room again")
        self._cramped = cramped

    def _open(self, name: str) -> IO[bytes]:
        return self._held.enter_context((self.folder / name).open("ab"))

    async def _stop_orphan(self) -> None:
        deadline = time.monotonic() + STOP_WITHIN
        while not _take(self._lock):
            late = time.monotonic() > deadline
            with suppress(OSError, ValueError):
                orphan = int((self.folder / "store.pid").read_text())
                os.kill(orphan, signal.SIGKILL if late else signal.SIGTERM)
                # Ctrl-Z froze it along with its node.
                os.kill(orphan, signal.SIGCONT)
            if time.monotonic() > deadline + 5:
                raise CannotStart(f"a Redis left running on {self.folder} will not stop")
            await asyncio.sleep(0.1)

    def _new_socket(self) -> Path:
        """Not in the data folder, whose path may be longer than a socket's can be."""
        address = self.folder / "store.address"
        with suppress(OSError):
            stale = Path(address.read_text()).parent
            if stale.name.startswith(SOCKET_FOLDER):
                shutil.rmtree(stale)
        short = len(os.fsencode(tempfile.gettempdir())) < LONGEST_SOCKET_PATH - 40
        private = tempfile.mkdtemp(prefix=SOCKET_FOLDER, dir=None if short else "/tmp")
        self._held.callback(shutil.rmtree, private, ignore_errors=True)
        path = Path(private, "redis.sock")
        address.write_text(str(path))
        return path

    async def _load(self) -> None:
        """The logs are read here only if they look wrong or Redis fails, since that is slow."""
        if not await asyncio.to_thread(self._files.look_whole):
            await self._finish_logs()
        if await self._spawn():
            return
        self._blame_snapshot()
        unknown = re.search(r"[Uu]nknown command '(\w+)'", self._output())
        if await self._finish_logs(unknown[1] if unknown else None) and await self._spawn():
            return
        if "reading the append only file" in self._output():
            raise Damaged(self.folder, f"{self._program.name} cannot read a log; see store.log")
        raise CannotStart(f"{self._program.name} stopped: {self._last_words()}")

    async def _finish_logs(self, unknown: str | None = None) -> bool:
        """Cut off an unfinished last write, which nobody was told had been stored."""
        if not (flaw := await asyncio.to_thread(self._files.find_flaw, unknown)):
            return False
        if not flaw.unfinished:
            place = f"byte {flaw.at:,} of {flaw.log.stat().st_size:,}"
            raise Damaged(self.folder, f"{FILES}/{flaw.log.name} is whole only to {place}", flaw)
        cut = self._files.cut(flaw, RESERVE)
        log.warning("an unfinished last write was cut off", bytes=cut.dropped, copy=str(cut.copy))
        return True

    def _blame_snapshot(self) -> None:
        """Redis has the same words for a damaged snapshot and for another program's."""
        if not re.search(r"\bRDB\b|\.base\.", self._output()):
            return
        snapshot, release = self._files.snapshot(), release_of(self._program)
        if snapshot and not snapshot.opens_under(release):
            raise CannotStart(
                f"the data in {self.folder} needs {snapshot.needs}, and {self._program} is "
                f"{release}. {how_to_get(snapshot)}"
            )
        raise Damaged(self.folder, f"the snapshot in {FILES} cannot be read")

    async def _spawn(self) -> bool:
        """False if it stopped before it answered."""
        self._note_room(self._is_cramped())
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "pidfile": "store.pid",
            "save": "",
            "appendonly": "yes",
            "appendfsync": "always",
            # It would cut without a copy, and take a spoilt length for the end of the file.
            "aof-load-truncated": "no",
            "maxmemory": str(int(self._cramped)),
            "maxmemory-policy": "noeviction",
            "loglevel": "warning",
        }
        flags = [word for name, value in options.items() for word in (f"--{name}", value)]
        # Ctrl-C goes to the whole process group, and the store must outlast the node's drain.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            with (self.folder / "store.log").open("wb") as output:
                self._child = subprocess.Popen(
                    [self._program, *flags],
                    cwd=self.folder,
                    # Redis 8 will not start under a locale that is not installed.
                    env={**os.environ, "LC_ALL": "C"},
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[self._lock.fileno()],
                )
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        notice = asyncio.get_running_loop().call_later(SLOW_LOAD, log.info, "the store is loading")
        try:
            while not _answers(self._socket):
                if self._child.poll() is not None:
                    return False
                await asyncio.sleep(0.02)
        finally:
            notice.cancel()
        return True

    def _output(self) -> str:
        with suppress(OSError):
            return (self.folder / "store.log").read_text(errors="replace")
        return ""

    def _last_words(self) -> str:
        return self._output().strip().rpartition("\n")[2] or "it gave no reason"


def _take(lock: IO[bytes]) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _answers(path: Path) -> bool:
    return _ask(path, "PING") == "+PONG"


def _ask(path: Path, order: str) -> str:
    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(1)
        connection.connect(str(path))
        connection.sendall(f"{order}\r\n".encode())
        return connection.recv(256).decode(errors="replace").strip()
    return ""


def _url(path: Path) -> str:
    return f"unix://{quote(str(path))}"
