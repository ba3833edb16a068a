"""Fan-out: everyone on this node who watches one challenge."""

from dataclasses import dataclass, field

from samedeal_protocol.events.challenges import Challenge
from samedeal_protocol.excerpts import SMALL_FIELD
from samedeal_server.challenges.commands.cache import HeardChallenge
from samedeal_server.challenges.commands.pictures import ChallengeLook
from samedeal_server.challenges.feature import ChallengeFeature
from samedeal_server.net.connection import Connection
from samedeal_server.net.fanout import Feed, Ration
from samedeal_server.net.picture import Picture
from samedeal_server.runtime.background import Background

RATE = 1800
"""Bytes a second for a viewer of large standings."""
SHORTEST_PASS, READERS_A_SECOND = 0.2, 100


@dataclass(slots=True, eq=False)
class ChallengeViewer:
    look: ChallengeLook
    shown: Challenge
    seen: int
    """The time up to which they have seen it."""
    changes: int
    """How many changes the feed had heard of before `shown` was read."""
    ration: Ration = field(default_factory=lambda: Ration(RATE))

    @property
    def crowded(self) -> bool:
        """A crowd's standings are short, and change fastest, while most of it is still playing."""
        shown = self.shown
        return shown.excerpt is not None or shown.ranked + shown.playing > SMALL_FIELD


class ChallengeFeed(Feed[ChallengeViewer]):
    """Each viewer's picture is read from the store for them, so a crowd is served more slowly."""

    def __init__(
        self, background: Background, challenges: ChallengeFeature, heard: HeardChallenge, code: str
    ) -> None:
        super().__init__(background, code)
        self._challenges, self._heard = challenges, heard
        self._changes = 0
        heard.listener = self

    @property
    def ended(self) -> bool:
        return any(viewer.shown.opens_at is None for viewer in list(self.viewers.values())[:1])

    @property
    def pace(self) -> float:
        return max(SHORTEST_PASS, len(self.viewers) / READERS_A_SECOND)

    def changed(self) -> None:
        self._changes += 1
        self.wake()

    def times_moved(self) -> None:
        self.changed()

    def drop(self, connection: Connection) -> None:
        if viewer := self.viewers.pop(connection, None):
            self._background.spawn(self.note_seen(viewer))
        if not self.viewers and self._heard.listener is self:
            self._heard.listener = None

    async def note_seen(self, viewer: ChallengeViewer) -> None:
        """The daily deal is everybody's, so its attempts are nobody's news."""
        shown = viewer.shown
        if shown.kind != "daily":
            # Anyone may play a link, so opening one is enough to follow it.
            lists, add = self._challenges.lists, shown.kind == "link"
            await lists.note_seen(viewer.look.reader, self.code, viewer.seen, add=add)

    async def _send_pass(self) -> None:
        async for connection, viewer in self._each():
            if viewer.changes == (changes := self._changes):
                continue
            if viewer.crowded and not viewer.ration.has_some:
                self.wake()
                continue
            fresh, seen = await self._challenges.pictures.challenge(self.code, viewer.look)
            if self.viewers.get(connection) is not viewer:
                continue
            if fresh != viewer.shown:
                connection.show(("challenge", self.code), viewer.ration.spend(Picture(fresh)))
            viewer.shown, viewer.seen, viewer.changes = fresh, seen, changes
