"""`bench.venue` sends what a real browser does in each scene of a large tournament."""

import asyncio
import json
import re
from urllib.parse import quote, urlsplit

from playwright.async_api import expect

from bench.venue.script import FILE, recorded
from samedeal_protocol.excerpts import SMALL_FIELD
from tests.support.tournaments import finish_with, next_race, organise
from tests.web.browsing import PHONE, button


async def test_the_benchmarks_recording_is_what_a_browser_sends(visit, connect, node, tmp_path):
    fresh = {format: await record(visit, connect, node, format) for format in ("series", "swiss")}
    (saved := tmp_path / FILE.name).write_text(json.dumps(fresh, indent=1) + "\n")
    assert fresh == recorded(), f"if the pages are meant to ask this: cp {saved} {FILE}"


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


async def record(visit, connect, node, format):
    host, *rivals = [await connect(node) for _ in range(SMALL_FIELD + 2)]
    created = await organise(host, rivals, format=format, rounds=3, start=False, idle_limit=600)
    code = created["tournament"]
    page = await visit(node, "/healthz", size=PHONE)
    recorder, races = Recorder(page), []
    recorder.codes["$tournament"] = code

    async def deal(scene, word):
        await host.ok(word, tournament=code)
        await expect(page.get_by_role("button", name=re.compile("^Stock, 48"))).to_be_visible()
        await host.ok("hold_tournament", tournament=code)
        recorder.codes["$last"] = recorder.codes.get("$race", "$last")
        recorder.codes["$race"] = page.url[-6:]
        await recorder.end(scene)

    async def stop():
        await button(page, "Cash in").click()
        await page.get_by_role("button", name="Cash in at").click()
        await expect(
            page.get_by_role("img", name=re.compile("^Score over time: .+"))
        ).to_be_visible()

    async def others_stop():
        theirs = [await next_race(rival, races) for rival in rivals]
        races.extend(theirs)
        await asyncio.gather(
            *(finish_with(r, race, 1) for r, race in zip(rivals, theirs, strict=True))
        )
        await expect(page.get_by_text("Seed verified")).to_be_visible()
        await expect(page.get_by_text("The solver sees the hidden cards")).to_be_visible()
        await expect(page.get_by_text("The organiser is holding")).to_be_visible()

    async with page.expect_request(re.compile("/pages/race/index.js")):
        await page.goto(f"/t/{code}")
        await page.get_by_label("Your name").fill("$name")
        await button(page, "Enter").click()
        await expect(page.get_by_text("You are in.")).to_be_visible()
    await recorder.end("lobby")
    await deal("play after standings", "start_tournament")
    await page.get_by_role("button", name=re.compile("^Stock")).click()
    await expect(page.get_by_role("button", name=re.compile("^Stock, 44"))).to_be_visible()
    await recorder.end("move")
    await stop()
    await recorder.end("watching")
    await others_stop()
    await recorder.end("result")
    await deal("play after result", "resume_tournament")
    script = dict(recorder.script)
    await stop()
    await others_stop()
    await recorder.end("again")
    await page.get_by_role("link", name="Back to the standings").click()
    await expect(page.get_by_role("article").first).to_be_visible()
    await recorder.end("standings")
    await page.close()
    script["watching"] = [request for request in script["watching"] if request["type"] != "move"]
    return {**script, "standings": recorder.script["standings"]}
