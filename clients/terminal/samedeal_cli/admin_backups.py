"""`samedeal admin`: saving the data, and getting it back."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from shutil import copyfileobj
from tempfile import NamedTemporaryFile
from typing import Annotated

import typer

from samedeal_cli.admin_session import DataDir, Redis, run_tidily, with_store
from samedeal_cli.progress import showing_progress
from samedeal_cli.running import fail, plain

BackupFile = Annotated[Path, typer.Argument(help="A backup; `-` is standard input.")]


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it; `-` is standard output.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Save all the data as of one moment, while play goes on."""
    from samedeal_server.admin.commands import backups

    if str(file) == "-":
        if sys.stdout.isatty():
            fail("a backup is not text; send it to a file")
        with showing_progress() as progress:
            work = partial(backups.write, file=sys.stdout.buffer, progress=progress)
            with_store(redis, data_dir, work)
        return
    if file.exists() and not (replace and file.is_file()):
        fail(f"{file} exists; choose another name" + ", or add --replace" * file.is_file())
    if not file.parent.is_dir():
        fail(f"there is no folder {file.parent}")
    try:
        with showing_progress() as progress:
            with_store(redis, data_dir, partial(backups.back_up, path=file, progress=progress))
    except backups.BadBackup as reason:
        fail(f"what was written to {file.parent} {reason}; no backup was saved")
    typer.echo(plain(f"Saved {file} ({file.stat().st_size:,} bytes)."))


def check(file: BackupFile) -> None:
    """Read a whole backup, and say whether it is sound. It needs no store."""
    from samedeal_server.admin.commands import backups

    with _backup_at(file) as path, showing_progress() as progress:
        heading, items = backups.check(path, progress)
    taken = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(heading.taken_at / 1000))
    checksum = "Its checksum matches." if heading.checksum else "It is too old to have a checksum."
    typer.echo(plain(f"{file} is whole: {items:,} entries, taken {taken}. {checksum}"))


def restore(
    file: BackupFile,
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete the data that the store has now.")
    ] = False,
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Load a backup, all or nothing. Stop the nodes first."""
    from samedeal_server.admin.commands import backups

    with _backup_at(file, "; nothing has changed") as path, showing_progress() as progress:
        backups.check(path, progress)
        progress("Opening the store", 0)
        work = partial(backups.restore, path=path, replace=replace, progress=progress)
        keys = with_store(redis, data_dir, work, create=True, afresh_if_damaged=replace)
    typer.echo(f"Restored {keys:,} keys.")


def repair(data_dir: DataDir = None) -> None:
    """Make a damaged data folder open, by dropping all from the damage on. A copy is kept."""
    from samedeal_cli.serve import read_config
    from samedeal_server.runtime.logs import configure_logs
    from samedeal_server.store.embedded import EmbeddedStore, require_data
    from samedeal_server.store.errors import CannotStart

    configure_logs(config := read_config(data_dir=data_dir))
    if config.redis and not data_dir:
        fail("this repairs a data folder, not a separate Redis; name one with --data-dir", 2)
    try:
        require_data(config.data_dir)
        cut = run_tidily(EmbeddedStore(config.data_dir, partial(typer.echo, err=True)).repair())
    except CannotStart as reason:
        fail(str(reason))
    if cut:
        typer.echo(plain(f"Dropped the last {cut.dropped:,} bytes. A copy is in {cut.copy}"))
    typer.echo("The data opens.")


@contextmanager
def _backup_at(file: Path, outcome: str = "") -> Iterator[Path]:
    """A backup that can be read twice, which a pipe cannot."""
    from samedeal_server.admin.commands.backups import BadBackup

    with ExitStack() as stack:
        try:
            if str(file) == "-" or file.is_fifo():
                copy = stack.enter_context(NamedTemporaryFile())
                pipe = (
                    sys.stdin.buffer if str(file) == "-" else stack.enter_context(file.open("rb"))
                )
                copyfileobj(pipe, copy)
                copy.flush()
                yield Path(copy.name)
            else:
                yield file
        except OSError as error:
            fail(f"cannot read {file}: {error.strerror}")
        except BadBackup as reason:
            fail(f"{file} {reason}{outcome}")


def register(admin: typer.Typer) -> None:
    for command in backup, check, restore, repair:
        admin.command()(command)
