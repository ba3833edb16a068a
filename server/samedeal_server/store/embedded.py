"""A node's own Redis: a child process on a private socket, whose file is synced at each write."""

import asyncio
import fcntl
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

import structlog

from samedeal_server.store.errors import CannotStart

SOCKET_FOLDER = "samedeal-store-"
LONGEST_SOCKET_PATH = 100
STOP_WITHIN = 20.0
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


class EmbeddedStore:
    """Two locks tell the cases apart. The node alone holds `node.lock`, so a second node is
    refused. The child inherits `store.lock`, so one left by a killed node is found and stopped.
    """

    def __init__(self, folder: Path, program: Path) -> None:
        self.folder = folder.absolute()
        self._program = program
        self._held = ExitStack()
        self._cramped = False
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return _url(self._socket)

    async def start(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not _take(self._open("node.lock")):
                raise CannotStart(
                    f"another node is using {self.folder}; stop it, or choose another --data-dir"
                )
            self._lock = self._open("store.lock")
            await self._stop_orphan()
            self._socket = self._new_socket()
            await self._spawn()
        except OSError as error:
            await self.stop()
            raise CannotStart(f"cannot keep data in {self.folder}: {error.strerror}") from None
        except BaseException:
            await self.stop()
            raise

    async def supervise(self) -> None:
        """Start the child again whenever it dies, and keep it from filling the disk."""
        while True:
            await asyncio.sleep(0.5)
            if self._child and self._child.poll() is not None:
                log.error("the store stopped; starting it again", cause=self._last_words())
                with suppress(CannotStart, OSError):
                    await self._spawn()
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

    async def _spawn(self) -> None:
        self._note_room(self._is_cramped())
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "pidfile": "store.pid",
            "save": "",
            "appendonly": "yes",
            "appendfsync": "always",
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
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[self._lock.fileno()],
                )
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        while not _answers(self._socket):
            if self._child.poll() is not None:
                raise CannotStart(f"{self._program.name} stopped: {self._last_words()}")
            await asyncio.sleep(0.02)

    def _last_words(self) -> str:
        with suppress(OSError, IndexError):
            return (self.folder / "store.log").read_text(errors="replace").splitlines()[-1]
        return "it gave no reason"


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
