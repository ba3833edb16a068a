"""Over random histories, no way of asking gives away a challenge that can still be played."""

import json
from random import Random

import pytest

from samedeal_server.challenges.store import challenges
from tests.support.challenges import challenge_by, once_public
from tests.support.ladder import store_of
from tests.support.positions import eager_move
from tests.support.probes import get
from tests.support.wire import cards_in

ABOUT_A_RACE = (
    *("join", "watch", "record", "deal", "progress", "replay", "rematch", "analysis"),
    *("create_challenge", "lobby_to_challenge", "ready", "start", "coach"),
)
ABOUT_IT = ("watch_challenge", "ghosts", "practise_challenge", "challenge_back")


async def opened(kind, maker, mode):
    if kind == "daily":
        return (await maker.ok("watch_daily", mode=mode))["challenge"], []
    if kind == "lobby":
        lobby = (await maker.ok("create", mode=mode, deal="any", countdown=0))["race"]
        return (await maker.ok("lobby_to_challenge", race=lobby))["challenge"], [lobby]
    return await challenge_by(maker, mode=mode, watch="open", listed=True), []


@pytest.mark.parametrize(
    ("kind", "mode"), [("link", "vegas-3"), ("lobby", "aces-up"), ("daily", "aces-up")]
)
async def test_nobody_is_sent_a_secret(node, connect, kind, mode):
    random = Random(kind)
    players = [await connect(node, protocol=protocol) for protocol in (2, 1, 2, 2)]
    fan, maker, last = await connect(node, protocol=2), players[0], players[-1]
    code, races = await opened(kind, maker, mode)
    seed = (await challenges.load(store_of(node), code)).deal.seed
    attempts, pages = {}, []

    async def pry():
        for race in [*races, *attempts.values()]:
            for request in ABOUT_A_RACE:
                await random.choice([fan, *players]).ask(request, race=race)
            who = random.choice(players).id
            await fan.ask("frames", race=race, player=who)
            for path in "", "?result", "/replay", "/record.json", f"/frames/{who}.json":
                pages.append((await get(node, f"/r/{race}{path}"))[1])
        pages.append((await get(node, f"/c/{code}"))[1])
        for viewer in fan, *players:
            for request in ABOUT_IT:
                await viewer.ask(request, challenge=code)
            await viewer.ok("list_challenges")
            await viewer.ok("live_races")
            await fan.ok("profile", player=viewer.id)

    for player in players:
        attempts[player.id] = race = (await player.ok("play_challenge", challenge=code))["race"]
        for _ in range(random.randint(1, 4)):
            await player.play(race, eager_move((await player.board(race))["legal"], random))
        if player is not last:
            await player.play(race, "finish")
        await pry()
    closed = await maker.ask("close_challenge", challenge=code)
    await pry()

    assert seed not in json.dumps([pages, *(viewer.seen for viewer in (fan, *players))])
    assert cards_in(pages) == set()
    for viewer in fan, *players:
        own = viewer.all("board", race=attempts.get(viewer.id), player=viewer.id)
        assert cards_in([message for message in viewer.seen if message not in own]) == set()
        assert bool(cards_in(own)) == (viewer is not fan)
    if closed["type"] == "challenge":
        await last.play(race, "finish")
        assert (await once_public(fan, code))["seed"] == seed
