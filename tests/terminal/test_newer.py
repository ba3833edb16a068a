"""The terminal client before a server that is newer than it is."""

from contextlib import AsyncExitStack

from tests.sdk.relay import Relay

NEWER = {
    '"vegas-1"': '"spider"',
    '"game":"vegas"': '"game":"spider"',
    '"swiss"': '"ladder"',
    '"buchholz"': '"streak"',
    '"finished"': '"resigned"',
}


async def test_a_newer_game_and_format_are_named_and_nothing_crashes(terminal, node, sdk):
    async with AsyncExitStack() as stack:
        relay = await Relay(node.url).open(stack)
        relay.swaps = NEWER
        client = await sdk(relay)
        cup = await client.create_tournament("Cup", "swiss", "vegas-1", deal="any")
        await cup.add_bots(2)
        async with terminal(client=client, link=cup.code, watching=True) as ana:
            await ana.sees("Ladder · spider", "streak")
        async with terminal("vegas-1", client=client) as ana:
            await ana.sees("Solo")
            await ana.press("enter")
            await ana.sees("spider", "needs a newer Same Deal")
            await ana.press("1", "c", "enter")
            await ana.sees("The game is over")
