"""Organises a Swiss among four bots: `python examples/tournament.py SERVER`."""

import asyncio
import math
import sys

import samedeal

FIELD: dict[str, samedeal.Strength] = {
    "Pip": "easy",
    "Jack": "medium",
    "Queenie": "hard",
    "King": "hard",
}


async def enter(server: str, code: str, name: str, strength: samedeal.Strength) -> None:
    async with samedeal.connect(server, name=name, bot=True) as client:
        tournament = await client.join_tournament(code)
        async for race in tournament.races():
            await samedeal.play_out(race, strength, speed=math.inf)


async def main(server: str) -> None:
    async with samedeal.connect(server) as organiser, asyncio.TaskGroup() as bots:
        cup = await organiser.create_tournament(
            "Bot cup", "swiss", "aces-up", rounds=3, pause=0, countdown=0, deal="any"
        )
        print(f"Follow it at {server}/t/{cup.code}")
        for name, strength in FIELD.items():
            bots.create_task(enter(server, cup.code, name, strength))
        await organiser.until(lambda: len(cup.info.standings) == len(FIELD))
        await cup.start()
        for row in (await cup.result()).standings:
            print(f"{row.rank}. {row.player.name}: {row.points:g}")


asyncio.run(main(*sys.argv[1:]))
