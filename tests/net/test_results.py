"""Results over HTTP are what a spectator is sent, and are as `/openapi.json` describes them."""

import asyncio
import gzip
import json
import re
from http.client import HTTPConnection
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import quote

import pytest
from jsonschema import Draft202012Validator

from samedeal_protocol.schema import openapi
from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.net import http_results
from samedeal_server.net.limits import ADDRESS_DOWNLOADS
from tests.support import challenges
from tests.support.fields import crowd, page_of
from tests.support.ladder import listed, store_of
from tests.support.tournaments import next_race, organise, play_rounds
from tests.support.wire import cards_in, eventually, race_between

DESCRIPTION = openapi()


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


async def fetch(node, path, method="GET", headers=()):
    def ask():
        connection = HTTPConnection(node.url.removeprefix("http://"), timeout=60)
        connection.request(method, path, headers=dict(headers))
        with connection.getresponse() as reply:
            answer = Answer(reply.status, dict(reply.headers), reply.read())
        connection.close()
        return answer

    return await asyncio.to_thread(ask)


async def read(node, path, status=200):
    """The message, which any site may read, and which fits the description of its path."""
    answer = await fetch(node, path)
    assert answer.status == status, answer
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    assert answer.headers["Content-Type"] == "application/json"
    (described,) = (
        item["get"]["responses"][str(status)]
        for template, item in DESCRIPTION["paths"].items()
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path.partition("?")[0].rstrip("/"))
    )
    if name := described.get("$ref", "").rpartition("/")[2]:
        described = DESCRIPTION["components"]["responses"][name]
    schema = described["content"]["application/json"]["schema"]
    message = json.loads(answer.body)
    Draft202012Validator({**schema, "components": DESCRIPTION["components"]}).validate(message)
    assert not name or message["code"] == name
    return message


async def sent(spectator, type, **fields):
    """Less what is the reader's own: the request's id, and their tally against a challenger."""
    reply = await spectator.ok(type, **fields)
    if reply["type"] == "challenge":
        reply = {**reply, "tally": None}
    return {field: value for field, value in reply.items() if field != "re"}


@pytest.fixture
async def spectator(node, connect):
    return await connect(node, protocol=2)


async def test_a_race_has_no_card_and_no_seed_until_it_is_over(node, ana, bo, spectator):
    race = await race_between(ana, bo, watch="open", seed="our secret")
    await ana.play(race, "d")
    running = await read(node, f"/api/races/{race}?key=anything&players={ana.id}")
    assert running == await sent(spectator, "watch", race=race)
    assert [player["seq"] for player in running["players"]] == [1, 0]
    assert not cards_in(running)
    assert "our secret" not in json.dumps(running)

    for player in ana, bo:
        await player.play(race, "finish")
    await ana.over(race)
    over = await read(node, f"/api/races/{quote(f'{race[:3]} {race[3:]}'.lower())}/")
    assert over == await sent(spectator, "watch", race=race)
    assert over["seed"] == "our secret"


async def test_another_node_has_the_scores_of_a_race_that_it_never_followed(start_node, ana, bo):
    race = await race_between(ana, bo)
    await ana.play(race, "d", "d")
    assert (await read(await start_node(), f"/api/races/{race}"))["players"][0]["seq"] == 2


async def test_a_tournament_and_its_rounds_come_without_its_keys(node, ana, bo, spectator):
    made = await organise(ana, [ana, bo], start=False, rounds=1)
    code, keys = made["tournament"], (made["caster_key"], made["recovery_key"])
    path = f"/api/tournaments/{code}"
    assert (await read(node, path))["phase"] == "lobby"
    await read(node, f"{path}/rounds/1", 409)

    await ana.ok("start_tournament", tournament=code)
    await play_rounds(code, {ana: 2, bo: 1})
    whole, round = await read(node, path), await read(node, f"{path}/rounds/1")
    assert whole == await sent(spectator, "watch_tournament", tournament=code)
    assert round == await sent(spectator, "tournament_round", tournament=code, round=1)
    assert whole["phase"] == "over"
    assert not any(key in json.dumps([whole, round]) for key in keys)


async def test_an_open_challenge_keeps_its_seed_in_its_attempts_too(node, ana, bo, spectator):
    code = await challenges.challenge_by(ana)
    race = await challenges.attempt(bo, code, 1)
    shown, attempt = (
        await read(node, f"/api/challenges/{code}"),
        await read(node, f"/api/races/{race}"),
    )
    assert shown == await sent(spectator, "watch_challenge", challenge=code)
    assert challenges.scores(shown) == [("Bo", 1)]
    assert (shown["seed"], attempt["seed"], attempt["phase"]) == (None, None, "over")

    await ana.ok("close_challenge", challenge=code)
    seed = (await challenges.once_public(ana, code))["seed"]
    assert seed
    assert (await read(node, f"/api/challenges/{code}"))["seed"] == seed
    assert (await read(node, f"/api/races/{race}"))["seed"] == seed


async def test_the_daily_deal_is_found_by_its_mode_and_day(node, spectator):
    today = await read(node, "/api/daily/aces-up")
    assert today == await sent(spectator, "watch_daily", mode="aces-up")
    assert today["seed"] is None
    assert await read(node, f"/api/daily/aces-up?day={today['day']}") == today
    await read(node, "/api/daily/aces-up?day=2100-01-01", 404)


async def test_a_banned_player_is_on_no_page(node, ana, bo, spectator):
    code = await challenges.challenge_by(ana)
    await challenges.attempt(bo, code, 1)
    first, second, third = await listed(node, LeaderboardId("wins", "aces-up"), [9, 8, 7])
    board = "/api/leaderboards/wins?mode=aces-up"
    page = await read(node, f"{board}&offset=1&limit=1&period=&_=12345")
    assert page == await sent(
        spectator, "leaderboard", board="wins", mode="aces-up", offset=1, limit=1
    )
    assert [row["player"]["id"] for row in page["rows"]] == [second]
    profile = await read(node, f"/api/players/{bo.id}")
    assert profile == await sent(spectator, "profile", player=bo.id)
    assert len(profile["races"]) == 1

    for id in second, bo.id:
        await node.node.app.moderation.ban(id)
        await read(node, f"/api/players/{id}", 404)
    assert [row["player"]["id"] for row in (await read(node, board))["rows"]] == [first, third]
    assert (await read(node, f"/api/challenges/{code}"))["standings"] == []


async def test_a_ban_takes_a_name_out_of_results_that_were_read_before(node, ana, bo):
    code = (await organise(ana, [ana, bo], rounds=1))["tournament"]
    race = await next_race(bo)
    await play_rounds(code, {ana: 2, bo: 1})
    paths = f"/api/tournaments/{code}", f"/api/races/{race}"

    async def naming_bo():
        return [path for path in paths if '"Bo"' in json.dumps(await read(node, path))]

    async def none_does():
        return not await naming_bo()

    assert await naming_bo() == list(paths)
    await node.node.app.moderation.ban(bo.id)
    await eventually(none_does)


async def test_large_fields_come_in_pages(node, connect, spectator):
    players = await crowd(connect, node, 18, names=["Zoë"])
    race = (await players[0].ok("create", mode="aces-up", deal="any", seats=20))["race"]
    for player in players[1:]:
        await player.ok("join", race=race)
    tournament = (await organise(players[0], players, rounds=1))["tournament"]
    await next_race(players[0])
    challenge = await challenges.challenge_by(players[0])
    await challenges.crowd(store_of(node), challenge, 130)

    named = {"tournament": tournament}
    for path, rows, total, type, fields in (
        (f"/api/races/{race}", "players", 18, "watch", {"race": race}),
        (f"/api/tournaments/{tournament}", "standings", 18, "watch_tournament", named),
        (
            f"/api/tournaments/{tournament}/rounds/1",
            "tables",
            9,
            "tournament_round",
            {**named, "round": 1},
        ),
        (
            f"/api/challenges/{challenge}",
            "standings",
            130,
            "watch_challenge",
            {"challenge": challenge},
        ),
    ):
        first, later = await read(node, path), await read(node, f"{path}?offset=5&limit=3")
        assert (first["excerpt"]["total"], len(first[rows])) == (total, min(total, 100))
        assert page_of(later, rows) == first[rows][5:8]
        window = {"leaders": 0, "offset": 5, "limit": 3}
        assert later == await sent(spectator, type, **fields, window=window)
    found = await read(node, f"/api/races/{race}?search=zoe")
    assert [row["name"] for row in found["players"]] == ["Zoë"]


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/api/races/AAAAAA", 404, "race"),
        ("/api/races/%00%FF%0A", 404, "race"),
        ("/api/tournaments/AAAAAA", 404, "tournament"),
        ("/api/challenges/}{*", 404, "challenge"),
        ("/api/players/nobody", 404, "player"),
        ("/api/races/AAAAAA?limit=101", 400, "limit: "),
        ("/api/tournaments/AAAAAA/rounds/0", 400, "round: "),
        ("/api/leaderboards/best", 400, "mode: is required"),
        ("/api/leaderboards/fastest?mode=aces-up", 400, "'best'"),
        ("/api/leaderboards/best?mode=aces-up&offset=ten", 400, "offset: "),
        ("/api/leaderboards/daily?mode=aces-up&day=2027-02-30", 400, "day: "),
    ],
)
async def test_a_refusal_is_the_error_message(node, path, status, words):
    assert words in (await read(node, path, status))["message"]


async def test_other_addresses_and_methods_are_refused_in_json_too(node):
    for method, path, status in ("GET", "/api/race/AAAAAA", 404), ("POST", "/api/races/A", 405):
        answer = await fetch(node, path, method, {"Accept": "text/html"})
        assert (answer.status, json.loads(answer.body)["type"]) == (status, "error")
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
    assert answer.headers["Allow"] == "GET, HEAD, OPTIONS"


async def test_a_preflight_is_granted_for_results_and_never_for_identity(node):
    granted = await fetch(node, "/api/races/AAAAAA", "OPTIONS")
    assert (granted.status, granted.headers["Access-Control-Allow-Headers"]) == (204, "*")
    assert "Content-Length" not in granted.headers
    refused = await fetch(node, "/identity", "OPTIONS")
    assert refused.status == 405
    assert not [name for name in refused.headers if name.startswith("Access-Control")]


async def test_an_answer_is_sent_again_only_when_it_has_changed(node, ana, bo):
    race = await race_between(ana, bo)
    await ana.board(race)
    path = f"/api/races/{race}"
    whole, head = await fetch(node, path), await fetch(node, path, "HEAD")
    assert (head.body, head.headers["Content-Length"]) == (b"", str(len(whole.body)))
    packed = await fetch(node, path, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == whole.body

    held = {"If-None-Match": head.headers["ETag"]}
    same = await fetch(node, path, headers=held)
    assert (same.status, same.headers["Access-Control-Allow-Origin"]) == (304, "*")
    await ana.play(race, "d")
    assert (await fetch(node, path, headers=held)).status == 200


@pytest.fixture
def clock_stands(monkeypatch):
    """No allowance is refilled."""
    monkeypatch.setattr("samedeal_server.net.limits.time", SimpleNamespace(monotonic=lambda: 0.0))


async def test_guessing_codes_is_limited_and_hides_which_are_real(start_node, ana, clock_stands):
    node = await start_node(no_rate_limits=False, guesses_per_minute=1)
    race = (await ana.ok("create", mode="aces-up", deal="any"))["race"]
    for kind in ["races", "tournaments", "challenges"] * 10:
        await read(node, f"/api/{kind}/AAAAAA", 404)
    await read(node, f"/api/races/{race}", 429)
    assert (await fetch(node, "/api/races/AAAAAA")).headers["Retry-After"] == "5"
    await read(node, "/api/leaderboards/best?mode=aces-up")


async def test_every_answer_is_charged_to_its_address(start_node, clock_stands):
    allowed = 3 * http_results.ASKING_COST / ADDRESS_DOWNLOADS / 2**20
    node = await start_node(no_rate_limits=False, download_mb_per_minute=allowed)
    board = "/api/leaderboards/best?mode=aces-up"
    assert [(await fetch(node, board)).status for _ in range(4)] == [200, 200, 200, 429]


async def test_a_fault_in_the_server_is_an_error_that_gives_nothing_away(node, monkeypatch):
    monkeypatch.setattr(node.node.app.ladder.leaderboards, "page", None)
    failed = await read(node, "/api/leaderboards/best?mode=aces-up", 500)
    assert failed["message"] == "the server failed"


async def test_an_address_is_read_as_it_is_pasted_from_a_chat(node, ana, bo):
    code = (await organise(ana, [ana, bo], rounds=1))["tournament"]
    await play_rounds(code, {ana: 2, bo: 1})
    await ana.wait("tournament", phase="over")
    race = (await ana.wait("race"))["race"]
    for path in (
        f"/api/tournaments/{code}",
        f"/api/tournaments/{code}/rounds/1",
        f"/api/players/{ana.id}?races=1",
        "/api/leaderboards/wins?mode=vegas-1",
        f"/t/{code}/standings.csv",
        f"/r/{race}/record.json",
    ):
        plain = await fetch(node, path)
        for end in ".", ").", "/.", "%E2%80%8B":
            pasted = await fetch(node, path + end)
            assert (pasted.status, pasted.body) == (200, plain.body), path + end
    link = quote(f"<{node.url}/t/{code}>", safe="")
    assert (await read(node, f"/api/tournaments/{link}"))["tournament"] == code
    assert (await read(node, f"/api/tournaments/{link}/rounds/1"))["round"] == 1


async def test_a_number_with_a_separator_is_read_or_refused(node):
    board = "/api/leaderboards/best?mode=aces-up"
    assert await read(node, f"{board}&offset=1,000") == await read(node, f"{board}&offset=1000")
    for path in f"{board}&offset=1.000", "/api/races/K7M2QX?offset=1.000":
        assert (await read(node, path, 400))["message"].startswith("offset: 1.000 could be two")
