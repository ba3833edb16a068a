"""The command's front door: its version, its list of subcommands, and what each one imports."""

import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from samedeal_cli.main import SUBCOMMANDS, app
from samedeal_protocol import __version__

LISTING_IMPORTS = """
import sys
from samedeal_cli.main import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""
NODE = {"redis", "structlog", "samedeal_server.app"}
SDK = {"websockets", "samedeal"}


def imported_by(command, status=0):
    run = subprocess.run(
        [sys.executable, "-c", LISTING_IMPORTS, *command.split()],
        capture_output=True,
        text=True,
        input="",
    )
    assert run.returncode == status, run.stderr
    modules = set(run.stderr.splitlines()[-1].split())
    assert "samedeal_cli.main" in modules
    return modules


def test_it_says_its_version():
    run = CliRunner().invoke(app, ["--version"])
    assert (run.exit_code, run.stdout) == (0, f"samedeal {__version__}\n")


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_the_list_says_of_a_subcommand_what_its_own_help_says(name):
    group = typer.main.get_command(app)
    listed = group.commands[name]
    _, real, _ = group.resolve_command(typer.Context(group), [name])
    assert real is not listed
    assert real.help.split("\n\n")[0].split() == listed.help.split()


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_import_no_subcommand(flag):
    modules = imported_by(flag)
    ours = {name for name in modules if name.startswith("samedeal")}
    assert ours == {"samedeal_cli", "samedeal_cli.main", "samedeal_protocol"}
    assert not modules & {"pydantic", "asyncio"}


@pytest.mark.parametrize(
    ("command", "status", "unused"),
    [
        ("solve --mode aces-up --seed a --nodes 10", 0, NODE | SDK | {"asyncio"}),
        ("verify -", 1, NODE | SDK),
        ("bot --help", 0, NODE | {"samedeal_server"}),
        ("admin status --data-dir /nowhere", 1, SDK | {"samedeal_server.app"}),
        ("serve --help", 0, NODE | SDK),
    ],
)
def test_a_subcommand_imports_only_what_it_uses(command, status, unused):
    assert not imported_by(command, status) & (unused | {"textual"})
