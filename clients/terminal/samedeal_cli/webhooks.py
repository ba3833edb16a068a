"""What `samedeal admin webhooks` does with a store, and what it prints."""

import asyncio
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.admin.store.dump import nodes_running
from samedeal_server.store.store import Store
from samedeal_server.webhooks.commands.checking import WebhookStatus, send_test, status_of
from samedeal_server.webhooks.rules.retries import Outcome
from samedeal_server.webhooks.store import subscriptions

NONE_SET = "no webhook is set; start the nodes with SAMEDEAL_WEBHOOKS__<NAME>__URL"


async def statuses(store: Store) -> list[WebhookStatus]:
    return [await status_of(store, hook) for hook in await subscriptions(store)]


async def send_tests(store: Store, name: str) -> dict[str, Outcome]:
    """To the webhook with this name, or with none to all."""
    if not await nodes_running(store):
        raise Refusal(ErrorCode.WRONG_PHASE, "a node sends the test, and none is running")
    if not (known := {hook.name: hook for hook in await subscriptions(store)}):
        raise Refusal(ErrorCode.NOT_FOUND, NONE_SET)
    if name and name.lower() not in known:
        raise Refusal(ErrorCode.NOT_FOUND, f"name one of these webhooks: {', '.join(known)}")
    names = [name.lower()] if name else list(known)
    outcomes = await asyncio.gather(*(send_test(store, known[each]) for each in names))
    return dict(zip(names, outcomes, strict=True))


def as_dict(status: WebhookStatus) -> dict[str, object]:
    fields = status._asdict() | {"failures": [failure._asdict() for failure in status.failures]}
    del fields["subscription"]
    return status.subscription._asdict() | fields


def lines(status: WebhookStatus) -> Iterator[str]:
    hook, failing = status.subscription, status.failing_seconds
    trouble = "" if failing is None else f": failing for {_span(failing)}"
    yield f"{hook.name} ({hook.format}){trouble}"
    yield f"  Events    {', '.join(hook.events)}"
    if any(event.startswith("race.") for event in hook.events):
        yield f"  Races     {', '.join(hook.races)}"
    yield f"  Unlisted  {'sent too' if hook.unlisted else 'not sent'}"
    counts = f"{status.delivered:,} delivered, {status.waiting:,} waiting"
    yield f"  Messages  {counts}, {status.given_up:,} given up"
    if status.next_try_seconds:
        yield f"  Next try  in {_span(status.next_try_seconds)}"
    for failure in status.failures:
        time = datetime.fromtimestamp(failure.unix / 1000, UTC)
        yield f"  Failed    {time:%Y-%m-%d %H:%M:%S} UTC  {failure.event}: {failure.cause}"


def _span(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else str(timedelta(seconds=round(seconds)))
