"""Finding a Redis or Valkey server to run."""

import fcntl
import os
import platform
import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import platformdirs

from samedeal_server.store.errors import CannotStart
from samedeal_server.store.format import OLDEST_REDIS

NAMES = ("valkey-server", "redis-server")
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


def find_server(say: Callable[[str], object]) -> Path:
    """One on PATH, or else conda-forge's build, installed once into the user's cache folder."""
    for found in filter(None, map(shutil.which, NAMES)):
        if not _is_too_old(found):
            return Path(found)
    prefix = platformdirs.user_cache_path("samedeal") / "valkey"
    if not _is_installed(prefix) and (conda := next(filter(None, map(shutil.which, CONDAS)), None)):
        try:
            _install(conda, prefix, say)
        except OSError as error:
            say(f"Cannot install Valkey into {prefix}: {error.strerror}")
    if not _is_installed(prefix):
        raise CannotStart(f"Same Deal needs Redis {OLDEST_REDIS} or later, or Valkey. {_advice()}")
    return prefix / PROGRAM


def _is_too_old(program: str) -> bool:
    """Older Ubuntu and Debian releases carry Redis 6."""
    try:
        banner = subprocess.run([program, "--version"], capture_output=True).stdout
    except OSError as error:
        raise CannotStart(f"cannot run {program}: {error.strerror}") from None
    major = re.search(rb" v=(\d+)\.", banner)
    return major is not None and int(major[1]) < OLDEST_REDIS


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
            f"No Redis {OLDEST_REDIS} or later found. "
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


def _advice() -> str:
    for tool, line in INSTALLERS.items():
        if shutil.which(tool):
            return f"Install it with: {line}"
    if platform.system() == "Darwin":
        return f"Install Homebrew, then: {INSTALLERS['brew']}"
    return "Put valkey-server or redis-server on PATH, or name a running one with --redis."
