"""Real Redis servers and real nodes, each a process of its own on loopback."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

from samedeal_server.store.program import find_server

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
COMMAND = [sys.executable, "-m", "samedeal_cli"]
QUIET = {"no_rate_limits": True, "pool_size": 0}
"""Settings of a node under test: it refuses nothing for speed, and stocks no deals."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, f"{check} never held"
        time.sleep(0.03)
    return found


def samedeal(*args, stdin=None, env=None, timeout=120):
    """Run the command to its end."""
    return subprocess.run(
        [*COMMAND, *map(str, args)],
        input=stdin,
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        timeout=timeout,
    )


def http_get(url, **headers):
    """Status, headers and body, or status None if nothing answers."""
    try:
        with DIRECT.open(urllib.request.Request(url, headers=headers), timeout=10) as reply:
            return reply.status, reply.headers, reply.read()
    except urllib.error.HTTPError as reply:
        return reply.code, reply.headers, reply.read()
    except OSError:
        return None, {}, b""


class RedisProcess:
    def __init__(self, folder, *flags, durable=True):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        synced = ["--appendonly", "yes", "--appendfsync", "always"] if durable else []
        self.flags = [
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
            *synced,
            *flags,
        ]

    def start(self):
        self.process = subprocess.Popen(
            [find_server(print), *self.flags], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        wait_for(lambda: self.say("PING").startswith(("+PONG", "-NOAUTH")))
        return self

    def say(self, command):
        """Redis's raw answer to an inline command."""
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as s:
            s.sendall(command.encode() + b"\r\n")
            return s.recv(65536).decode()
        return ""

    def freeze(self):
        """Returns once every thread has stopped, which is later than the signal is sent."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)

    def kill(self):
        self.process.kill()
        self.process.wait()


class NodeProcess:
    """One `samedeal serve`. Settings are given as `name=value`, and reach it as environment."""

    def __init__(self, folder, *flags, command=COMMAND, **settings):
        self.folder, self.command = Path(folder), command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir = self.folder / "the data"
        self.flags = flags
        settings = {**QUIET, **settings}
        self.env = {f"SAMEDEAL_{name.upper()}": str(value) for name, value in settings.items()}
        self._started = []

    @property
    def output(self):
        return (self.folder / "node.log").read_text()

    def start(self):
        flags = ["--port", str(self.port), "--data-dir", str(self.data_dir), *self.flags]
        with (self.folder / "node.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *flags],
                env={**os.environ, **self.env},
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._started.append(self.process)
        wait_for(lambda: self.process.poll() is not None or self.get("/healthz")[0] == 200, 60)
        assert self.process.poll() is None, self.output
        return self

    def get(self, path, **headers):
        return http_get(self.url + path, **headers)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGCONT)
            self.process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(15)
        for process in self._started:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        self._started.clear()
