"""Finding a Redis or Valkey server to run."""

import fcntl
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from samedeal_server.store.errors import CannotStart
from samedeal_server.store.format import OLDEST_REDIS

NAMES = ("valkey-server", "redis-server")
ELSEWHERE = (str(Path(sys.prefix).parent / ".tools/conda/bin"), "/usr/sbin")
"""What `./run` adds to PATH. A folder that it made opens under a plain `samedeal` too."""
CONDAS = ("micromamba", "mamba", "conda")
PROGRAM = "bin/valkey-server"
COMPLETE = "installed"
"""Written last, so that an interrupted install is done again."""
INSTALLERS = {
    "brew": "brew install valkey",
    "apt-get": "sudo apt-get install redis-server",
    "dnf": "sudo dnf install valkey",
    "pacman": "sudo pacman -S valkey",
    "apk": "sudo apk add valkey",
    "zypper": "sudo zypper install valkey",
}


class Release(NamedTuple):
    product: str
    """Redis or Valkey."""
    version: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.product} {'.'.join(map(str, self.version))}"


class Snapshot(NamedTuple):
    """What a data folder's snapshot says of itself."""

    format: int
    writer: Release

    def opens_under(self, release: Release) -> bool:
        """Whether it is sure to. The two share the formats up to Redis 7.2's, which is 11."""
        if self.format <= 10:
            return True
        if self.format == 11:
            return release.version >= (7, 2)
        same = release.product == self.writer.product
        return same and release.version[:2] >= self.writer.version[:2]

    @property
    def needs(self) -> str:
        if self.format == 11:
            return "Valkey, or Redis 7.2 or later"
        return f"{Release(self.writer.product, self.writer.version[:2])} or later"


def find_server(say: Callable[[str], object], snapshot: Snapshot | None = None) -> Path:
    """One on PATH, or else conda-forge's Valkey, installed once into the user's cache folder.

    For a folder that has data, it is one that reads it, and by choice the kind that wrote it. If
    none is sure to, it is the likeliest.
    """
    prefix = platformdirs.user_cache_path("samedeal") / "valkey"
    folders = [*os.get_exec_path(), *(ELSEWHERE if snapshot else ())]
    places = [shutil.which(name, path=folder) for name in NAMES for folder in folders]
    programs = [Path(place) for place in places if place]
    found = _choose(programs, snapshot)
    if found and not (snapshot and _valkey_would_help(snapshot, found)):
        return found
    if not _is_installed(prefix) and (conda := next(filter(None, map(shutil.which, CONDAS)), None)):
        try:
            _install(conda, prefix, say)
        except OSError as error:
            say(f"Cannot install Valkey into {prefix}: {error.strerror}")
    if _is_installed(prefix):
        return (found and _choose([found, prefix / PROGRAM], snapshot)) or prefix / PROGRAM
    if found:
        return found
    if snapshot and snapshot.format > 10:
        raise CannotStart(f"this data needs {snapshot.needs}. {how_to_get(snapshot)}")
    raise CannotStart(f"Same Deal needs Redis {OLDEST_REDIS} or later, or Valkey. {_advice()}")


def release_of(program: Path) -> Release:
    """Not by its name: Valkey installs a `redis-server` too. A silent one is given its chance."""
    try:
        banner = subprocess.run([program, "--version"], capture_output=True).stdout
    except OSError as error:
        raise CannotStart(f"cannot run {program}: {error.strerror}") from None
    found = re.search(rb" v=(\d+)\.(\d+)\.(\d+)", banner)
    version = tuple(map(int, found.groups())) if found else (OLDEST_REDIS,)
    return Release("Redis" if banner.startswith(b"Redis") else "Valkey", version)


def how_to_get(snapshot: Snapshot) -> str:
    name = f"{snapshot.writer.product.lower()}-server"
    return f"Put such a {name} on PATH; conda-forge has a package of that name."


def _valkey_would_help(snapshot: Snapshot, program: Path) -> bool:
    valkey_reads_it = snapshot.writer.product == "Valkey" or snapshot.format == 11
    return valkey_reads_it and not snapshot.opens_under(release_of(program))


def _choose(programs: list[Path], snapshot: Snapshot | None) -> Path | None:
    ranks: dict[Path, tuple[bool, bool]] = {}
    for program in dict.fromkeys(programs):
        release = release_of(program)
        # Older Ubuntu and Debian releases carry Redis 6.
        if release.version[0] < OLDEST_REDIS:
            continue
        if not snapshot:
            return program
        ranks[program] = snapshot.opens_under(release), release.product == snapshot.writer.product
        if all(ranks[program]):
            break
    return max(ranks, key=ranks.__getitem__, default=None)


def _is_installed(prefix: Path) -> bool:
    return all(os.access(prefix / name, os.F_OK) for name in (COMPLETE, PROGRAM))


def _install(conda: str, prefix: Path, say: Callable[[str], object]) -> None:
    """Of several nodes that start together, one installs and the others wait for it."""
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with prefix.with_suffix(".lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if _is_installed(prefix):
            return
        say(
            "No Redis or Valkey that will do was found. "
            f"Installing conda-forge's valkey-server into {prefix}, once."
        )
        shutil.rmtree(prefix, ignore_errors=True)
        command = [conda, "create", "--yes", "--quiet", "--prefix", str(prefix)]
        command += ["--override-channels", "--channel", "conda-forge", "valkey-server"]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode == 0:
            (prefix / COMPLETE).touch()
        else:
            say(f"That did not work: {done.stderr.strip() or 'it gave no reason'}")


def _apt_is_behind() -> bool:
    with suppress(OSError):
        command = ["apt-cache", "show", "--no-all-versions", "redis-server"]
        about = subprocess.run(command, capture_output=True).stdout
        major = re.search(rb"^Version: (?:\d+:)?(\d+)", about, re.MULTILINE)
        return major is not None and int(major[1]) < OLDEST_REDIS
    return False


def _advice() -> str:
    for tool, line in INSTALLERS.items():
        if shutil.which(tool):
            if tool == "apt-get" and _apt_is_behind():
                return "apt has only an older one. Install micromamba, and Same Deal gets its own."
            return f"Install it with: {line}"
    if platform.system() == "Darwin":
        return f"Install Homebrew, then: {INSTALLERS['brew']}"
    return "Put valkey-server or redis-server on PATH, or name a running one with --redis."
