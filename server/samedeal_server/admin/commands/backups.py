"""Backup files: gzipped JSON lines. A heading, one line for each key, and a count to close."""

import gzip
import os
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import aclosing
from io import BufferedIOBase
from pathlib import Path
from typing import IO, Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.admin.store import dump
from samedeal_server.admin.store.dump import Item
from samedeal_server.store.format import FORMAT
from samedeal_server.store.store import Store

VERSION = 1
LONGEST_HEADING = 4096


class BadBackup(Exception):
    """Why a file cannot be restored, in one line."""


class Heading(BaseModel):
    samedeal: Literal["backup"]
    version: int
    """Of this file's layout."""
    format: int
    """Of the store that it was taken from."""
    taken_at: int


class Closing(BaseModel):
    items: int


_LINE: TypeAdapter[Item | Closing] = TypeAdapter(Item | Closing)


async def back_up(store: Store, path: Path) -> None:
    """The file appears whole or not at all. Only its owner can read it: it holds live seeds."""
    handle, partial = tempfile.mkstemp(prefix=".samedeal-", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            await write(store, file)
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


async def write(store: Store, file: IO[bytes]) -> None:
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as lines:

        def add(line: BaseModel) -> None:
            lines.write(line.model_dump_json().encode() + b"\n")

        now, count = round(time.time() * 1000), 0
        add(Heading(samedeal="backup", version=VERSION, format=FORMAT, taken_at=now))
        async with aclosing(dump.read_all(store)) as items:
            async for item in items:
                add(item)
                count += 1
        add(Closing(items=count))


async def restore(store: Store, path: Path, *, replace: bool) -> int:
    """Returns how many keys the store then has."""
    if nodes := await dump.nodes_running(store):
        raise Refusal(ErrorCode.WRONG_PHASE, f"stop every node first ({nodes} running)")
    if not replace and await dump.holds_data(store):
        raise Refusal(ErrorCode.NOT_ALLOWED, "this store has data; add --replace to delete it")
    return await dump.replace_all(store, items_in(path))


def check(path: Path) -> None:
    """Read a whole file, and raise `BadBackup` unless all of it is sound."""
    for _ in items_in(path):
        pass


def items_in(path: Path) -> Iterator[Item]:
    with path.open("rb") as file:
        # Some browsers and copying tools unpack a download.
        packed = file.peek(2).startswith(b"\x1f\x8b")
        try:
            yield from _parse(gzip.open(file) if packed else file)  # noqa: SIM115
        except (EOFError, zlib.error, gzip.BadGzipFile, ValidationError):
            raise BadBackup("is damaged or cut short") from None


def _parse(lines: BufferedIOBase) -> Iterator[Item]:
    try:
        heading = Heading.model_validate_json(lines.readline(LONGEST_HEADING))
    except ValidationError:
        raise BadBackup("is not a Same Deal backup") from None
    if heading.version > VERSION or heading.format > FORMAT:
        raise BadBackup("was made by a newer Same Deal; upgrade this one")
    for count, line in enumerate(map(_LINE.validate_json, lines)):
        if isinstance(line, Item):
            yield line
        elif line.items == count and not lines.read().strip():
            return
        else:
            break
    raise EOFError
