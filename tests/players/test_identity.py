"""The cookie, signing out, and a player's own data."""

import asyncio
import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from samedeal_server.admin.store import cases, erased
from samedeal_server.players import store as players
from samedeal_server.players.rules import digest
from samedeal_server.races.store.seats import history_key
from samedeal_server.store.commit import Commit
from tests.support.challenges import attempt, challenge_by
from tests.support.clock import skip_ahead
from tests.support.ladder import store_of
from tests.support.tournaments import organise
from tests.support.wire import Wire, cards_in, column, eventually, race_between


async def get(node, path, headers):
    def fetch():
        connection = HTTPConnection(urlsplit(node.url).netloc, timeout=60)
        connection.request("GET", path, headers={"Samedeal-Page": node.url, **headers})
        answer = connection.getresponse()
        body = answer.read()
        connection.close()
        return answer.status, answer.getheader("Set-Cookie"), body

    return await asyncio.to_thread(fetch)


async def finished(ana, bo):
    race = await race_between(ana, bo)
    for player in ana, bo:
        await player.play(race, "d", "finish")
    await ana.over(race)
    return race


async def test_the_cookie_is_for_one_scheme_and_port(node, ana):
    page = {"Samedeal-Page": "https://cards.example"}
    _, cookie, _ = await get(
        node, "/identity/keep", page | {"Authorization": f"Bearer {ana.token}"}
    )
    pair, *attributes = cookie.split("; ")
    assert pair == f"__Host-samedeal-443={ana.token}"
    assert {"HttpOnly", "Secure", "SameSite=Strict", "Path=/"} < set(attributes)
    for origin, sent, token in [
        ("https://cards.example", f"other=1; {pair}", ana.token),
        ("https://cards.example:8443", pair, None),
        ("https://cards.example", pair.removeprefix("__Host-"), None),
        ("https://cards.example", f"{pair}; {pair}x", None),
    ]:
        *_, body = await get(node, "/identity", {"Samedeal-Page": origin, "Cookie": sent})
        assert json.loads(body) == {"token": token}


async def test_a_frame_has_a_cookie_of_its_own_which_gives_way_to_the_site_s(node, ana, bo):
    page = {"Samedeal-Page": "https://cards.example"}
    keeping = page | {"Authorization": f"Bearer {bo.token}"}
    _, cookie, _ = await get(node, "/identity/keep?framed", keeping)
    framed, *attributes = cookie.split("; ")
    assert {"HttpOnly", "Secure", "SameSite=None", "Partitioned", "Path=/"} < set(attributes)
    for sent, player in (framed, bo), (f"{framed}; __Host-samedeal-443={ana.token}", ana):
        *_, body = await get(node, "/identity", page | {"Cookie": sent})
        assert json.loads(body) == {"token": player.token}


@pytest.mark.parametrize(
    "foreign",
    [{"Samedeal-Page": ""}, {"Origin": "http://friend.test"}, {"Sec-Fetch-Site": "same-site"}],
)
async def test_a_site_that_may_connect_can_neither_use_nor_set_the_cookie(
    start_node, connect, foreign
):
    node = await start_node(origins=["*"])
    ana = await connect(node)
    bearer = {"Authorization": f"Bearer {ana.token}"}
    cookie = {"Cookie": (await get(node, "/identity/keep", bearer))[1].partition(";")[0]}
    for path in "/identity", "/identity/keep", "/identity/qr":
        assert (await get(node, path, bearer | cookie | foreign))[:2] == (403, None)
    wire = await Wire.open(node.url, origin="http://friend.test", additional_headers=cookie)
    assert (await wire.hello()).id != ana.id
    await wire.close()


async def test_other_devices_are_signed_out_on_every_node(node, start_node, connect, ana, bo):
    others = [await connect(where, token=ana.token) for where in (node, await start_node())]
    await ana.refused("bad_token", "sign_out_others", keep=bo.token)
    token = (await ana.ok("new_token"))["token"]
    tab = await connect(node, token=token)
    for _ in range(2):
        await ana.ok("sign_out_others", keep=token)
    for other in others:
        assert await other.closed() == 1008
    for still_in in ana, tab, bo:
        await still_in.ok("ping")
    late = await Wire.open(node.url)
    await late.refused("bad_token", "hello", token=ana.token)
    await late.close()


async def test_a_device_whose_node_missed_the_news_has_no_say(node, ana):
    token, commit = (await ana.ok("new_token"))["token"], Commit()
    await players.keep_only_token(store_of(node), commit, ana.id, digest(token))
    await store_of(node).commit(commit)
    await ana.refused("bad_token", "new_token")
    await ana.refused("bad_token", "erase_me", confirm=ana.id)
    for listener in node.node.app.runtime.news.after_gap:
        listener()
    assert await ana.closed() == 1008


async def test_a_download_has_public_games_and_no_secret_card(ana, bo):
    race = await finished(ana, bo)
    await attempt(ana, challenge := await challenge_by(bo))
    await organise(bo, [ana], start=False)

    async def both_races():
        data = await ana.ok("download_data")
        return len(data["profile"]["races"]) == 2 and data

    data = await eventually(both_races)
    (game,) = data.pop("games")
    record = await ana.ok("record", race=race)
    assert (game["deck"], game["moves"]) == (record["deck"], column(record, "moves")[ana.id])
    assert (data["challenges"], len(data["tournaments"])) == ([challenge], 1)
    assert not cards_in([data])
    assert ana.token not in json.dumps(data)


async def test_downloads_are_limited(start_node, connect):
    ana = await connect(await start_node(no_rate_limits=False))
    for _ in range(6):
        await ana.ok("download_data")
    await ana.refused("rate_limited", "download_data")


async def test_erasing_is_at_once_and_the_walk_waits_for_the_daily_sweep(
    node, connect, ana, bo, monkeypatch
):
    store, phone = store_of(node), await connect(node, token=ana.token)
    old, new = await finished(ana, bo), await finished(ana, bo)
    code = (await organise(bo, [ana, bo], start=False))["tournament"]
    case = cases.StoredCase(player=ana.id, race=None, tournament=None)
    act = cases.StoredAct(
        number=1, at=0, by=bo.id, deed="lock_name", case=case, closed_case=False, was="Ana"
    )
    cases.log(commit := Commit(), act)
    await store.commit(commit)
    # As if a hundred newer races had pushed it out.
    await store.call("ZREM", history_key(ana.id), old)
    walks, scan = [], store.scan
    monkeypatch.setattr(store, "scan", lambda pattern: walks.append(pattern) or scan(pattern))
    # To just after a sweep's hour, so that the next is far off.
    await skip_ahead(node, 86_401 - await store.now() / 1000 % 86_400)
    await eventually(lambda: store.clock.now() % 86_400_000 < 3_600_000)

    async def name_in(race):
        return column(await bo.ok("record", race=race), "name")[ana.id]

    await ana.refused("bad_message", "erase_me", confirm=bo.id)
    await ana.ok("erase_me", confirm=ana.id)
    assert [await ana.closed(), await phone.closed()] == [1008, 1008]
    await eventually(lambda: erased.next_due(store))
    await bo.refused("not_found", "profile", player=ana.id)
    assert "Ana" not in json.dumps(await bo.ok("watch_tournament", tournament=code))
    assert (await name_in(new), await name_in(old), walks) == ("Erased player", "Ana", [])

    async def swept():
        return await erased.next_due(store) is None

    await skip_ahead(node, 86_400)
    await eventually(swept)
    assert await name_in(old) == "Erased player"
    assert await cases.act(store, 1) == act.but(was=None)
    assert await store.call("KEYS", f"*{ana.id}*") == []
