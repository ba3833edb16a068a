"""What `./run` installs, with shell scripts standing in for the package managers."""

import shutil
import subprocess
from pathlib import Path

import pytest

SETUP = Path(__file__).parent.parent / "scripts/setup.sh"


@pytest.mark.parametrize(
    ("version", "has_lists", "installer"),
    [
        ("5:6.0.16-1ubuntu1", True, "python"),
        ("5:6.0.16-1ubuntu1", False, "python"),
        ("5:7.0.15-1", True, "apt-get"),
        ("5:10.0.1-1", False, "apt-get"),
    ],
)
def test_apt_installs_redis_only_if_it_is_new_enough(tmp_path, version, has_lists, installer):
    tools = tmp_path / ".venv/bin"
    tools.mkdir(parents=True)
    for name in "env", "id", "chmod":
        (tools / name).symlink_to(shutil.which(name))
    installs = f"echo ${{0##*/}} >>installers; cd {tools}; : >valkey-server; chmod +x valkey-server"
    scripts = {
        "sudo": '"$@"',
        "pip": "",
        "python": installs,
        "apt-cache": f"[ -f lists ] && echo 'Version: {version}'",
        "apt-get": f"if [ $1 = update ]; then : >lists; else {installs}; fi",
    }
    for name, script in scripts.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    if has_lists:
        (tmp_path / "lists").touch()
    steps = f'set -euo pipefail; root=$PWD; source "$0"; PATH={tools}; need_redis'
    subprocess.run(["bash", "-c", steps, SETUP], cwd=tmp_path, check=True)
    assert (tmp_path / "installers").read_text().split() == [installer]
