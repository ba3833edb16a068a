import asyncio
import sys

import samedeal


async def main(server: str, code: str) -> None:
    async with samedeal.connect(server, name="Discarder", bot=True, whole_field=False) as client:
        race = await client.join(code)
        async for turn in race.turns():
            discards = [move for move in turn.legal if move.startswith("x")]
            await race.play(discards[0] if discards else "d" if "d" in turn.legal else "finish")


asyncio.run(main(*sys.argv[1:]))
