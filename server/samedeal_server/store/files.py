"""The files in which a node's own Redis keeps its data: who wrote them, and whether they are whole.

A manifest names one snapshot, which has a checksum, and the logs of the writes made since. A log
is a run of commands in Redis's wire format, in which `MULTI` and `EXEC` enclose one commit.
"""

import codecs
import mmap
import os
import re
import shlex
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from samedeal_server.store.errors import CannotStart
from samedeal_server.store.program import Release, Snapshot

FILES, KEPT = "appendonlydir", "kept"
MANIFEST = "appendonly.aof.manifest"
CHUNK = 2**16
EMPTY = 200
"""Bytes that a snapshot of nothing stays under."""

_ENTRY = re.compile(rb"file ([\w.]+) seq \d+ type ([bhi])(?: .*)?")
_SIGNATURE = re.compile(
    rb"(?:REDIS|VALKEY)(\d+)\xfa.(redis|valkey)-ver.(\d+)\.(\d+)\.(\d+)", re.DOTALL
)
_COUNT = re.compile(rb"\*([1-9]\d{0,9})\r\n")
_LENGTH = re.compile(rb"\$(\d{1,10})\r\n")
_HALF_COUNT = re.compile(rb"(\*\d*\r?)?")
_HALF_LENGTH = re.compile(rb"(\$\d*\r?)?")
_NEXT_COMMAND = re.compile(rb"\r\n\*\d+\r\n\$")


class Flaw(NamedTuple):
    """Where the logs stop being whole."""

    log: Path
    at: int
    """The end of the last whole commit."""
    later: list[Path]
    """The logs that follow it and are not empty."""
    unfinished: bool
    """Whether all that follows is the start of one write, or zeros."""


class Damaged(CannotStart):
    """The folder cannot be opened without losing something, which is its operator's choice."""

    def __init__(self, folder: Path, fault: str, flaw: Flaw | None = None) -> None:
        self.flaw = flaw
        here = f"--data-dir {shlex.quote(str(folder))}"
        steps = f"To load a backup: samedeal admin restore FILE --replace {here}"
        if flaw:
            steps += f" ; or to drop all from the damage on: samedeal admin repair {here}"
        super().__init__(f"the data is damaged, and has been left as it is: {fault}. {steps}")


class Cut(NamedTuple):
    dropped: int
    """Bytes."""
    copy: Path


class DataFiles:
    """Only the holder of the folder's locks may change them, and only while no Redis runs."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._files = folder, folder / FILES

    def snapshot(self) -> Snapshot | None:
        """What the snapshot says of itself, if there is one and its first bytes are sound."""
        for path in self._named(b"b"):
            if not path.stat().st_size:
                # Redis would take it for a snapshot of nothing.
                raise Damaged(self._folder, f"{FILES}/{path.name} is empty")
            with path.open("rb") as file:
                if found := _SIGNATURE.match(file.read(64)):
                    version = int(found[3]), int(found[4]), int(found[5])
                    return Snapshot(int(found[1]), Release(found[2].decode().title(), version))
        return None

    def look_whole(self) -> bool:
        """A quick look for what Redis would load without complaint. It finds the rest itself."""
        for log in self._named(b"i"):
            with _mapped(log) as data:
                if data[-2:] not in (b"", b"\r\n") or _end_of_text(data, len(data)) < len(data):
                    return False
        return True

    def find_flaw(self, unknown: str | None = None) -> Flaw | None:
        """Reads every command. `unknown` is the name of one that Redis did not know."""
        logs = [log for log in self._named(b"i") if log.stat().st_size]
        stranger = unknown.encode() if unknown else None
        for number, log in enumerate(logs, 1):
            with _mapped(log) as data:
                end = _before_zeros(data)
                text = _end_of_text(data, end)
                whole, in_order = _last_commit(data, text, stranger)
                if whole < len(data):
                    later = logs[number:]
                    return Flaw(log, whole, later, in_order and text == end and not later)
        return None

    def cut(self, flaw: Flaw, reserve: int) -> Cut:
        """Drop all from a flaw on, once a copy is on the disk. `reserve` bytes are left free."""
        logs = [flaw.log, *flaw.later]
        size = sum(log.stat().st_size for log in logs)
        # What stays in the log need not be copied, if the copy would fill the disk.
        skip = flaw.at if shutil.disk_usage(self._folder).free < size + reserve else 0
        kept = self._new_place()
        try:
            for log in logs:
                start = skip if log == flaw.log else 0
                _copy(log, kept / f"{log.name}.from-{start}", start)
            for folder in kept, kept.parent, self._folder:
                sync_folder(folder)
        except OSError:
            shutil.rmtree(kept, ignore_errors=True)
            raise
        # The last first, so that an interruption leaves no gap between whole logs.
        for log in reversed(logs):
            with log.open("r+b") as file:
                file.truncate(flaw.at if log == flaw.log else 0)
                os.fsync(file.fileno())
        return Cut(size - flaw.at, kept)

    def set_aside(self) -> Path:
        """Leave the folder without data. Returns where the files now are."""
        return self._files.rename(self._new_place() / FILES)

    def _new_place(self) -> Path:
        stamp = time.strftime("%Y-%m-%dT%H%M%SZ", time.gmtime())
        for number in count(1):
            with suppress(FileExistsError):
                place = self._folder / KEPT / f"{stamp}-{number}"
                place.mkdir(mode=0o700, parents=True)
                break
        return place

    def _named(self, kind: bytes) -> list[Path]:
        """The manifest's snapshot (`b`) or its logs (`i`), oldest first."""
        manifest = self._files / MANIFEST
        if not manifest.exists():
            # Redis would start empty, and write over them.
            if any(file.stat().st_size > EMPTY for file in self._files.glob("appendonly.aof.*")):
                raise Damaged(self._folder, f"{FILES}/{MANIFEST} is missing")
            return []
        lines = manifest.read_bytes().splitlines()
        entries = [entry for line in lines if (entry := _ENTRY.fullmatch(line))]
        if not lines or len(entries) < len(lines):
            raise Damaged(self._folder, f"{FILES}/{MANIFEST} cannot be read")
        paths = [self._files / entry[1].decode() for entry in entries if entry[2] == kind]
        for path in paths:
            if not path.exists():
                raise Damaged(self._folder, f"{FILES}/{path.name} is missing")
        return paths


def sync_folder(folder: Path) -> None:
    """Make its new names outlast a power cut. Some network file systems cannot."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _last_commit(data: mmap.mmap | bytes, end: int, unknown: bytes | None) -> tuple[int, bool]:
    """Where the last whole commit ends, and whether what follows could be the start of one."""
    at = whole = 0
    enclosed = False
    while words := _COUNT.match(data, at, end):
        at, name = words.end(), None
        for _ in range(int(words[1])):
            if not (length := _LENGTH.match(data, at, end)):
                return whole, bool(_HALF_LENGTH.fullmatch(data, at, end))
            start = length.end()
            at = start + int(length[1]) + 2
            if at > end:
                # A spoilt length can reach past the end too, but over other commands.
                return whole, not _NEXT_COMMAND.search(data, start, end)
            if data[at - 2 : at] != b"\r\n":
                return whole, False
            if name is None:
                name = data[start : at - 2]
        if not name or not name.isalpha() or name == unknown or (enclosed and name == b"MULTI"):
            return whole, False
        enclosed = name == b"MULTI" or (enclosed and name != b"EXEC")
        if not enclosed:
            whole = at
    return whole, bool(_HALF_COUNT.fullmatch(data, at, end))


def _end_of_text(data: mmap.mmap | bytes, end: int) -> int:
    """Redis takes any bytes for part of a value, but all of ours are UTF-8 with no zero in it."""
    if (zero := data.find(b"\0", 0, end)) >= 0:
        end = zero
    decoder = codecs.getincrementaldecoder("utf-8")()
    for start in range(0, end, CHUNK):
        held = len(decoder.getstate()[0])
        try:
            decoder.decode(data[start : min(start + CHUNK, end)])
        except UnicodeDecodeError as error:
            return start - held + error.start
    return end


def _before_zeros(data: mmap.mmap | bytes) -> int:
    end = len(data)
    while end and not data[end - 1]:
        start = max(end - CHUNK, 0)
        end = start + len(data[start:end].rstrip(b"\0"))
    return end


@contextmanager
def _mapped(path: Path) -> Iterator[mmap.mmap | bytes]:
    if not path.stat().st_size:
        yield b""
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        yield data


def _copy(source: Path, target: Path, start: int) -> None:
    with source.open("rb") as old, target.open("xb") as new:
        old.seek(start)
        shutil.copyfileobj(old, new)
        new.flush()
        os.fsync(new.fileno())
