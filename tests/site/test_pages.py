"""The files, as HTTP serves them."""

import asyncio
import gzip
import io
import json
import re

import pytest
from PIL import Image
from structlog.testing import capture_logs

from samedeal_server.site.headers import frame_rule
from samedeal_web import SITE
from tests.support.processes import http_get


@pytest.fixture
def get(node):
    return lambda path, **headers: asyncio.to_thread(http_get, node.url + path, **headers)


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/r/K7M2QX",
        "/r/K7M2QX/replay",
        "/tv",
        "/t/K7M2QX/projector",
        "/daily",
        "/c/K7M2QX/replay",
    ],
)
async def test_a_first_visit_is_small_cacheable_and_under_a_strict_policy(get, path):
    status, headers, body = await get(path, **{"Accept-Encoding": "gzip"})
    assert status == 200
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (await get(path, **{"If-None-Match": headers["ETag"]}))[0] == 304

    size, names = len(body), set(re.findall(r'"(/static/[^"]+)"', gzip.decompress(body).decode()))
    assert any(name.endswith("shell/server.js") for name in names)
    for name in names:
        status, headers, body = await get(name, **{"Accept-Encoding": "gzip"})
        assert (status, headers["Content-Encoding"]) == (200, "gzip")
        assert "immutable" in headers["Cache-Control"]
        size += len(body) + len(str(headers))
    assert size < 150_000


async def test_a_page_with_a_chats_marks_after_it_is_still_found(get):
    assert (await get("/r/K7M2QX/replay).?move=3"))[0] == 200
    assert (await get("/live.php"))[0] == 404


async def test_a_file_of_another_release_is_served_but_not_kept(get):
    status, headers, body = await get(
        "/static/0123456789ab/main.js", **{"Accept-Encoding": "gzip;q=0"}
    )
    assert (status, body) == (200, (SITE / "main.js").read_bytes())
    assert headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/static/../__init__.py", 404),
        ("/static/%2e%2e/__init__.py", 404),
        ("/nowhere", 404),
        ("/qr.svg?url=hello", 400),
        ("/qr.svg?url=https://cards.example/c/K7M2QX", 200),
        ("/qr.svg?url=http://[::1]:8000/t/K7M2QX", 200),
    ],
)
async def test_only_the_site_and_its_own_links_are_served(get, path, status):
    assert (await get(path))[0] == status


async def test_the_manifest_has_every_icon_that_a_home_screen_needs(get):
    page = (await get("/"))[2].decode()
    manifest = json.loads((await get(re.search(r'rel="manifest" href="([^"]+)"', page)[1]))[2])
    assert manifest["display"] == "standalone"
    assert "maskable" in [icon.get("purpose") for icon in manifest["icons"]]
    apple = {
        "src": re.search(r'rel="apple-touch-icon" href="([^"]+)"', page)[1],
        "sizes": "180x180",
    }
    for icon in [*manifest["icons"], apple]:
        picture = Image.open(io.BytesIO((await get(icon["src"]))[2]))
        assert (picture.format, "{}x{}".format(*picture.size)) == ("PNG", icon["sizes"])


async def test_only_the_sites_in_origins_may_frame_a_page(node, start_node):
    framed = await start_node(origins="https://Club.example/, http://localhost:9000")
    for server, sites in (node, "'none'"), (framed, "https://club.example http://localhost:9000"):
        for path in "/", "/t/K7M2QX/projector", "/nowhere":
            _, headers, _ = await asyncio.to_thread(http_get, server.url + path, Accept="text/html")
            assert f"; frame-ancestors {sites};" in headers["Content-Security-Policy"]
        _, _, worker = await asyncio.to_thread(http_get, f"{server.url}/service-worker.js")
        assert f'; frame-ancestors {sites}"' in worker.decode(), "the offline page"


@pytest.mark.parametrize(
    "origin",
    [
        "club.example",
        "https:",
        "https://*.example",
        "https://a.example/play",
        "https://a;img-src",
        "https://клуб.example",
    ],
)
def test_what_is_not_a_site_frames_nothing_and_is_warned_of(origin):
    with capture_logs() as logged:
        assert frame_rule([origin]) == "frame-ancestors 'none'"
        assert frame_rule([origin, "*"]) == "frame-ancestors *"
    assert [origin in line["event"] for line in logged] == [True, True]
