"""A result carries the reasons for what it does not count for."""

import pytest

from tests.races.test_rematches import offer, played
from tests.support.ladder import dealt, play_out
from tests.support.wire import race_between


def unlisted(race):
    return [player.get("unlisted") for player in race["players"]]


async def test_a_race_of_friends_and_its_rematch_say_why_they_are_unrated(ana, bo):
    first = await ana.over(await played(ana, bo))
    assert (first["unrated"], unlisted(first)) == ("casual", [None, "no_move"])
    for player in ana, bo:
        second = await offer(player, first["race"])
    for player in ana, bo:
        await player.play(second, "finish")
    assert (await ana.over(second))["unrated"] == "rematch"


@pytest.mark.parametrize(("bot", "unrated"), [(False, None), (True, "bot")])
async def test_a_quick_match_has_a_rating_or_a_reason(node, connect, ana, bot, unrated):
    rival = await connect(node, bot=bot)
    await play_out(race := await dealt(node, ana, rival, kind="quick"), {ana: 5, rival: 1})
    over = await ana.over(race)
    assert (over.get("unrated"), unlisted(over)) == (unrated, [None, unrated])
    assert (over["players"][0]["rating"] is None) == bot


@pytest.mark.parametrize(
    ("settings", "moves", "why"),
    [({"seed": "x"}, ["d"], "known_deal"), ({}, ["d", "undo"], "peek")],
)
async def test_a_solo_game_says_why_it_is_unlisted(ana, settings, moves, why):
    race = await race_between(ana, **settings)
    await ana.play(race, *moves, "finish")
    over = await ana.over(race)
    assert (over.get("unrated"), unlisted(over)) == (None, [why])
