"""The servers under load, each a fresh process, and what the operating system says they used."""

import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.processes import COMMAND, NodeProcess, RedisProcess, free_port, wait_for

ROOT = Path(__file__).parent.parent.parent
COLYSEUS = Path(__file__).parent / "colyseus"


@dataclass
class Server:
    port: int
    process: psutil.Process
    redis: psutil.Process | None = None
    peer: "Server | None" = None
    """A second node on the same Redis."""

    def cpu(self) -> tuple[float, float]:
        """User and system seconds so far: the server's with its peer's, and its Redis's."""
        own, redis = (sum(p.cpu_times()[:2]) if p else 0.0 for p in (self.process, self.redis))
        return own + (self.peer.cpu()[0] if self.peer else 0.0), redis

    def memory(self) -> int:
        return self.process.memory_info().rss


@contextmanager
def node(command: Path | None = None) -> Iterator[Server]:
    """As `samedeal serve` runs it, with its own Redis syncing its file at each write.

    `command` is the `samedeal` of another version.
    """
    with tempfile.TemporaryDirectory(prefix="samedeal-bench-") as folder:
        running = NodeProcess(folder, command=_command(command))
        try:
            running.start()
            redis = int((running.data_dir / "store.pid").read_text())
            yield Server(running.port, psutil.Process(running.process.pid), psutil.Process(redis))
        finally:
            running.stop()


@contextmanager
def two_nodes(command: Path | None = None) -> Iterator[Server]:
    """Both reach one Redis over TCP, which syncs its file at each write."""
    with tempfile.TemporaryDirectory(prefix="samedeal-bench-") as folder, ExitStack() as stack:
        redis = RedisProcess(folder).start()
        stack.callback(redis.kill)
        nodes = []
        for name in "first", "second":
            running = NodeProcess(Path(folder, name), command=_command(command), redis=redis.url)
            stack.callback(running.stop)
            nodes.append(Server(running.start().port, psutil.Process(running.process.pid)))
        first, second = nodes
        yield Server(first.port, first.process, psutil.Process(redis.process.pid), second)


@contextmanager
def redis_alone() -> Iterator[Server]:
    with tempfile.TemporaryDirectory(prefix="samedeal-bench-") as folder:
        redis = RedisProcess(folder).start()
        try:
            yield Server(redis.port, psutil.Process(redis.process.pid))
        finally:
            redis.kill()


@contextmanager
def baseline(board_size: int, scores_size: int) -> Iterator[Server]:
    with _started([sys.executable, "-m", "bench.load.baseline"], board_size, scores_size) as server:
        yield server


@contextmanager
def colyseus(board_size: int, scores_size: int) -> Iterator[Server]:
    if not (COLYSEUS / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent"], cwd=COLYSEUS, check=True)
    with _started(["node", str(COLYSEUS / "server.js")], board_size, scores_size) as server:
        yield server


def _command(other: Path | None) -> list[str]:
    """With this checkout on its `PYTHONPATH`, another version would run this one's code."""
    return ["env", "-u", "PYTHONPATH", str(other)] if other else COMMAND


@contextmanager
def _started(command: list[str], *sizes: int) -> Iterator[Server]:
    port = free_port()

    def listens() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    quiet = subprocess.DEVNULL
    arguments = [*command, *map(str, (port, *sizes))]
    with subprocess.Popen(arguments, cwd=ROOT, stdout=quiet, stderr=quiet) as process:
        try:
            wait_for(listens)
            yield Server(port, psutil.Process(process.pid))
        finally:
            process.kill()
