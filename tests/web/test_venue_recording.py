"""`bench.venue` sends what a real browser does in each scene of a large tournament."""

import asyncio
import json
import re
from urllib.parse import quote, urlsplit

import pytest
from playwright.async_api import expect

from bench.venue.script import FILE, recorded
from samedeal_protocol.excerpts import SMALL_FIELD
from tests.support.clock import skip_ahead
from tests.support.tournaments import finish_with, next_race, organise
from tests.web.browsing import PHONE, button
from tests.web.challenging import attempt, cash_in

LENGTHS = {"arena": {"duration": 3600}, "league": {"round_length": 3600}}


@pytest.mark.parametrize("format", ["series", "swiss", "arena", "league"])
async def test_the_benchmarks_recording_is_what_a_browser_sends(
    visit, connect, node, tmp_path, format
):
    fresh = await (record_league if format == "league" else record)(visit, connect, node, format)
    everything = {**recorded(), format: fresh}
    (saved := tmp_path / FILE.name).write_text(json.dumps(everything, indent=1) + "\n")
    assert fresh == recorded().get(format), f"if the pages are meant to ask this: cp {saved} {FILE}"


class Recorder:
    def __init__(self, page):
        self.script = {}
        self.codes = {}
        self._page, self._asked = page, []
        page.on("request", lambda request: self._fetched(request.url))
        page.on("websocket", lambda socket: socket.on("framesent", self._sent))

    async def end(self, scene):
        """Call once the scene is on the screen."""
        await self._page.evaluate("new Promise((drawn) => requestAnimationFrame(drawn))")
        text, self._asked = json.dumps(self._asked), []
        for name, code in self.codes.items():
            text = text.replace(code, name)
        asked = json.loads(text)
        self.script[scene] = sorted(asked, key=lambda request: request["type"] != "GET")

    def _fetched(self, url):
        """A page's first module stands for all the files that it needs."""
        site = urlsplit(url).netloc
        path = url.partition(site)[2].replace(quote(site), "venue")
        if module := re.fullmatch(r"/static/\w+/pages/(\w+)/index\.js", path):
            self._asked.append({"type": "GET", "page": module[1]})
        elif not path.startswith("/static/"):
            self._asked.append({"type": "GET", "path": path})

    def _sent(self, frame):
        request = json.loads(frame)
        del request["id"]
        if request.get("players"):
            request["players"] = f"$leaders {len(request['players'])}"
        for own in {"seq", "move"} & request.keys():
            request[own] = f"${own}"
        if request["type"] != "ping":
            self._asked.append(request)


async def arrive(visit, connect, node, format):
    """A page that has entered a large field, with its recorder, the organiser and the rivals."""
    host, *rivals = [await connect(node, protocol=2) for _ in range(SMALL_FIELD + 2)]
    plan = {"format": format, "rounds": 3, "idle_limit": 600, **LENGTHS.get(format, {})}
    code = (await organise(host, rivals, start=False, **plan))["tournament"]
    page = await visit(node, "/healthz", size=PHONE)
    recorder = Recorder(page)
    recorder.codes["$tournament"] = code
    async with page.expect_request(re.compile("/pages/race/index.js")):
        await page.goto(f"/t/{code}")
        await page.get_by_label("Your name").fill("$name")
        await button(page, "Enter").click()
        await expect(page.get_by_text("You are in.")).to_be_visible()
    await recorder.end("lobby")
    return page, recorder, host, rivals


async def move(page, recorder):
    await page.get_by_role("button", name=re.compile("^Stock")).click()
    await expect(page.get_by_role("button", name=re.compile("^Stock, 44"))).to_be_visible()
    await recorder.end("move")


async def stop(page):
    await cash_in(page)
    await expect(page.get_by_role("img", name=re.compile("^Score over time: .+"))).to_be_visible()


def without_moves(requests):
    return [request for request in requests if request["type"] != "move"]


async def record(visit, connect, node, format):
    page, recorder, host, rivals = await arrive(visit, connect, node, format)
    code, races = recorder.codes["$tournament"], []

    async def deal(scene, word):
        await host.ok(word, tournament=code)
        await expect(page.get_by_role("button", name=re.compile("^Stock, 48"))).to_be_visible()
        await host.ok("hold_tournament", tournament=code)
        recorder.codes["$last"] = recorder.codes.get("$race", "$last")
        recorder.codes["$race"] = page.url[-6:]
        await recorder.end(scene)

    async def others_stop():
        theirs = [await next_race(rival, races) for rival in rivals]
        races.extend(theirs)
        await asyncio.gather(
            *(finish_with(r, race, 1) for r, race in zip(rivals, theirs, strict=True))
        )
        await expect(page.get_by_text("Seed verified")).to_be_visible()
        await expect(page.get_by_text("The solver sees the hidden cards")).to_be_visible()
        await expect(page.get_by_text("Good play expects")).to_be_visible()
        await expect(page.get_by_text("The organiser is holding")).to_be_visible()

    await deal("play after standings", "start_tournament")
    await move(page, recorder)
    await stop(page)
    await recorder.end("watching")
    await others_stop()
    await recorder.end("result")
    await deal("play after result", "resume_tournament")
    script = dict(recorder.script)
    await move(page, recorder)
    await stop(page)
    await others_stop()
    await recorder.end("again")
    await page.get_by_role("link", name="Back to the standings").click()
    await expect(page.get_by_role("article").first).to_be_visible()
    await recorder.end("standings")
    await page.close()
    script["watching"] = without_moves(script["watching"])
    return {**script, "standings": recorder.script["standings"]}


async def record_league(visit, connect, node, format):
    """The scene "opened" is a result as its round closes, and its deal becomes public."""
    page, recorder, host, rivals = await arrive(visit, connect, node, format)
    code, codes = recorder.codes["$tournament"], recorder.codes

    async def play(scene, round):
        challenge = (await host.wait("tournament", round=round, open=True))["challenge"]
        await asyncio.gather(*(attempt(rival, challenge, 1) for rival in rivals))
        await button(page, f"Play round {round}").click()
        await expect(page.get_by_role("button", name=re.compile("^Stock, 48"))).to_be_visible()
        await expect(page.get_by_text("recorded").first).to_be_attached()
        codes["$earlier"], codes["$challenge"] = codes.get("$challenge", "$earlier"), challenge
        codes["$last"], codes["$race"] = codes.get("$race", "$last"), page.url[-6:]
        await recorder.end(scene)

    async def result(scene):
        await expect(
            page.get_by_role("img", name=re.compile("^Score over time: .+"))
        ).to_be_visible()
        await expect(page.get_by_text("in the league, with")).to_be_visible()
        await recorder.end(scene)

    await host.ok("start_tournament", tournament=code)
    await play("play after standings", 1)
    await move(page, recorder)
    await stop(page)
    await result("result")
    await skip_ahead(node, 3600)
    await expect(page.get_by_text("Seed verified")).to_be_visible()
    await result("opened")
    await play("play after result", 2)
    script = dict(recorder.script)
    await stop(page)
    await result("again")
    await page.get_by_role("link", name="Back to the league").click()
    await expect(page.get_by_role("heading", name="Attempts")).to_be_visible()
    await recorder.end("standings")
    await page.close()
    # The league is let go once it has counted the attempt, which can be at any point.
    script["result"] = sorted(
        without_moves(script["result"]), key=lambda request: request["type"] == "unwatch_tournament"
    )
    return {**script, "standings": recorder.script["standings"]}
