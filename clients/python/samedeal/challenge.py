"""One challenge as a client knows it, kept current by the server's pushes."""

from samedeal.race import Race
from samedeal.subject import Followed, Subject
from samedeal_protocol.events import challenges as told
from samedeal_protocol.events.players import Ok
from samedeal_protocol.excerpts import Window
from samedeal_protocol.requests import challenges
from samedeal_protocol.wire import Event


class Challenge(Subject[told.Challenge]):
    def __init__(
        self, kin: Followed["Challenge"], races: Followed[Race], info: told.Challenge
    ) -> None:
        super().__init__(kin, info.challenge, info)
        self._races = races
        self._window: Window | None = None

    @property
    def ended(self) -> bool:
        """Whether it has closed and its last attempt has ended, so that its deal is public."""
        return self.info.opens_at is None

    async def play(self) -> Race:
        """Start this player's one attempt, or come back to it."""
        return await self._races.ask(challenges.PlayChallenge(challenge=self.code))

    async def practise(self) -> Race:
        """A solo game on its deal, once it has ended. It counts for nothing."""
        return await self._races.ask(challenges.PractiseChallenge(challenge=self.code), once=True)

    async def back(self) -> "Challenge":
        """A new deal for the two in `info.tally`, or the one that they have already."""
        following = await self._kin.ask(challenges.ChallengeBack(challenge=self.code))
        await following._resume()
        return following

    async def close(self) -> None:
        """Its maker stops new attempts."""
        await self._kin.ask(challenges.CloseChallenge(challenge=self.code))

    async def ghosts(self, players: list[str] | None = None) -> list[told.Ghost]:
        """Finished attempts, as score over time."""
        request = challenges.GetGhosts(challenge=self.code, players=players)
        return (await self._client.ask(request, told.Ghosts)).ghosts

    async def unwatch(self) -> None:
        await self._client.ask(challenges.UnwatchChallenge(challenge=self.code), Ok)
        self._drop()

    async def _resume(self) -> None:
        # A store that was restored, or has failed over, may count from lower.
        self.info = self.info.model_copy(update={"version": 0})
        await self._kin.ask(challenges.WatchChallenge(challenge=self.code, window=self._window))

    def _hear(self, event: Event) -> None:
        if isinstance(event, told.Challenge) and event.version >= self.info.version:
            self._heard += 1
            self.info = event
