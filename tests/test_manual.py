"""The manual says what the product does."""

import json
import re
from pathlib import Path

import pytest

from samedeal_protocol import __version__
from samedeal_server.config import Config
from tests.support.wire import Wire

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CHANGELOG = ROOT / "CHANGELOG.md"


def holds(shown, message):
    """Whether a message has all that the manual shows of it."""
    if isinstance(shown, dict):
        return all(key in message and holds(value, message[key]) for key, value in shown.items())
    return shown == message


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


async def test_the_conversation_in_the_protocol_page_is_a_real_one(node):
    page = (ROOT / "docs/protocol.md").read_text("utf-8")
    lines = re.findall(r"^([<>]) (\{.+)", page, re.MULTILINE)
    wire, code = await Wire.open(node.url), "K7M2QX"
    for direction, frame in lines:
        if direction == ">":
            await wire.socket.send(frame.replace("K7M2QX", code))
            code = (await wire.reply(json.loads(frame)["id"])).get("race", code)
        else:
            shown = json.loads(frame.replace("K7M2QX", code))
            await wire.until(lambda message, shown=shown: holds(shown, message))
    assert wire.all("race", phase="over")
    await wire.close()


def test_every_setting_is_listed_with_its_default():
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    listed = dict(re.findall(r"^\| `(\w+)` \| (.+?) \|", page, re.MULTILINE))
    assert set(listed) == {name.upper() for name in Config.model_fields}
    for name, field in Config.model_fields.items():
        if isinstance(field.default, int | float | str):
            assert listed[name.upper()] == f"`{str(field.default).lower()}`"


@pytest.mark.parametrize("page", [*PAGES, CHANGELOG], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_changelog_begins_with_this_version():
    assert re.search(r"^## (.+)", CHANGELOG.read_text("utf-8"), re.MULTILINE)[1] == __version__


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
