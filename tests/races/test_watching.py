"""Spectators: what they are sent, how often, and what happens to one who cannot keep up."""

import asyncio
import json
import socket

from samedeal_protocol.events.races import Record
from samedeal_protocol.shuffle import deck_of
from samedeal_server.races.rules.record import faults_in
from tests.support.processes import http_get
from tests.support.wire import Wire, cards_in, column, eventually, race_between


def owners(viewer):
    return {board["player"] for board in viewer.all("board")}


async def test_a_watcher_on_another_node_follows_from_the_lobby_to_the_result(
    start_node, connect, ana, bo
):
    fan = await connect(await start_node())
    race = (await ana.ok("create", mode="aces-up", deal="any", watch="open", countdown=0))["race"]
    assert (await fan.ok("watch", race=race))["phase"] == "lobby"
    await fan.wait("scores", race=race)
    await bo.ok("join", race=race)
    await ana.ok("start", race=race)
    board = await ana.play(race, "d", "d")
    assert (await fan.wait("board", player=ana.id, seq=2))["board"] == board["board"]
    for player in ana, bo:
        await player.play(race, "finish")
    assert column(await fan.over(race), "rank") == {ana.id: 1, bo.id: 2}
    await fan.wait("board", player=bo.id, status="finished")


async def test_fog_lifts_as_the_slowest_catches_up_or_stops(ana, bo, cy):
    race, deck = await race_between(ana, bo, seed="mist"), deck_of("mist")
    await cy.ok("watch", race=race)
    await ana.play(race, "d", "d")
    for step, clear in (None, 4), ("d", 8), ("finish", 12):
        await bo.play(race, *filter(None, [step]))
        await cy.until(
            lambda m, clear=clear: (
                (m["type"], m.get("player"), m.get("seq")) == ("board", ana.id, 2)
                and cards_in(m) == set(deck[:clear])
            )
        )
        assert cards_in(cy.seen) == set(deck[:clear])
    await bo.wait("board", player=ana.id, seq=2)


async def test_an_undone_look_still_counts_as_seen(ana, bo, cy):
    race = await race_between(ana, bo, seed="mist", undo="free")
    await bo.play(race, "d", "undo")
    await ana.play(race, "d")
    await cy.ok("watch", race=race)
    assert cards_in(await cy.wait("board", player=ana.id)) == set(deck_of("mist")[:8])


async def test_only_the_picked_boards_are_sent(node, connect, cy):
    players = [await connect(node) for _ in range(20)]
    race = await race_between(*players, watch="open")
    await cy.ok("watch", race=race, players=[players[18].id, "nobody"])
    await asyncio.gather(*(player.play(race, "d") for player in players))
    await cy.until(lambda m: m["type"] == "scores" and sum(column(m, "seq").values()) == 20)
    await cy.wait("board", seq=1)
    assert owners(cy) == {players[18].id}
    await cy.ok("watch", race=race, players=[players[3].id])
    await cy.wait("board", player=players[3].id, seq=1)


async def test_unwatch_stops_the_pushes(node, connect, ana, bo, cy):
    race, other = await race_between(ana, bo, watch="open"), await connect(node)
    for fan in cy, other:
        await fan.ok("watch", race=race)
    last = await cy.ok("unwatch", race=race)
    await ana.play(race, "d")
    await other.scored(race, ana, seq=1)
    pong = await cy.ok("ping")
    assert cy.seen[-2:] == [last, pong]


async def test_spectators_are_counted_over_all_nodes(node, start_node, connect, ana, bo):
    race = await race_between(ana, bo)
    fans = [await connect(where) for where in (node, await start_node(), node)]
    for viewer in *fans, bo:
        await viewer.ok("watch", race=race)
    await ana.wait("spectators", count=3)
    await fans[1].close()
    await eventually(lambda: ana.all("spectators")[-1]["count"] == 2)


async def test_a_wrong_caster_key_is_refused(ana, cy):
    await cy.refused("not_allowed", "watch", race=await race_between(ana), key="")


async def test_changes_between_rounds_reach_a_spectator_as_one(ana, bo, cy, monkeypatch):
    monkeypatch.setattr("samedeal_server.races.api.feed.SHORTEST_PASS", 3600)
    race = await race_between(ana, bo, watch="open", undo="free")
    await cy.ok("watch", race=race)
    await ana.play(race, *["d", "undo"] * 20)
    await bo.scored(race, ana, seq=40)
    for player in ana, bo:
        await player.play(race, "finish")
    await cy.over(race)
    shown = [board["seq"] for board in cy.all("board", player=ana.id)]
    assert len(shown) <= 3
    assert shown[-1] == 41


async def test_a_picture_is_made_once_for_all_who_get_it(node, connect, ana, bo, monkeypatch):
    race, fans = await race_between(ana, bo), [await connect(node) for _ in range(10)]
    for fan in fans:
        await fan.ok("watch", race=race)
    written = []
    monkeypatch.setattr(
        "samedeal_server.net.websocket.WebSocket.write", lambda _, f: written.append(f)
    )
    await ana.send("move", race=race, seq=1, move="d")
    await eventually(lambda: sum(b"??" in frame for frame in written) == 10)
    assert len({id(frame) for frame in written if b"??" in frame}) == 1


async def stalled_watcher(node, race):
    """A spectator who has stopped reading, and the node's side of their connection."""
    plain = socket.create_connection(("127.0.0.1", int(node.url.rpartition(":")[2])))
    plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    fan = await (await Wire.open(node.url, sock=plain)).hello()
    await fan.ok("watch", race=race)
    fan.socket.transport.pause_reading()
    (connection,) = node.node.presence.by_player[fan.id]
    theirs = connection.socket.transport.get_extra_info("socket")
    theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
    return fan, connection


async def play_until(check, player, race):
    for _ in range(3000):
        if check():
            return
        await player.play(race, "d", "undo")
    raise AssertionError("the buffers never filled")


async def test_a_slow_reader_is_skipped_to_the_newest_picture(start_node, connect, monkeypatch):
    monkeypatch.setattr("samedeal_server.races.api.feed.SHORTEST_PASS", 0)
    node = await start_node(outgoing_buffer=1024, slow_reader_timeout=600)
    ana = await connect(node)
    race = await race_between(ana, mode="vegas-3", watch="open")
    fan, connection = await stalled_watcher(node, race)
    # The kernel's buffers go on taking a little for a while after they first push back.
    behind = []

    def is_behind_for_200_moves():
        behind.append(connection.socket.behind_since)
        return behind[-1] and behind[-101:] == [behind[-1]] * 101

    await play_until(is_behind_for_200_moves, ana, race)
    last = await ana.play(race, "finish")
    await ana.over(race)
    assert connection.socket.transport.get_write_buffer_size() < 2048
    assert len(connection._held) <= 5

    fan.socket.transport.resume_reading()
    await fan.over(race)
    shown = [board["seq"] for board in fan.all("board")]
    assert (shown[-1], shown == sorted(shown)) == (last["seq"], True)
    assert shown[-2] <= last["seq"] - 200
    await fan.close()


async def test_a_reader_who_stays_behind_is_dropped(start_node, connect, monkeypatch):
    monkeypatch.setattr("samedeal_server.races.api.feed.SHORTEST_PASS", 0)
    node = await start_node(outgoing_buffer=1024, slow_reader_timeout=0.2)
    ana = await connect(node)
    race = await race_between(ana, mode="vegas-3", watch="open")
    fan, connection = await stalled_watcher(node, race)
    await play_until(lambda: not connection.open, ana, race)
    assert node.node.net.counts.dropped == {"slow_reader": 1}
    await fan.close()


async def test_only_listed_running_races_are_live_and_the_best_comes_first(node, connect, cy):
    ana, bo, di = [await connect(node) for _ in range(3)]
    unlisted = await race_between(ana, bo)
    duel, solo = await race_between(ana, bo, listed=True), await race_between(di, listed=True)
    await di.ok("create", mode="aces-up", deal="any", listed=True)

    async def live():
        return [row["race"] for row in (await cy.ok("live_races"))["races"]]

    assert await live() == [duel, solo]
    await bo.refused("not_allowed", "set_listed", race=unlisted, listed=True)
    await ana.ok("set_listed", race=unlisted, listed=True)
    for player in ana, bo:
        await player.play(duel, "finish")
    await ana.over(duel)
    assert await live() == [unlisted, solo]


async def test_a_replay_shows_the_boards_that_the_player_had(ana, bo, cy, monkeypatch):
    monkeypatch.setattr("samedeal_server.races.rules.replay.FRAMES_A_PAGE", 4)
    race = await race_between(ana, bo, mode="vegas-3", undo="free", watch="sealed")
    await ana.play(race, "d", "d", "undo", "d", "d", "finish")
    await cy.refused("wrong_phase", "frames", race=race, player=ana.id)
    await bo.play(race, "finish")
    await ana.over(race)
    pages = [await cy.ok("frames", race=race, player=ana.id, offset=n) for n in (0, 4, 8)]
    frames = [frame for page in pages for frame in page["frames"]]
    had = {board["seq"]: board["board"] for board in ana.all("board", player=ana.id)}
    assert {frame["seq"]: frame["board"] for frame in frames} == had
    assert (pages[0]["total"], frames[-1]["status"]) == (7, "finished")
    await cy.refused("not_found", "frames", race=race, player=cy.id)


async def test_progress_is_each_change_of_score(ana, bo, cy):
    race = await race_between(ana, bo, seed="curve")
    await ana.score(race, 3)
    curves = column(await cy.ok("progress", race=race), "points")
    assert ([score for _, score in curves[ana.id]], curves[bo.id]) == ([0, 1, 2, 3], [[0, 0]])


async def test_the_record_can_be_downloaded_once_the_race_is_over(node, ana):
    race = await race_between(ana)
    link = f"{node.url}/r/{race.lower()}/record.json"
    assert (await asyncio.to_thread(http_get, link))[0] == 409
    await ana.play(race, "d", "finish")
    await ana.over(race)
    status, headers, body = await asyncio.to_thread(http_get, link)
    assert (status, race in headers["Content-Disposition"]) == (200, True)
    assert faults_in(Record.model_validate(json.loads(body))) == []
    assert (await asyncio.to_thread(http_get, f"{node.url}/r/ZZZZZZ/record.json"))[0] == 404


async def test_the_recent_races_are_listed_ones_that_were_contested_the_best_first(ana, bo, cy):
    async def raced(*scores, listed=True):
        race = await race_between(ana, bo, seed="link7", listed=listed)
        for player, score in zip((ana, bo), scores, strict=True):
            await player.score(race, score)
            await player.play(race, "finish")
        await ana.over(race)
        return race

    close, rout = await raced(9, 8), await raced(12, 2)
    await raced(9, 0), await raced(9, 9, listed=False)
    assert "recent" not in await cy.ok("live_races")
    recent = (await cy.ok("live_races", recent=True))["recent"]
    assert [row["race"] for row in recent] == [close, rout]
    assert [leader["score"] for leader in recent[0]["leaders"]] == [9, 8]
