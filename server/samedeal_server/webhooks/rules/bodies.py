"""What is posted, in each format. In a chat, a name is text and nothing else."""

import html
import re
from datetime import UTC, datetime
from typing import NamedTuple

from pydantic_core import to_json

from samedeal_protocol.names import isolated
from samedeal_server.webhook_settings import BodyFormat
from samedeal_server.webhooks.rules.events import Data
from samedeal_server.webhooks.rules.words import Chosen, Sentence, sentences

SUPPRESS_EMBEDS = 4


class Announcement(NamedTuple):
    id: str
    """The same at every try."""
    event: str
    at: int
    """In race time, so that an outage does not age it."""
    unix: int
    data: Data


def body_of(message: Announcement, format: BodyFormat, site: str | None) -> bytes:
    data, link = message.data, None
    if site and message.event != "test":
        race = message.event.startswith("race.")
        link = f"{site}/r/{data['race']}" if race else f"{site}/t/{data['tournament']}"
    if format == "json":
        time = datetime.fromtimestamp(message.unix / 1000, UTC)
        return to_json({"type": message.event, "timestamp": time, "data": data | {"url": link}})
    write = _discord if format == "discord" else _slack
    return to_json(write(sentences(message.event, data), link))


def _inert(name: Chosen) -> str:
    """Both chats find links, mentions and emoji in bare text. An unseen space breaks each."""
    return isolated(re.sub(r"([@#<.:/])(?=\S)", "\\1\N{ZERO WIDTH SPACE}", name.text))


def _discord(lines: list[Sentence], link: str | None) -> Data:
    """Markdown stops inside a code span, and only a backtick can end one."""

    def written(part: str | Chosen) -> str:
        if isinstance(part, str):
            return part
        return "`" + _inert(part).replace("`", "\N{MODIFIER LETTER GRAVE ACCENT}") + "`"

    text = ["".join(map(written, line)) for line in lines] + ([link] if link else [])
    return {"content": "\n".join(text), "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}


def _slack(lines: list[Sentence], link: str | None) -> Data:
    """Slack's markup has no escape for `*` or `_`, but a rich text's elements are not parsed."""
    texts = ["".join(p if isinstance(p, str) else _inert(p) for p in line) for line in lines]
    elements = [{"type": "text", "text": "\n".join(texts) + "\n" * bool(link)}]
    if link:
        elements.append({"type": "link", "url": link})
    section = {"type": "rich_text_section", "elements": elements}
    return {
        # What a notification shows.
        "text": html.escape(texts[0], quote=False),
        "mrkdwn": False,
        "blocks": [{"type": "rich_text", "elements": [section]}],
        "unfurl_links": False,
        "unfurl_media": False,
    }
