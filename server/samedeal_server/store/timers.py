"""Timers: all that must happen at some time, for whichever node gets there first.

`sd:due` is a sorted set of `KIND:SUBJECT`, by race time.
"""

from collections.abc import Iterable
from typing import NamedTuple

from samedeal_server.store.commit import DUE, Claim
from samedeal_server.store.script import Script
from samedeal_server.store.store import CLOCK, Store
from samedeal_server.values import Moment

CLAIM = 3000
"""Milliseconds until the work of a node that died is taken up by another."""

_TICK = Script(__package__, "tick")


class Tick(NamedTuple):
    moment: Moment
    claims: list[Claim]
    renewed: list[Claim]
    soonest: int | None


async def tick(store: Store, most: int, renew: Iterable[Claim] = ()) -> Tick:
    """Touch the clock, renew the claims that still stand, and claim up to `most` due timers."""
    held = [word for claim in renew for word in (claim.timer, claim.until)]
    answer = await store.run(_TICK, [CLOCK, DUE], [most, CLAIM, *held], heartbeat=True)
    now, lost, outages, soonest, until, *both = answer
    claims, renewed = ([Claim(timer, until) for timer in timers] for timers in both)
    return Tick(Moment(now, lost, outages), claims, renewed, soonest)
