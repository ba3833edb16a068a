"""The running total, with more than one game open."""

from samedeal_protocol.cards import CARDS
from tests.support.wire import eventually, race_between

ACE_SHOWING = {"mode": "vegas-1", "deck": " ".join(sorted(CARDS, key=lambda card: card != "AS"))}


async def total_on(player, race, request="join"):
    """The total on the board that answers this request, and not on an earlier one."""
    await player.ok("ping")
    heard = len(player.all("board", race=race))
    await player.ok(request, race=race)
    return (await eventually(lambda: player.all("board", race=race)[heard:]))[-1]["total"]


async def test_a_resumed_game_includes_those_dealt_and_ended_since(node, connect, ana):
    first = await race_between(ana, **ACE_SHOWING)
    await ana.ok("unwatch", race=first)
    second = await race_between(ana, **ACE_SHOWING)
    assert await total_on(ana, first, "watch") == -104
    await ana.ok("unwatch", race=first)

    await ana.play(second, "t1>f", "finish")
    await ana.over(second)
    assert await total_on(ana, first) == -99
    assert (await ana.play(first, "t1>f", "finish"))["total"] == -94
    await ana.over(first)
    assert (await connect(node, token=ana.token)).welcome["total"] == -94


async def test_a_reload_counts_the_moves_of_another_open_game(node, connect, ana):
    first = await race_between(ana, **ACE_SHOWING)
    await ana.ok("unwatch", race=first)
    await ana.play(await race_between(ana, **ACE_SHOWING), "t1>f")
    back = await connect(node, token=ana.token)
    assert await total_on(back, first) == back.welcome["total"] == -99


async def test_a_game_from_before_a_reset_shows_no_total(ana):
    first = await race_between(ana, **ACE_SHOWING)
    await ana.ok("unwatch", race=first)
    await race_between(ana, mode="vegas-3", running_total=False)
    assert await total_on(ana, first) is None


async def test_a_game_that_is_open_in_another_tab_keeps_up(node, start_node, connect, ana):
    first = await race_between(ana, **ACE_SHOWING)
    other = await connect(await start_node(), token=ana.token)
    second = await race_between(other, **ACE_SHOWING)
    await ana.wait("board", race=first, total=-104)
    await other.play(second, "t1>f")
    await ana.wait("board", race=first, total=-99)
    assert await total_on(await connect(node, token=ana.token), first, "watch") == -99
    await ana.play(first, "t1>f")
    await other.wait("board", race=second, total=-94)
