"""A set of writes that happen together, and only if what was read still holds."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from pydantic_core import to_json

Word: TypeAlias = str | int | float

DUE = "sd:due"


class Claim(NamedTuple):
    """A timer that this node has postponed in order to work on it."""

    timer: str
    """`KIND:SUBJECT`."""
    until: int


class Commit:
    def __init__(self) -> None:
        self.checks: list[list[str]] = []
        self.writes: list[list[str]] = []
        self.releases: list[tuple[str, int]] = []
        self.dues: list[tuple[str, int]] = []
        self.afterwards: list[Callable[[], object]] = []
        """Called on this node once the commit is known to be stored."""

    def __bool__(self) -> bool:
        return bool(self.writes or self.releases or self.dues)

    def expect(self, answer: str | int | None, *command: Word) -> None:
        """Commit only if this read, which gives one text or integer, still has this answer."""
        self.checks.append(["" if answer is None else str(answer), *map(str, command)])

    def write(self, *command: Word) -> None:
        """A Redis command that cannot fail, of a few thousand words at most."""
        self.writes.append([str(word) for word in command])

    def publish(self, channel: str, news: str) -> None:
        self.write("PUBLISH", channel, news)

    def schedule(self, kind: str, subject: str, at: int) -> Claim:
        """Have a timer's handler run by this race time. It may also be run earlier.

        Whoever means to do the work at once, with the timer as a safeguard, takes the claim.
        """
        self.dues.append(claim := Claim(f"{kind}:{subject}", at))
        return claim

    def cancel(self, kind: str, subject: str) -> None:
        """Remove the timer of something that will never fall due again."""
        self.write("ZREM", DUE, f"{kind}:{subject}")

    def release(self, claim: Claim, again_at: int | None = None) -> None:
        """End a claim: remove its timer, unless someone has rescheduled it meanwhile."""
        self.releases.append(claim)
        if again_at is not None:
            self.dues.append((claim.timer, again_at))

    def encode(self) -> bytes:
        parts = ("checks", "writes", "releases", "dues")
        return to_json({part: getattr(self, part) for part in parts})
