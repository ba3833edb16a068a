"""Waiting for a quick match. The server forgets a wait when its connection closes."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from samedeal.link import ConnectionLost
from samedeal.race import Race
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events import races
from samedeal_protocol.events.ladder import Queued, Unqueued
from samedeal_protocol.events.players import Welcome
from samedeal_protocol.requests.ladder import AcceptBot, Queue, Unqueue
from samedeal_protocol.settings import Strength
from samedeal_protocol.wire import Event

if TYPE_CHECKING:
    from samedeal.client import Client

PARTING = 2.0
"""Seconds for the server to hear that a cancelled wait is over."""


async def find_match(client: "Client", request: Queue, or_bot: Strength | None) -> Race:
    news: list[Event] = []
    earlier = set(client._known_races)
    client.listeners.append(news.append)
    try:
        await client.ask(request, Queued)
        while True:
            match (await client.until(lambda: news)).pop(0):
                case races.Race(kind="quick", race=code) if code not in earlier:
                    if (race := client._known_races.get(code)) and race.me:
                        return race
                case Queued(race=str(code)) | Unqueued(race=str(code)):
                    return await client.join(code)
                case Queued(bot_offered=True) if or_bot:
                    return await client._enter(AcceptBot(strength=or_bot))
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
