"""One client's conversation: requests answered in order, and pictures that never pile up."""

import time
from collections.abc import Callable, Hashable
from itertools import count
from typing import Protocol

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.net.limits import Bucket
from samedeal_server.net.picture import Picture
from samedeal_server.net.websocket import Link

INBOX = 256
"""Requests waiting for an answer, beyond which the socket is not read."""

_numbers = count()


class Subject(Protocol):
    """Something that a connection follows: a race, a tournament, a leaderboard, a queue."""

    def drop(self, connection: "Connection") -> None:
        """Stop pushing to a connection."""


class Host(Protocol):
    def answer(self, connection: "Connection", message: bytes | None, in_time: bool) -> None:
        """Call `connection.answered` once, later. `in_time` is false past the rate limit."""

    def parted(self, connection: "Connection") -> None: ...


class Connection:
    __slots__ = (
        "_afterwards",
        "_bucket",
        "_held",
        "_host",
        "_inbox",
        "_most",
        "_player",
        "address",
        "answering",
        "following",
        "link",
        "number",
        "open",
        "opened_at",
        "player_id",
        "seats",
    )

    def __init__(
        self, link: Link, host: Host, address: str, bucket: Bucket | None, most: int | None
    ) -> None:
        self.link, self.address = link, address
        self.number = next(_numbers)
        self.open = True
        self.opened_at = time.monotonic()
        self.following: dict[str, Subject] = {}
        """By a key such as `race:K7M2QX`."""
        self.seats: tuple[str, ...] = ()
        """The races where the player had a seat at `hello`, whose codes are no guess."""
        self.answering = False
        self._host, self._bucket, self._most = host, bucket, most
        self._player: Player | None = None
        self.player_id = ""
        """Empty until `hello`."""
        self._inbox: list[tuple[bytes | None, bool]] = []
        self._afterwards: list[Callable[[], object]] = []
        self._held: dict[Hashable, bytes] | None = None

    @property
    def greeted(self) -> bool:
        return self._player is not None

    @property
    def player(self) -> Player:
        if self._player is None:
            raise Refusal(ErrorCode.HELLO_FIRST, "say hello first")
        return self._player

    @player.setter
    def player(self, player: Player) -> None:
        self._player, self.player_id = player, player.id

    def show(self, subject: Hashable, picture: Picture) -> None:
        """Push a picture. While the reader is behind, only the newest of each subject is kept."""
        if self._held is None and self.link.behind_since is None:
            self.link.write(picture.frame)
        else:
            self._hold(subject, picture.frame)

    def afterwards(self, callback: Callable[[], object]) -> None:
        """Do this just after the reply to the present request, if it is not a refusal."""
        self._afterwards.append(callback)

    def forget_afterwards(self) -> None:
        self._afterwards.clear()

    def require_room_for(self, key: str) -> None:
        """Refuse a connection that watches as much as one may."""
        if self._most and key not in self.following and len(self.following) >= self._most:
            raise Refusal(
                ErrorCode.RATE_LIMITED,
                f"one connection can watch {self._most} things at once; stop watching one first",
            )

    def follow(self, key: str, subject: Subject) -> None:
        """Have `subject.drop` called when this is unfollowed or the connection closes."""
        if self.following.get(key, subject) is not subject:
            self.unfollow(key)
        if self.open:
            self.following[key] = subject
        else:
            subject.drop(self)

    def unfollow(self, key: str) -> None:
        if subject := self.following.pop(key, None):
            subject.drop(self)

    def received(self, message: bytes | None) -> None:
        in_time = self._bucket is None or self._bucket.take()
        if self.answering or self._inbox or self.link.behind_since:
            self._inbox.append((message, in_time))
            if len(self._inbox) >= INBOX and self.link.transport.is_reading():
                self.link.transport.pause_reading()
        else:
            self.answering = True
            self._host.answer(self, message, in_time)

    def answered(self, frame: bytes) -> None:
        if self._held is None:
            self.link.write(frame)
        else:
            self._hold(object(), frame)
        self.answering = False
        try:
            while self._afterwards:
                self._afterwards.pop(0)()
        finally:
            if self._inbox:
                self._answer_next()

    def caught_up(self) -> None:
        held, self._held = self._held, None
        if held:
            self.link.write(b"".join(held.values()))
        if self._inbox and not self.answering:
            self._answer_next()

    def closed(self) -> None:
        """Requests that have arrived are still carried out, so a last move is not lost."""
        self.open, self._held = False, None
        for key in list(self.following):
            self.unfollow(key)
        self._host.parted(self)

    def _answer_next(self) -> None:
        """A reader who is behind is answered when they catch up, so replies cannot pile up."""
        if self.link.behind_since is None:
            self.answering = True
            self._host.answer(self, *self._inbox.pop(0))
            if self.open and not self._inbox and not self.link.transport.is_reading():
                self.link.transport.resume_reading()

    def _hold(self, subject: Hashable, frame: bytes) -> None:
        if self._held is None:
            self._held = {}
        self._held.pop(subject, None)
        self._held[subject] = frame
