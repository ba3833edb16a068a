"""Backup files: gzipped JSON lines. A heading, a line for each key, and a count and a checksum."""

import codecs
import errno
import fcntl
import gzip
import hashlib
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from io import BufferedIOBase
from pathlib import Path
from typing import IO, Literal, NamedTuple, TypeAlias

from pydantic import BaseModel, ValidationError

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.admin.store import dump
from samedeal_server.admin.store.dump import Item
from samedeal_server.store.errors import Full
from samedeal_server.store.files import sync_folder
from samedeal_server.store.format import FORMAT
from samedeal_server.store.store import Store

VERSION = 1
LONGEST_HEADING = 4096
PARTIAL = ".samedeal-", ".partial"
"""How the name of a backup that is being written begins and ends."""
REPORT_EVERY = 200
"""Lines."""
NO_ROOM = (
    "the store has no room for the backup beside its present data; nothing has changed. "
    "Raise its maxmemory, free its disk, or restore into an empty store"
)

Progress: TypeAlias = Callable[[str, float], object]
"""Told the name of a step, and what share of it is done."""


class BadBackup(Exception):
    """Why a file cannot be restored, in one line."""


class Heading(BaseModel):
    samedeal: Literal["backup"]
    version: int
    """Of this file's layout."""
    format: int
    """Of the store that it was taken from."""
    taken_at: int
    checksum: Literal["sha256"] | None = None
    """The first release wrote none, and passes over it."""


class Closing(BaseModel):
    items: int
    sha256: str | None = None
    """Of the lines before it."""


class Checked(NamedTuple):
    heading: Heading
    items: int


def _quiet(step: str, share: float) -> None:
    pass


async def back_up(store: Store, path: Path, progress: Progress = _quiet, reserve: int = 0) -> None:
    """The file appears whole and checked, or not at all.

    It fails sooner than leave under `reserve` bytes free. Only its owner can read it: it holds
    live seeds.
    """

    def watch_room(step: str, share: float) -> None:
        if reserve and shutil.disk_usage(path.parent).free < reserve:
            raise OSError(errno.ENOSPC, f"under {reserve / 2**20:.0f} MiB of the disk is free")
        progress(step, share)

    _remove_abandoned(path.parent)
    handle, name = tempfile.mkstemp(prefix=PARTIAL[0], suffix=PARTIAL[1], dir=path.parent)
    partial = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            with suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)
            await write(store, file, watch_room)
            file.flush()
            os.fsync(file.fileno())
            check(partial, progress)
            partial.replace(path)
        sync_folder(path.parent)
    finally:
        partial.unlink(missing_ok=True)


async def write(store: Store, file: IO[bytes], progress: Progress = _quiet) -> None:
    digest, keys = hashlib.sha256(), max(await dump.count_keys(store), 1)
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as lines:
        # An empty file is never taken for abandoned.
        file.flush()

        def add(model: BaseModel) -> None:
            lines.write(line := model.model_dump_json().encode() + b"\n")
            digest.update(line)

        now, count = round(time.time() * 1000), 0
        add(
            Heading(
                samedeal="backup", version=VERSION, format=FORMAT, taken_at=now, checksum="sha256"
            )
        )
        async with aclosing(dump.read_all(store)) as items:
            async for item in items:
                if count % REPORT_EVERY == 0:
                    progress("Saving", min(count / keys, 1))
                add(item)
                count += 1
        add(Closing(items=count, sha256=digest.hexdigest()))


async def restore(store: Store, path: Path, *, replace: bool, progress: Progress = _quiet) -> int:
    """Returns how many keys the store then has."""
    if nodes := await dump.nodes_running(store):
        raise Refusal(ErrorCode.WRONG_PHASE, f"stop every node first ({nodes} running)")
    if not replace and await dump.holds_data(store):
        raise Refusal(ErrorCode.NOT_ALLOWED, "this store has data; add --replace to delete it")

    def items() -> Iterator[Item]:
        with _reading(path, "Loading", progress) as (_, lines):
            yield from map(Item.model_validate_json, lines)
        progress("Putting it in place", 0)

    try:
        return await dump.replace_all(store, items())
    except Full:
        raise Full(NO_ROOM) from None


def check(path: Path, progress: Progress = _quiet) -> Checked:
    """Read a whole file, and raise `BadBackup` unless all of it is sound."""
    with _reading(path, "Checking", progress) as (heading, lines):
        items = lines if heading.checksum else map(Item.model_validate_json, lines)
        return Checked(heading, sum(1 for _ in items))


@contextmanager
def _reading(
    path: Path, step: str, progress: Progress
) -> Iterator[tuple[Heading, Iterator[bytes]]]:
    """The heading and each key's line. The last line is followed by the check of them all."""
    with path.open("rb") as file:
        size = max(os.fstat(file.fileno()).st_size, 1)
        # Some browsers and copying tools unpack a download.
        text = gzip.open(file) if file.peek(2).startswith(b"\x1f\x8b") else file  # noqa: SIM115
        try:
            first = text.readline(LONGEST_HEADING).removeprefix(codecs.BOM_UTF8)
            heading = _heading(first)
            yield heading, _lines(heading, first, text, lambda: progress(step, file.tell() / size))
        except (EOFError, zlib.error, gzip.BadGzipFile, ValidationError):
            raise BadBackup("is damaged or cut short") from None


def _heading(line: bytes) -> Heading:
    if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadBackup("was saved as UTF-16 text, as by > in Windows PowerShell")
    try:
        heading = Heading.model_validate_json(line)
    except ValidationError:
        raise BadBackup("is not a Same Deal backup") from None
    if heading.version > VERSION or heading.format > FORMAT:
        raise BadBackup("was made by a newer Same Deal; upgrade this one")
    return heading


def _lines(
    heading: Heading, first: bytes, text: BufferedIOBase, report: Callable[[], object]
) -> Iterator[bytes]:
    """The checksum is of the lines as they were written, whatever has become of their ends."""
    digest, count = hashlib.sha256(first.strip() + b"\n"), 0
    lines = filter(None, map(bytes.strip, text))
    line = next(lines, b"")
    for following in lines:
        if count % REPORT_EVERY == 0:
            report()
        digest.update(line + b"\n")
        yield line
        line, count = following, count + 1
    closing = Closing.model_validate_json(line)
    if closing.items != count:
        raise EOFError
    if (heading.checksum or closing.sha256) and closing.sha256 != digest.hexdigest():
        raise BadBackup("is damaged: its checksum does not match")


def _remove_abandoned(folder: Path) -> None:
    """What a backup that was killed has left. One that runs holds a lock before it writes."""
    for partial in folder.glob("*".join(PARTIAL)):
        with suppress(OSError), partial.open("r+b") as file:
            if partial.stat().st_size:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                partial.unlink()
