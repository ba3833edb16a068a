"""The due set: everything that must happen at some time, for whichever node gets there first."""

from typing import NamedTuple

from samedeal_server.races.rules.pictures import Moment
from samedeal_server.store.commit import DUE, Claim
from samedeal_server.store.script import Script
from samedeal_server.store.store import CLOCK, Store

CLAIM = 3000
"""Milliseconds until the work of a node that died is taken up by another."""

_TICK = Script(__package__, "tick")


class Tick(NamedTuple):
    moment: Moment
    claims: list[Claim]
    soonest: int | None


async def tick(store: Store, most: int) -> Tick:
    """Touch the clock, and claim up to `most` entries that are due."""
    answer = await store.run(_TICK, [CLOCK, DUE], [most, CLAIM], heartbeat=True)
    now, lost, outages, soonest, until, entries = answer
    parts = (entry.partition(":") for entry in entries)
    claims = [Claim(kind, subject, until) for kind, _, subject in parts]
    return Tick(Moment(now, lost, outages), claims, soonest)
