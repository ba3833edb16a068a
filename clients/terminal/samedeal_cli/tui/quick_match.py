"""The wait for a quick match, and what is offered when nobody comes."""

import asyncio
from typing import Any, Literal

from rich.text import Text
from textual.app import App

from samedeal import Client, Race
from samedeal_cli.drawing import name_text
from samedeal_cli.tui.dialogs import Pick
from samedeal_protocol.events.ladder import Queued, RunOffer
from samedeal_protocol.games import MODES, ModeName
from samedeal_protocol.wire import Event

Choice = Literal["stop", "bot", "run"]
CHOICES: list[tuple[str, Choice]] = [("Stop looking", "stop"), ("Race a bot instead", "bot")]
AGREEMENT = "It is unrated, and others will race your run, under your name."


async def find_opponent(app: App[Any], client: Client, mode: ModeName) -> Race | Choice | None:
    """The race, or what the player chose in its place."""
    looking = f"Looking for an opponent at {MODES[mode].title}…"
    waiting = Pick(looking, CHOICES)

    def hear(event: Event) -> None:
        if isinstance(event, Queued) and event.run and waiting.is_attached:
            offer, label = _offer_in_words(event.run)
            words = Text.assemble((looking, "bold"), f"\n\n{offer} {AGREEMENT}")
            # It comes last, so that a key meant for another choice agrees to nothing.
            waiting.revise(words, [*CHOICES, (label, "run")])

    answer: asyncio.Future[Choice | None] = asyncio.Future()
    await app.push_screen(waiting, answer.set_result)
    client.listeners.append(hear)
    pairing = asyncio.create_task(client.quick_match(mode))
    either: list[asyncio.Future[Any]] = [pairing, answer]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not pairing.done() and answer.result() == "run":
            return await client.accept_run()
    finally:
        client.listeners.remove(hear)
        pairing.cancel()
        await asyncio.gather(pairing, return_exceptions=True)
    if pairing.cancelled():
        return answer.result()
    if app.screen is waiting:
        await waiting.dismiss()
    return pairing.result()


def _offer_in_words(run: RunOffer) -> tuple[str, str]:
    if not run.player:
        return "Nobody is here. You can play first, for whoever comes next.", "Play first"
    name = name_text(run.player)
    offer = f"Nobody is here, but {name} (rated {run.rating}) has left a recorded run."
    return offer, f"Race {name}'s recorded run"
