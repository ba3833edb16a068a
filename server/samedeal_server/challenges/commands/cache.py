"""The challenges whose news this node hears. Their rows are many, and stay in the store."""

from typing import Protocol

from samedeal_protocol.codes import is_code
from samedeal_server.challenges.store import challenges
from samedeal_server.runtime.cache import Cache, Cached, Listener


class ChallengeListener(Listener, Protocol):
    def changed(self) -> None: ...


class HeardChallenge(Cached[ChallengeListener]):
    def hear(self, news: str) -> None:
        if self.listener:
            self.listener.changed()

    async def _reread(self) -> None:
        self.hear("")


class ChallengeCache(Cache[HeardChallenge]):
    def _channel(self, code: str) -> str:
        if not is_code(code):
            raise challenges.no_such_challenge()
        return challenges.challenge_key(code)

    async def _load(self, code: str) -> HeardChallenge:
        await challenges.load(self._runtime.store, code)
        return HeardChallenge(self._runtime)
