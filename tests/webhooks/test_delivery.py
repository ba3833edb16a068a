"""Nodes posting to real receivers."""

import asyncio
import gzip
import io
import socket
import ssl
import subprocess
import sys
from base64 import b64encode

import pytest
from standardwebhooks import Webhook
from structlog.testing import capture_logs

from samedeal_server.admin.commands import backups
from samedeal_server.store.commit import DUE, Commit
from samedeal_server.webhooks import store as webhooks
from samedeal_server.webhooks.commands import sending
from samedeal_server.webhooks.commands.checking import send_test, status_of
from tests.support.clock import skip_ahead
from tests.support.receivers import SECRET, SILENCE, TOKEN
from tests.support.tournaments import finish_with, next_race, organise, play_rounds
from tests.support.wire import cards_in, eventually, race_between


def types(posts):
    return [post.event["type"] for post in posts]


async def hook_of(node, name):
    return next(s for s in await webhooks.subscriptions(node.node.app.store) if s.name == name)


async def status(node, name="a", **wanted):
    """Once it has these fields."""

    async def read():
        found = await status_of(node.node.app.store, await hook_of(node, name))
        return wanted.items() <= found._asdict().items() and found

    return await eventually(read)


async def failures(node, count, name="a"):
    async def read():
        found = (await status(node, name)).failures
        return len(found) >= count and [failure.cause for failure in found]

    return await eventually(read)


async def announce(node, *numbers):
    """Queue a message for each number, for every webhook."""
    store, commit = node.node.app.store, Commit()
    moment, hooks = await store.moment(), await webhooks.subscriptions(store)
    for number in numbers:
        message = webhooks.announcement(commit, "round.started", {"round": number}, moment)
        for hook in hooks:
            webhooks.enqueue(commit, hook, message)
    await store.commit(commit)


def numbers(posts):
    return [post.event["data"]["round"] for post in posts]


async def test_a_listed_race_is_sent_as_a_spectator_sees_it(receive, start_node, connect):
    mine, chat, older = await receive(), await receive(), b64encode(b"x" * 24).decode()
    hooks = {
        "a": mine.hook(secret=f"{older} {SECRET}"),
        "chat": {"url": f"{chat.url}?thread_id=7", "format": "discord", "events": "race.ended"},
    }
    node = await start_node(webhooks=hooks, public_url="https://cards.example")
    ana, bo, cy = [await connect(node, name=name) for name in ("Ana", "Bo", "Cy")]
    code = await race_between(ana, bo, listed=True)
    running = await cy.ok("watch", race=code)
    await ana.play(code, "finish")
    await finish_with(bo, code, 2)
    over = await cy.over(code)

    started, ended = await mine.wait(2)
    assert types(mine.posts) == ["race.started", "race.ended"]
    assert Webhook(older).verify(ended.body, ended.headers)
    extra = {"entrants": 2, "url": f"https://cards.example/r/{code}"}
    for post, seen in (started, running), (ended, over | {"players": over["players"][::-1]}):
        shown = {k: v for k, v in seen.items() if k not in ("type", "version", "re")}
        assert post.event["data"] == shown | extra
    assert over["seed"] not in started.body.decode()
    assert not cards_in([started.json, ended.json])
    (post,) = await chat.wait(1)
    assert post.target == f"/{TOKEN}?thread_id=7&wait=true"
    assert post.json["content"] == (
        f"A race of Aces Up has ended.\n1st `Bo`: 2\n2nd `Ana`: 0\n{extra['url']}"
    )


async def test_private_races_and_lone_games_are_sent_only_if_chosen(receive, start_node, connect):
    usual, every = await receive(), await receive()
    chosen = {"unlisted": True, "races": "casual challenge", "events": "race.ended"}
    node = await start_node(webhooks={"a": usual.hook(), "every": every.hook(**chosen)})
    ana, bo = await connect(node), await connect(node)
    link = await ana.ok("create_challenge", mode="aces-up", deal="any", countdown=0)
    attempt = (await ana.ok("play_challenge", challenge=link["challenge"]))["race"]
    solo, private = await race_between(ana, listed=True), await race_between(ana, bo)
    for code in attempt, solo, private:
        for player in (ana, bo) if code == private else (ana,):
            await player.play(code, "d", "finish")
        await ana.over(code)
    await status(node, "every", delivered=2, waiting=0)
    sent = [post.event["data"] for post in every.posts]
    assert [(data["race"], bool(data["seed"])) for data in sent] == [
        (attempt, False),
        (private, True),
    ]
    assert ((await status(node)).waiting, usual.posts) == (0, [])


@pytest.mark.parametrize("format", ["series", "swiss", "knockout", "league", "arena"])
async def test_a_tournament_is_announced_once_by_two_nodes(format, receive, start_node, connect):
    receiver = await receive()
    nodes = [await start_node(webhooks={"a": receiver.hook()}) for _ in range(2)]
    ana, bo = (
        await connect(nodes[0], name="Ana", protocol=2),
        await connect(nodes[1], name="Bo", protocol=2),
    )
    plan = {"league": {"rounds": 1, "round_length": 600}, "arena": {"duration": 600}}
    plan = plan.get(format, {} if format == "knockout" else {"rounds": 1})
    code = (await organise(ana, [ana, bo], format=format, listed=True, **plan))["tournament"]
    if format == "league":
        round = await ana.until(lambda m: m["type"] == "tournament" and m.get("challenge"))
        race = (await bo.ok("play_challenge", challenge=round["challenge"]))["race"]
        await finish_with(bo, race, 2)
        await skip_ahead(nodes[0], 601)
    elif format == "arena":
        race = await next_race(bo)
        await bo.score(race, 2)
        await ana.ok("end_tournament", tournament=code)
    else:
        await play_rounds(code, {ana: 1, bo: 2})
    over = await ana.wait("tournament", phase="over")

    rounds = [] if format == "arena" else ["round.started", "round.ended"]
    await status(nodes[0], delivered=len(rounds) + 2, waiting=0)
    assert types(receiver.posts) == ["tournament.started", *rounds, "tournament.ended"]
    first, last = receiver.posts[0].event["data"], receiver.posts[-1].event["data"]
    assert ("closes_at" in first) == (format in ("league", "arena"))
    assert (last["standings"], last["champions"][0]["name"]) == (over["standings"], "Bo")


async def test_a_commit_that_conflicts_queues_nothing(receive, start_node, connect):
    receiver = await receive()
    node = await start_node(webhooks={"a": receiver.hook()})
    writer, conflicts = node.node.app.races.writer, []

    async def conflict_once(change):
        if change.reached("running") and not conflicts:
            conflicts.append(change.commit.expect("never", "GET", "sd:nothing"))

    writer.effects += (conflict_once,)
    await race_between(await connect(node), await connect(node), listed=True)
    await status(node, delivered=1, waiting=0)
    assert (len(conflicts), types(receiver.posts)) == (1, ["race.started"])


async def test_two_nodes_never_send_at_once(receive, start_node):
    receiver = await receive()
    nodes = [await start_node(webhooks={"a": receiver.hook()}) for _ in range(2)]
    for number in range(30):
        await announce(nodes[number % 2], number)
        await asyncio.sleep(0.002)
    await status(nodes[0], delivered=30, waiting=0)
    assert numbers(receiver.posts) == list(range(30))


async def test_retry_after_holds_the_queue_even_through_a_restart(receive, start_node):
    receiver = await receive("429 Slow down\r\nRetry-After: 600")
    node = await start_node(webhooks={"a": receiver.hook()})
    await announce(node, 1)
    assert await failures(node, 1) == ["429 Too Many Requests"]
    receiver.answer = "200 OK"
    await announce(node, 2)
    await start_node(webhooks={"a": receiver.hook()})
    await skip_ahead(node, 300)
    assert await node.node.app.webhooks.sender.on_due("a") > await node.node.app.store.now()
    assert len(receiver.posts) == 1
    await skip_ahead(node, 301)
    assert (await status(node, delivered=2)).failing_seconds is None
    assert numbers(receiver.posts) == [1, 1, 2]
    assert receiver.posts[0][2:] == receiver.posts[1][2:]
    assert receiver.posts[0].id == receiver.posts[1].id != receiver.posts[2].id


async def test_a_message_that_is_refused_lets_later_ones_pass(receive, start_node):
    receiver = await receive(lambda post: "422 No" if numbers([post]) == [1] else "200 OK")
    node = await start_node(webhooks={"a": receiver.hook()})
    await announce(node, 1, 2)
    await failures(node, 1)
    await skip_ahead(node, 1)
    await status(node, delivered=1, waiting=1)
    receiver.answer = "200 OK"
    await skip_ahead(node, 1200)
    await status(node, delivered=2, waiting=0)


async def test_dead_addresses_hold_up_no_other_and_are_never_shown(
    receive, start_node, certificate, monkeypatch, request
):
    monkeypatch.setattr(sending, "PATIENCE", 600)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(*certificate)
    well, silent, untrusted = await receive(), await receive(SILENCE), await receive(ssl=tls)
    moved, garbled = await receive(f"307 {TOKEN}\r\nLocation: {well.url}"), await receive(TOKEN)
    request.addfinalizer((deaf := socket.socket()).close)
    deaf.bind(("127.0.0.1", 0))
    closed = f"http://127.0.0.1:{deaf.getsockname()[1]}/{TOKEN}"
    dead = {
        "closed": (well.hook(url=closed), "connection refused"),
        "untrusted": (untrusted.hook(), "its certificate is not trusted"),
        "moved": (moved.hook(), "307 Temporary Redirect; a redirect is not followed"),
        "garbled": (garbled.hook(), "no proper answer (RemoteProtocolError)"),
    }
    hooks = {"a": well.hook(), "silent": silent.hook(), **{n: d[0] for n, d in dead.items()}}
    with capture_logs() as logs:
        node = await start_node(webhooks=hooks)
        await announce(node, 1)
        await silent.wait(1)
        await announce(node, 2)
        await status(node, delivered=2)
        for name, (_, cause) in dead.items():
            assert set(await failures(node, 1, name)) == {cause}
    assert numbers(well.posts) == [1, 2]
    await backups.write(node.node.app.store, file := io.BytesIO())
    written = gzip.decompress(file.getvalue()).decode() + str(logs)
    assert "a webhook failed" in written
    assert "sd:webhook:{closed}:queue" in written
    assert not [secret for secret in (TOKEN, SECRET[6:], "127.0.0.1") if secret in written]


async def test_silence_is_a_failure(receive, start_node, monkeypatch):
    monkeypatch.setattr(sending, "PATIENCE", 0.05)
    node = await start_node(webhooks={"a": (await receive(SILENCE)).hook()})
    await announce(node, 1)
    assert set(await failures(node, 1)) == {"no answer in 0.05 s"}


async def test_a_queue_keeps_its_newest_for_three_days(receive, start_node, monkeypatch):
    monkeypatch.setattr(webhooks, "MOST_WAITING", 3)
    receiver = await receive("410 Gone")
    node = await start_node(webhooks={"a": receiver.hook()})
    store = node.node.app.store
    await announce(node, *range(5))
    await failures(node, 1)
    await status(node, waiting=3, given_up=2)
    assert numbers(receiver.posts) == [2]
    for key in await store.call("KEYS", "sd:webhook:*"):
        assert await store.call("PTTL", key) > 0
    await skip_ahead(node, 3 * 24 * 3600 + 1)
    await status(node, waiting=0, given_up=5)
    assert len(receiver.posts) == 1


@pytest.mark.parametrize("remedy", ["test", "restart"])
async def test_the_operator_can_end_a_pause(remedy, receive, start_node):
    receiver = await receive("410 Gone")
    node = await start_node(webhooks={"a": receiver.hook()})
    await announce(node, 1)
    await failures(node, 1)
    receiver.answer = "200 OK"
    if remedy == "test":
        assert (await send_test(node.node.app.store, await hook_of(node, "a"))).delivered
    else:
        await start_node(webhooks={"a": receiver.hook()})
    await status(node, delivered=1, waiting=0, given_up=0)


async def test_a_message_outlives_the_node_that_was_sending_it(
    receive, spawn_node, start_node, redis_url, connect
):
    receiver = await receive(SILENCE)
    settings = {"webhooks__a__url": receiver.url, "webhooks__a__secret": SECRET}
    doomed = await asyncio.to_thread(spawn_node, redis=redis_url, **settings)
    ana, bo = await connect(doomed), await connect(doomed)
    code = await race_between(ana, bo, listed=True)
    await receiver.wait(1)
    for player in ana, bo:
        await player.play(code, "finish")
    await ana.over(code)
    doomed.kill()

    # One message was on its way, and the other had only been stored.
    receiver.answer = "200 OK"
    heir = await start_node(webhooks={"a": receiver.hook()})
    await skip_ahead(heir, 30)
    await status(heir, delivered=2, waiting=0)
    assert types(receiver.posts) == ["race.started", "race.started", "race.ended"]
    assert receiver.posts[0].id == receiver.posts[1].id
    assert TOKEN not in doomed.output


async def test_a_webhook_that_was_taken_away_leaves_no_timer(receive, start_node):
    first = await start_node(webhooks={"a": (await receive("410 Gone")).hook()})
    await announce(first, 1)
    await failures(first, 1)
    first.node.app.runtime.scheduler.claiming = False
    store = (await start_node()).node.app.store
    assert await webhooks.subscriptions(store) == []
    await store.call("PEXPIRE", webhooks.queue_key("a"), 0)
    await skip_ahead(first, 2 * 24 * 3600)

    async def gone():
        return await store.call("ZSCORE", DUE, "webhook:a") is None

    await eventually(gone)


async def test_with_none_set_nothing_is_stored(node, ana, bo):
    code = (await organise(ana, [ana, bo], rounds=1, listed=True))["tournament"]
    await play_rounds(code, {ana: 1, bo: 2})
    assert await node.node.app.store.call("KEYS", "*webhook*") == []


def test_with_none_set_no_http_client_is_imported(redis_url):
    script = f"""
import asyncio, sys
from samedeal_server.serving import Config, serving
async def main():
    async with serving(Config(port=0, redis={redis_url!r}, pool_size=0)):
        print(sorted({{"httpx", "httpcore", "anyio", "standardwebhooks"}} & set(sys.modules)))
asyncio.run(main())
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert ran.stdout == "[]\n", ran.stderr
