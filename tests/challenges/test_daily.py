"""The daily deal, over the wire."""

import asyncio

from samedeal_server.values import DAY, day_of
from tests.support.clock import skip_ahead
from tests.support.wire import analysis_of, cards_in


async def test_the_daily_deal_is_one_deal_and_one_attempt_on_every_node(start_node, connect):
    one, other = await start_node(), await start_node()
    ana, bo = await connect(one), await connect(other)
    again = await connect(other, token=ana.token)
    hers, his, same = await asyncio.gather(
        *(p.ok("daily", mode="vegas-3") for p in (ana, bo, again))
    )
    assert hers["race"] == same["race"] != his["race"]
    assert hers["commitment"] == his["commitment"]
    assert (await ana.board(hers["race"]))["board"] == (await bo.board(his["race"]))["board"]
    wanted = {"seats": 1, "time_limit": 600, "undo": "safe", "watch": "sealed"}
    assert wanted.items() <= hers["settings"].items()
    assert hers["day"] == day_of(hers["starts_at"]).isoformat()
    assert hers["opens_at"] == (hers["starts_at"] // DAY + 1) * DAY + 600_000


async def test_a_daily_deal_stays_closed_until_the_next_day_has_its_own(node, ana, bo):
    first = await ana.ok("daily", mode="aces-up")
    race = first["race"]
    await ana.play(race, "d", "finish")
    assert (await ana.over(race))["seed"] is None
    for request in "record", "analysis", "replay":
        await bo.refused("not_allowed", request, race=race)
    assert cards_in(bo.seen) == set()

    await skip_ahead(node, DAY / 1000 + 601)
    await node.node.app.runtime.scheduler.beat()
    assert (await analysis_of(bo, race))["winnable"] is True
    assert (await bo.ok("record", race=race))["seed"]


def test_a_day_begins_at_midnight_utc():
    assert [day_of(DAY - 1).isoformat(), day_of(DAY).isoformat()] == ["1970-01-01", "1970-01-02"]
