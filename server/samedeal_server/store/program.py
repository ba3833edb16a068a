"""Finding a Redis or Valkey server to run."""

import platform
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import platformdirs

from samedeal_server.store.errors import CannotStart

NAMES = ("valkey-server", "redis-server")
CONDAS = ("micromamba", "mamba", "conda")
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
    for name in NAMES:
        if found := shutil.which(name):
            return Path(found)
    prefix = platformdirs.user_cache_path("samedeal") / "valkey"
    program, complete = prefix / "bin" / "valkey-server", prefix / "installed"
    if complete.exists():
        return program
    if conda := next(filter(None, map(shutil.which, CONDAS)), None):
        say(f"No Redis found. Installing conda-forge's valkey-server into {prefix}, once.")
        shutil.rmtree(prefix, ignore_errors=True)
        command = [conda, "create", "--yes", "--quiet", "--prefix", str(prefix)]
        command += ["--override-channels", "--channel", "conda-forge", "valkey-server"]
        if subprocess.run(command, capture_output=True).returncode == 0 and program.exists():
            complete.touch()
            return program
        say("That did not work.")
    raise CannotStart(f"Same Deal needs Redis 7 or Valkey. {_advice()}")


def _advice() -> str:
    for tool, line in INSTALLERS.items():
        if shutil.which(tool):
            return f"Install it with: {line}"
    if platform.system() == "Darwin":
        return f"Install Homebrew, then: {INSTALLERS['brew']}"
    return "Put valkey-server or redis-server on PATH, or name a running one with --redis."
