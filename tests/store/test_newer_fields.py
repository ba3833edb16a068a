"""What a newer node stored survives this one's writes, so an upgrade can go node by node."""

import json

from samedeal_server.ladder.store.ratings import ratings_key
from samedeal_server.players.store import player_key
from samedeal_server.races.store.races import race_key
from samedeal_server.tournaments.store import tournament_key
from tests.support.tournaments import finish_with, next_race, organise, play_rounds
from tests.support.wire import race_between

LATER = {"later": {"added": [1, None]}}


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = [part for name, part in value.items() if name != "later"]
    for part in value if isinstance(value, list) else ():
        yield from objects_in(part)


async def add_later_fields(store, key, field):
    """To every object in a stored value. Gives how many there are."""
    value = json.loads(await store.call("HGET", key, field))
    for each in (objects := list(objects_in(value))):
        each.update(LATER)
    await store.call("HSET", key, field, json.dumps(value))
    return len(objects)


async def later_fields(store, key, field):
    value = json.loads(await store.call("HGET", key, field))
    return sum(each.get("later") == LATER["later"] for each in objects_in(value))


async def test_in_a_race_its_result_and_a_rating(node, ana, bo, cy):
    store = node.node.app.store
    await play_rounds((await organise(cy, [ana, bo], rounds=1))["tournament"], {ana: 2, bo: 1})
    finished = (await ana.wait("race", phase="over"))["race"]
    await organise(cy, [ana, bo], rounds=1)
    race = await next_race(ana, [finished])
    places = [(race_key(code), "state") for code in (finished, race)]
    places.append((ratings_key(ana.id), "aces-up"))
    added = [await add_later_fields(store, *place) for place in places]
    await finish_with(ana, race, 2)
    await finish_with(bo, race, 1)
    await ana.over(race)
    await node.node.app.moderation.rename(ana.id, "Ann")
    assert "Ann" in await store.call("HGET", *places[0])
    assert json.loads(await store.call("HGET", *places[2]))["races"] == 2
    assert [await later_fields(store, *place) for place in places] == added == [9, 5, 1]


async def test_in_a_running_total_that_is_settled_or_reset(node, ana):
    store, place = node.node.app.store, (player_key(ana.id), "total")
    race = await race_between(ana, mode="vegas-1")
    await add_later_fields(store, *place)
    await ana.play(race, "finish")
    await ana.over(race)
    await race_between(ana, mode="vegas-1", running_total=False)
    assert json.loads(await store.call("HGET", *place)) == {"settled": 0, "games": [], **LATER}


async def test_in_a_tournament_its_rulings_and_its_rounds(node, ana, bo, cy):
    store = node.node.app.store
    code = (await organise(cy, [ana, bo], rounds=2, pause=600))["tournament"]
    ruling = {"tournament": code, "round": 1, "table": 1, "note": "a fair call"}
    await cy.ok("set_result", points={ana.id: 1, bo.id: 0}, **ruling)
    await cy.until(lambda m: m["type"] == "tournament" and m["round"] and m["next_round_at"])
    key = tournament_key(code)
    # Under a digest of its own, as another node would have written it.
    round = await store.call("HGET", key, f"round:{await store.call('HGET', key, 'rounds')}")
    await store.call("HSET", key, "round:newer", round, "rounds", "newer")
    added = [await add_later_fields(store, key, field) for field in ("state", "round:newer")]
    await cy.ok("set_result", points={ana.id: 0, bo.id: 1}, **ruling)
    digest = await store.call("HGET", key, "rounds")
    assert digest != "newer"
    kept = [await later_fields(store, key, field) for field in ("state", f"round:{digest}")]
    assert kept == added == [5, 2]
