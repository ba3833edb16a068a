"""Waiting for a quick match. The server forgets a wait when its connection closes."""

import asyncio
from contextlib import suppress

from samedeal.link import ConnectionLost
from samedeal.race import Race
from samedeal.subject import Followed
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events import races
from samedeal_protocol.events.ladder import Queued, RunOffer, Unqueued
from samedeal_protocol.events.players import Welcome
from samedeal_protocol.requests.ladder import AcceptBot, AcceptRun, Queue, Unqueue
from samedeal_protocol.requests.races import Join
from samedeal_protocol.settings import Strength
from samedeal_protocol.wire import Event

PARTING = 2.0
"""Seconds for the server to hear that a cancelled wait is over."""


async def find_match(
    followed: Followed[Race], request: Queue, or_bot: Strength | None, or_run: bool
) -> Race:
    client = followed.client
    news: list[Event] = []
    earlier = set(followed.known)
    client.listeners.append(news.append)
    try:
        await client.ask(request, Queued)
        while True:
            match (await client.until(lambda: news)).pop(0):
                case races.Race(kind="quick", race=code) if code not in earlier:
                    if (race := followed.known.get(code)) and race.me:
                        return race
                case Queued(race=str(code)) | Unqueued(race=str(code)):
                    return await followed.ask(Join(race=code))
                case Queued(run=RunOffer()) if or_run:
                    return await followed.ask(AcceptRun())
                case Queued(bot_offered=True) if or_bot:
                    return await followed.ask(AcceptBot(strength=or_bot))
                case Unqueued():
                    raise Refusal(ErrorCode.WRONG_PHASE, "this wait was ended from elsewhere")
                case Welcome():
                    await client.ask(request, Queued)
    except asyncio.CancelledError:
        with suppress(Refusal, ConnectionLost, TimeoutError):
            await asyncio.wait_for(client.ask(Unqueue(), Unqueued), PARTING)
        raise
    finally:
        client.listeners.remove(news.append)
