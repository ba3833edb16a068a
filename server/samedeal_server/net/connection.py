"""One client's conversation: requests answered in order, and pictures that never pile up."""

import time
from collections.abc import Callable, Hashable
from itertools import count
from typing import Protocol, TypeVar

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.net.limits import Bucket
from samedeal_server.net.picture import Picture
from samedeal_server.net.websocket import WebSocket

INBOX = 256
"""Requests waiting for an answer, beyond which the socket is not read."""

ENDED_KEPT = 4
"""Ended subjects of one kind that a connection goes on following, for a rematch or a ruling."""

_numbers = count()


class Followed(Protocol):
    """A `Feed`, as its connections see it."""

    code: str

    @property
    def ended(self) -> bool: ...

    def drop(self, connection: "Connection") -> None: ...


F = TypeVar("F", bound=Followed)


class ConnectionHost(Protocol):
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
        "credential",
        "excerpts",
        "following",
        "number",
        "open",
        "opened_at",
        "own_codes",
        "player_id",
        "protocol",
        "socket",
    )

    def __init__(
        self,
        socket: WebSocket,
        host: ConnectionHost,
        address: str,
        bucket: Bucket | None,
        most: int | None,
    ) -> None:
        self.socket, self.address = socket, address
        self.number = next(_numbers)
        self.open = True
        self.opened_at = time.monotonic()
        self.protocol = 1
        self.excerpts = False
        """Whether it is sent only the rows that it looks at of a large field."""
        self.following: dict[tuple[type[Followed], str], Followed] = {}
        """By the kind of feed and its subject's code."""
        self.own_codes: tuple[str, ...] = ()
        """The codes that `welcome` gave, which are no guess."""
        self.answering = False
        self._host, self._bucket, self._most = host, bucket, most
        self._player: Player | None = None
        self.player_id = ""
        """Empty until `hello`."""
        self.credential = ""
        """The hash of the token that it stays connected by."""
        self._inbox: list[tuple[bytes | None, bool]] = []
        self._afterwards: list[Callable[[], object]] = []
        self._held: dict[Hashable, bytes] | None = None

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
        frame = picture.frame if self.protocol > 1 else picture.old_frame()
        if self._held is None and self.socket.behind_since is None:
            self.socket.write(frame)
        else:
            self._hold(subject, frame)

    def afterwards(self, callback: Callable[[], object]) -> None:
        """Do this just after the reply to the present request, if it is not a refusal."""
        self._afterwards.append(callback)

    def forget_afterwards(self) -> None:
        self._afterwards.clear()

    def feed(self, kind: type[F], code: str = "") -> F | None:
        """The feed of this kind and code, if the connection follows it."""
        return self.following.get((kind, code))  # type: ignore[return-value]

    def require_room_for(self, kind: type[Followed], code: str = "") -> None:
        """Refuse a connection that watches as much as one may."""
        if (kind, code) in self.following:
            return
        self._forget_ended(kind)
        if self._most and len(self.following) >= self._most:
            raise Refusal(
                ErrorCode.RATE_LIMITED,
                f"one connection can watch {self._most} things at once; stop watching one first",
            )

    def follow(self, feed: Followed) -> None:
        """Have `feed.drop` called when this is unfollowed or the connection closes."""
        kind, code = type(feed), feed.code
        if not self.open:
            feed.drop(self)
        elif self.feed(kind, code) is not feed:
            self.unfollow(kind, code)
            self._forget_ended(kind)
            self.following[kind, code] = feed

    def unfollow(self, kind: type[Followed], code: str = "") -> None:
        if feed := self.following.pop((kind, code), None):
            feed.drop(self)

    def received(self, message: bytes | None) -> None:
        in_time = self._bucket is None or self._bucket.take()
        if self.answering or self._inbox or self.socket.behind_since:
            self._inbox.append((message, in_time))
            if len(self._inbox) >= INBOX and self.socket.transport.is_reading():
                self.socket.transport.pause_reading()
        else:
            self.answering = True
            self._host.answer(self, message, in_time)

    def answered(self, frame: bytes) -> None:
        if self._held is None:
            self.socket.write(frame)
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
            self.socket.write(b"".join(held.values()))
        if self._inbox and not self.answering:
            self._answer_next()

    def closed(self) -> None:
        """Requests that have arrived are still carried out, so a last move is not lost.

        Those of a reader who was behind are dropped: it will hear of none, and asks again.
        """
        self.open, self._held = False, None
        for kind, code in list(self.following):
            self.unfollow(kind, code)
        self._host.parted(self)

    def _forget_ended(self, kind: type[Followed]) -> None:
        ended = [feed for feed in self.following.values() if type(feed) is kind and feed.ended]
        for feed in ended[:-ENDED_KEPT]:
            self.unfollow(kind, feed.code)

    def _answer_next(self) -> None:
        """A reader who is behind is answered when they catch up, so replies cannot pile up."""
        if self.socket.behind_since is None:
            self.answering = True
            self._host.answer(self, *self._inbox.pop(0))
            if self.open and not self._inbox and not self.socket.transport.is_reading():
                self.socket.transport.resume_reading()

    def _hold(self, subject: Hashable, frame: bytes) -> None:
        if self._held is None:
            self._held = {}
        self._held.pop(subject, None)
        self._held[subject] = frame
