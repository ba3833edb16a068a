"""Prints a race's scores as they change: `python examples/spectator.py SERVER CODE`."""

import asyncio
import sys

import samedeal


async def main(server: str, code: str) -> None:
    async with samedeal.connect(server) as client:
        race, said = await client.watch(code), ""
        async for _ in race.updates():
            line = ", ".join(f"{p.name} {race.scores[p.id].score}" for p in race.info.players)
            if line != said:
                print(said := line, flush=True)
        print("First place:", ", ".join(p.name for p in race.info.players if p.rank == 1))


asyncio.run(main(*sys.argv[1:]))
