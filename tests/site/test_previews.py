"""What a chat is shown for a link."""

import asyncio
import io
from html.parser import HTMLParser

import pytest
from PIL import Image

from samedeal_server.net.limits import ADDRESS_GUESSES
from samedeal_server.site.previews.drawing import draw
from samedeal_server.site.previews.lettering import legible
from samedeal_server.site.previews.preview import Poster, Row
from samedeal_web import SITE
from tests.support.challenges import attempt, challenge_by, once_public
from tests.support.probes import health_becomes
from tests.support.processes import http_get
from tests.support.tournaments import finish_with, next_race, organise
from tests.support.wire import cards_in, race_between

LOGO = (SITE / "icons/192.png").read_bytes()


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        meta = dict(attributes)
        if tag == "meta" and "content" in meta:
            self.found[(meta.get("property") or meta["name"]).removeprefix("og:")] = meta["content"]

    def handle_data(self, text):
        if self.lasttag == "title":
            self.found.setdefault("<title>", text)


def fetch(url, **headers):
    return asyncio.to_thread(http_get, url, **headers)


async def preview(node, path, **headers):
    status, _, page = await fetch(node.url + path, **headers)
    assert status == 200
    return Tags(page.decode()).found


async def test_a_race_is_an_invitation_then_live_then_a_result(node, ana, bo):
    race = (await ana.ok("create", mode="aces-up", deal="any", countdown=0, seats=2))["race"]
    lobby = await preview(node, f"/r/{race.lower()}")
    assert lobby["<title>"] == "Ana invites you to a race at Aces Up · Same Deal"
    assert "1 of 2 seats" in lobby["description"]
    assert (lobby["url"], lobby["twitter:card"]) == (f"{node.url}/r/{race}", "summary_large_image")

    assert len((await bo.ok("join", race=race))["players"]) == 2
    for player in ana, bo:
        await player.ok("ready", race=race)
    await bo.score(race, 3)
    live = await preview(node, f"/r/{race}")
    assert live["title"] == "Ana and Bo are racing at Aces Up"

    for player in ana, bo:
        await player.play(race, "finish")
    seed = (await ana.over(race))["seed"]
    result = await preview(node, f"/r/{race}")
    assert result["title"] == "Bo wins with 3 at Aces Up"
    assert result["description"].startswith("1. Bo: 3 · 2. Ana: 0.")
    assert (await preview(node, f"/r/{race}/replay"))["title"] == f"Replay: {result['title']}"
    assert len({shown["image"] for shown in (lobby, live, result)}) == 3
    assert seed not in str([lobby, live, result]) and not cards_in([lobby, live, result])


async def test_the_plain_link_shows_the_rematch_that_it_leads_to(node, ana, bo):
    race = await race_between(ana, bo)
    for player in ana, bo:
        await player.play(race, "finish")
    await bo.over(race)
    await bo.ok("rematch", race=race)
    assert "invites you to a rematch" in (await preview(node, f"/r/{race}"))["title"]
    result = await preview(node, f"/r/{race}?result")
    assert result["title"] == "Ana and Bo tie on 0 at Aces Up"
    assert result["url"].endswith(f"/r/{race}?result")


async def test_a_challenge_shows_the_score_to_beat_and_uses_no_attempt(node, connect):
    ana, bo = [await connect(node, name=name, protocol=2) for name in ("Ana", "Bo")]
    code = (await ana.ok("create_challenge", mode="aces-up", deal="any", countdown=0))["challenge"]
    shown = [await preview(node, f"/c/{code}")]
    for player, score in (ana, 2), (bo, 3):
        race = (await player.ok("play_challenge", challenge=code))["race"]
        await player.score(race, score)
        await player.play(race, "finish")
        await player.over(race)
        shown += [await preview(node, f"/c/{code}"), await preview(node, f"/r/{race}/replay")]
    assert [one["title"] for one in shown[:3]] == [
        "Ana challenges you at Aces Up",
        "Ana challenges you to beat 2 at Aces Up",
        "Replay: Ana scored 2 at Aces Up",
    ]
    assert shown[2]["description"] == "The deal is still secret."
    assert shown[3]["description"].startswith("1. Bo: 3 · 2. Ana: 2.")
    assert (await fetch(shown[3]["image"]))[0] == 200

    await ana.ok("watch_challenge", challenge=code)
    await ana.ok("close_challenge", challenge=code)
    closed = await ana.until(lambda m: m["type"] == "challenge" and m["seed"])
    assert (closed["ranked"], closed["playing"]) == (2, 0)
    shown.append(await preview(node, f"/c/{code}"))
    assert shown[-1]["title"] == "Bo wins Ana’s challenge with 3 at Aces Up"
    assert closed["seed"] not in str(shown) and not cards_in(shown)


async def test_a_maker_who_wins_is_named_once(node, ana):
    code = await challenge_by(ana)
    await attempt(ana, code)
    await ana.ok("close_challenge", challenge=code)
    await once_public(ana, code)
    title = (await preview(node, f"/c/{code}"))["title"]
    assert title == "Ana wins their own challenge with 0 at Aces Up"


async def test_a_lobby_that_became_a_challenge_shows_that(node, connect):
    ana = await connect(node, name="Ana", protocol=2)
    race = (await ana.ok("create", mode="aces-up", deal="any"))["race"]
    await ana.ok("lobby_to_challenge", race=race)
    assert (await preview(node, f"/r/{race}"))["title"] == "Ana challenges you at Aces Up"


async def test_a_tournament_shows_its_name_and_then_its_winner(node, ana, bo):
    created = await organise(ana, [ana, bo], start=False, format="series", rounds=1)
    code = created["tournament"]
    lobby = await preview(node, f"/t/{code}")
    assert lobby["title"] == "Friday"
    assert lobby["description"] == "Series tournament at Aces Up. Open for entries · 2 players."
    await ana.ok("start_tournament", tournament=code)
    for player, score in (ana, 1), (bo, 2):
        await finish_with(player, await next_race(player), score)
    await ana.wait("tournament", phase="over")
    assert "Won by Bo. 1. Bo: 2" in (await preview(node, f"/t/{code}"))["description"]


@pytest.mark.parametrize("name", ['Zoë "<b>', "李小龙 🎉", "מרים", '"/static/ <!-- preview --> {}'])
async def test_a_name_is_text_in_any_script(node, connect, name):
    race = (await (await connect(node, name=name)).ok("create", mode="vegas-3", deal="any"))["race"]
    shown = await preview(node, f"/r/{race}")
    expected = f"\u2068{name}\u2069" if name == "מרים" else name
    assert shown["title"] == f"{expected} invites you to a race at Vegas, draw 3"
    assert shown["<title>"].startswith(shown["title"])


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        *((name, name) for name in ("Zoë", "Nguyễn Đức", "Жанна", "Ωμέγα", "Łukasz <3")),
        ("Ana 👩🏽‍🚀 ❤️", "Ana"),
        *((name, None) for name in ("李小龙", "مريم", "מרים", "สมชาย", "Ana 李", "🎉", "Z̶a̶l̶g̶o̶")),
    ],
)
def test_a_picture_has_a_name_only_if_it_can_draw_it(name, drawn):
    assert legible(name) == drawn


def test_no_missing_letter_leaves_a_mark_on_a_picture():
    def picture(name):
        rows = (Row(name, 1, "$208"), Row("W" * 32, 2, "-$52"))
        return draw(Poster("Result", "Won with $208", "", name, "{} wins", rows, 498), LOGO)

    assert picture("李小龙") == picture("مريم") != picture("Ana")


async def test_a_picture_is_drawn_once_has_a_validator_and_is_charged_for(start_node, connect):
    node = await start_node(no_rate_limits=False, download_mb_per_minute=0.01)
    race = await race_between(await connect(node))
    image = (await preview(node, f"/r/{race}"))["image"]
    status, headers, png = await fetch(image)
    assert (status, headers["Content-Type"]) == (200, "image/png")
    assert Image.open(io.BytesIO(png)).size == (1200, 630) and len(png) < 300_000
    assert (await fetch(image))[0] == 429
    assert (await preview(node, f"/r/{race}"))["title"] == "Same Deal"

    node.node.net.limits._address_costs._buckets.clear()
    assert (await fetch(image, **{"If-None-Match": headers["ETag"]}))[0] == 304
    assert (await fetch(image))[0] == 200


async def test_links_are_absolute_and_honour_the_public_address(node, start_node):
    behind_proxy = {"Host": "cards.example", "X-Forwarded-Proto": "https"}
    assert (await preview(node, "/live", **behind_proxy))["url"] == "https://cards.example/live"
    assert "image" not in await preview(node, "/", Host='"><b>')
    public = await start_node(public_url="https://play.example")
    image = (await preview(public, "/", **behind_proxy))["image"]
    assert image.startswith("https://play.example/preview/site.png")


@pytest.mark.parametrize("kind", "crt")
async def test_unknown_codes_give_the_plain_page_and_count_as_guesses(start_node, connect, kind):
    node = await start_node(no_rate_limits=False, guesses_per_minute=1)
    race = await race_between(await connect(node, name="Ana"))
    assert (await fetch(f"{node.url}/preview/{kind}/K7M2QX.png"))[0] == 404
    # The allowance refills meanwhile, so go on until a good code is refused too.
    for _ in range(10 * ADDRESS_GUESSES):
        assert (await preview(node, f"/{kind}/K7M2QX"))["title"] == "Same Deal"
        if (await preview(node, f"/r/{race}"))["title"] == "Same Deal":
            return
    pytest.fail("guessing was never refused")


async def test_the_page_is_served_while_the_store_is_away(spawn_redis, start_node, connect):
    redis = spawn_redis()
    node = await start_node(redis=redis.url)
    race = await race_between(await connect(node))
    redis.kill()
    await health_becomes(node, 503)
    assert (await preview(node, f"/r/{race}"))["title"] == "Same Deal"
    assert (await fetch(f"{node.url}/preview/r/{race}.png"))[0] == 503
