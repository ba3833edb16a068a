"""A challenge of thousands sends each reader a few rows."""

import json
from random import Random

from samedeal_server.challenges.api import feed
from samedeal_server.challenges.rules.attempts import MOST_POINTS, Run, thinned
from samedeal_server.races.rules.ranking import Showing, ranks
from tests.support.challenges import attempt, challenge_by, crowd, play_to, seen_by
from tests.support.ladder import store_of


def names(picture):
    return [row["player"]["name"] for row in picture["standings"]]


def page(picture):
    return [names(picture)[index] for index in picture["excerpt"]["page"]]


async def test_a_reader_gets_the_leaders_the_maker_their_neighbours_and_a_page(node, ana, bo):
    code = await challenge_by(ana)
    await attempt(ana, code, 7)
    await crowd(store_of(node), code, 2400)
    race = await attempt(bo, code, 2)

    shown = await seen_by(bo, code)
    assert names(shown) == [
        *(f"Player {n}" for n in range(3)),
        "Ana",
        "Player 2299",
        "Bo",
        "Player 2300",
    ]
    assert (shown["ranked"], shown["mine"]["rank"], shown["against"]["score"]) == (2402, 2302, 7)
    assert len(json.dumps(shown)) < 4096
    assert page(await seen_by(bo, code, window={"limit": 2, "offset": 100})) == [
        "Player 100",
        "Player 101",
    ]
    assert page(await seen_by(bo, code, window={"limit": 1, "offset": 9999})) == ["Player 2399"]
    found = await seen_by(bo, code, window={"limit": 2, "offset": 1, "search": " PLÄYER 123"})
    assert (page(found), found["excerpt"]["matches"]) == (["Player 1230", "Player 1231"], 11)

    ghosts = (await bo.wait("ghosts", race=race))["ghosts"]
    assert len(ghosts) <= 16
    assert [ghost["rank"] for ghost in ghosts[:3]] == [1, 2, 3]
    assert [ghost["player"]["name"] for ghost in ghosts if ghost["challenger"]] == ["Ana"]
    finals = [ghost["points"][-1][1] for ghost in ghosts]
    assert all(any(abs(final - score) <= 3 for final in finals) for score in range(49))


def test_merit_orders_runs_as_a_race_ranks_them():
    random = Random(1)
    showings = [
        Showing(
            random.random() < 0.8,
            random.choice([-52, -47, 0, 48, 208]),
            random.random() < 0.5,
            random.choice([0, 1, 3_600_000]),
        )
        for _ in range(200)
    ]
    merits = [float(Run(race="", assisted=False, **s._asdict()).merit) for s in showings]
    assert [1 + sum(other > merit for other in merits) for merit in merits] == ranks(showings)


def test_a_very_long_line_is_thinned_but_keeps_its_ends():
    line = [(time, time % 2) for time in range(5000)]
    short = thinned(line)
    assert (len(short), short[0], short[-1]) == (MOST_POINTS, line[0], line[-1])


async def test_a_crowds_standings_are_rationed_from_its_first_result(
    node, ana, bo, connect, monkeypatch
):
    monkeypatch.setattr(feed, "RATE", 1)
    code, players = await challenge_by(ana), [await connect(node) for _ in range(17)]
    races = [(await player.ok("play_challenge", challenge=code))["race"] for player in players]
    for ranked, watcher in enumerate((ana, bo), 1):
        await seen_by(watcher, code)
        await play_to(players[ranked], races[ranked], 0)
        await watcher.wait("challenge", ranked=ranked)
    await ana.ok("ping")
    assert max(told["ranked"] for told in ana.seen if told["type"] == "challenge") == 1
