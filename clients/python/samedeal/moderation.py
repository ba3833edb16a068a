"""Reporting, and a moderator's work."""

from samedeal.session import Session
from samedeal_protocol.events.moderation import Acts, Cases, Deed
from samedeal_protocol.events.players import Ok
from samedeal_protocol.events.watching import Frames
from samedeal_protocol.requests import moderation as ask


class Moderation:
    """A subject is a `player`, one of their games with `race` too, or a `tournament`."""

    def __init__(self, client: Session) -> None:
        self._client = client

    async def report(
        self,
        *,
        player: str | None = None,
        race: str | None = None,
        tournament: str | None = None,
        reason: str | None = None,
    ) -> None:
        """Anyone may. The other methods are for moderators."""
        request = ask.Report(player=player, race=race, tournament=tournament, reason=reason)
        await self._client.ask(request, Ok)

    async def cases(self, offset: int = 0) -> Cases:
        return await self._client.ask(ask.ListCases(offset=offset), Cases)

    async def act(
        self,
        deed: Deed,
        *,
        player: str | None = None,
        race: str | None = None,
        tournament: str | None = None,
        only_queued: bool = False,
    ) -> Acts:
        """With `only_queued` it is refused if another moderator has closed the case."""
        request = ask.Moderate(
            deed=deed, player=player, race=race, tournament=tournament, only_queued=only_queued
        )
        return await self._client.ask(request, Acts)

    async def undo(self, act: int) -> Acts:
        return await self._client.ask(ask.UndoAct(act=act), Acts)

    async def log(self, offset: int = 0) -> Acts:
        return await self._client.ask(ask.ListActs(offset=offset), Acts)

    async def sealed_frames(self, race: str, player: str, offset: int = 0) -> Frames:
        request = ask.GetSealedFrames(race=race, player=player, offset=offset)
        return await self._client.ask(request, Frames)
