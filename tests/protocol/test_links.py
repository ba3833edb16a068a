"""Codes, links and ids as they are pasted. The browser is held to the same table."""

import json
from pathlib import Path

import pytest

from samedeal.link import socket_url
from samedeal_protocol.links import read_code, read_link, read_player, tidy_path
from samedeal_protocol.requests import parse_request

PASTED = json.loads(Path(__file__).with_name("pasted.json").read_text())
ID = "p0123456789ab"


@pytest.mark.parametrize("case", PASTED, ids=lambda case: ascii(case["text"]))
def test_what_is_pasted_gives_its_code_and_its_link(case):
    assert read_code(case["text"]) == case["code"]
    link = read_link(case["text"])
    parts = link and {name: getattr(link, name) for name in ("site", "path", "query", "fragment")}
    assert parts == case.get("link")


@pytest.mark.parametrize(
    ("type", "field"),
    [("join", "race"), ("join_tournament", "tournament"), ("play_challenge", "challenge")],
)
def test_a_request_takes_a_whole_message_for_a_code(type, field):
    pasted = "We start at eight, so do not be late: <https://cards.example/r/k7m2qx?result>."
    assert getattr(parse_request(json.dumps({"type": type, field: pasted})), field) == "K7M2QX"


@pytest.mark.parametrize("text", [ID, f"`{ID}`.", f"\u200e{ID.upper()}", f"(http://a.b/p/{ID})"])
def test_a_player_is_read_from_their_id_or_their_link(text):
    assert parse_request(json.dumps({"type": "profile", "player": text})).player == ID


@pytest.mark.parametrize("text", ["Ana Lee.", f"{ID} b0123456789ab", f"{ID}c", f"{ID}}}:races"])
def test_what_names_no_one_player_is_kept(text):
    assert read_player(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "<http://a.example:81>",
        "a.example:81.",
        "“http://a.example:81/”\u200b",
        "[here](http://a.example:81/t/K7M2QX)",
        "Same Deal is at http://a.example:81",
    ],
)
def test_a_servers_address_is_read_as_pasted(text):
    assert socket_url(text) == "ws://a.example:81/ws"


@pytest.mark.parametrize("text", ["ftp://a.example/r/K7M2QX", "http://a b", "http://a:port", "."])
def test_what_is_no_address_is_still_refused(text):
    with pytest.raises(ValueError, match="not a server's address"):
        socket_url(text)


@pytest.mark.parametrize(
    ("path", "tidy"),
    [
        ("/r/K7M2QX/replay).", "/r/K7M2QX/replay"),
        ("/r/K7M2QX](http://a.example/r/K7M2QX)", "/r/K7M2QX"),
        ("/tournaments.", "/tournaments"),
        ("/>", "/"),
        ("/live.php", "/live.php"),
        ("//evil.example.", "//evil.example."),
    ],
)
def test_a_path_loses_only_the_marks_at_its_end(path, tidy):
    assert tidy_path(path) == tidy
