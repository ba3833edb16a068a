"""A player elsewhere, with no part in the event, in a process and on a line of their own."""

import asyncio
import time
from multiprocessing.connection import Connection as Pipe

from bench.load.talker import Talker

EVERY = 0.1


def play(port: int, pipe: Pipe) -> None:
    """Moves until the pipe is written to, then sends back how long each move took, and when."""
    pipe.send(asyncio.run(_play(port, pipe)))


async def _play(port: int, pipe: Pipe) -> list[tuple[float, float]]:
    talker, answers = await Talker.greeted(port), list[tuple[float, float]]()
    race = (await talker.ask("create", mode="aces-up", seats=1, deal="any", undo="free"))["race"]
    await talker.ask("ready", race=race)
    pipe.send("playing")
    while not pipe.poll():
        await asyncio.sleep(EVERY)
        began, move = time.monotonic(), "undo" if len(answers) % 2 else "d"
        await talker.ask_unparsed("move", race=race, seq=len(answers) + 1, move=move)
        answers.append((time.monotonic() - began, began))
    return answers
