"""What is announced, in which words, and when it is tried again."""

import json
import re
from itertools import pairwise
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from samedeal_server.tournaments.rules import organising, takedowns
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import DAY
from samedeal_server.webhooks.rules.bodies import Announcement, body_of
from samedeal_server.webhooks.rules.events import milestones, tournament_data
from samedeal_server.webhooks.rules.retries import Outcome, retry_after, waits_after
from tests.support import random_events
from tests.support.tournaments import NOW, lobby, paired, played, raced, started

SITE = "https://cards.example"


def passed(*states):
    return [m for was, now in pairwise(states) for m in milestones(was, now)]


@pytest.mark.parametrize("format", random_events.PLAYS)
def test_each_start_and_end_comes_once_however_the_steps_fall_into_commits(format, monkeypatch):
    def remember(event, field, value):
        object.__setattr__(event, field, value)
        if isinstance(value, TournamentState):
            states.append(value)

    monkeypatch.setattr(random_events.Event, "__setattr__", remember)
    for seed in range(12):
        states, random = [lobby(format, 2)], Random(seed)
        end = random_events.PLAYS[format](format, random).state
        rounds = range(1, len(end.rounds) + 1) if format != "arena" else ()
        expected = [
            ("tournament.started", 1),
            *((event, n) for n in rounds for event in ("round.started", "round.ended")),
            ("tournament.ended", len(end.rounds)),
        ]
        assert passed(*states, end) == expected
        assert passed(states[0], *(s for s in states if random.random() < 0.3), end) == expected


def test_a_knockout_round_with_a_drawn_table_has_not_ended():
    dealt = paired(started("knockout", 4))
    drawn = raced(dealt, [3, 3, 3, 3].__getitem__)
    assert passed(dealt, drawn, paired(drawn)) == []
    assert passed(drawn, played(drawn, 4, 3, 2, 1)) == [("round.ended", 1)]


def test_only_a_tournament_that_started_is_called_off():
    waiting, dealt = lobby("swiss", 4), paired(started("swiss", 4))
    assert passed(waiting, organising.cancel(waiting)) == []
    cancelled = organising.cancel(dealt)
    assert passed(dealt, cancelled, raced(cancelled, int)) == [("tournament.ended", 1)]


def test_a_removal_and_its_undoing_announce_nothing():
    dealt = paired(started("series", 2, rounds=1))
    for state in dealt, raced(dealt, int):
        assert passed(state, takedowns.take_down(state), state) == []


def ending(names, title, format, site=SITE):
    dealt = paired(started("series", len(names), rounds=1, mode="vegas-3")).but(name=title)
    for number, name in enumerate(names):
        dealt = dealt.with_entry(number, name=name)
    over = raced(dealt, lambda number: 8 - 5 * (number // 2 * 2))
    last = milestones(dealt, over)[-1]
    message = Announcement("msg_1", last.event, 0, 0, tournament_data(over, last, NOW))
    return json.loads(body_of(message, format, site))


def test_a_chat_is_told_the_top_five_with_a_link():
    names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gil"]
    text = (
        "`Friday` has ended.\n1st `Ana`: $8\n1st `Bo`: $8\n3rd `Cy`: -$2\n3rd `Di`: -$2\n"
        "5th `Ed`: -$12\nand 2 more\n"
    )
    assert ending(names, "Friday", "discord")["content"] == f"{text}{SITE}/t/T23456"
    assert ending(names, "Friday", "discord", None)["content"] == text.strip()
    (block,) = ending(names, "Friday", "slack")["blocks"]
    assert block["elements"][0]["elements"] == [
        {"type": "text", "text": text.replace("`", "")},
        {"type": "link", "url": f"{SITE}/t/T23456"},
    ]


def test_a_chat_gives_no_place_to_a_player_who_never_moved():
    dealt = paired(started("swiss", 2, rounds=1)).with_entry(1, name="Bo")
    over = raced(dealt, [3, None].__getitem__)
    data = tournament_data(over, milestones(dealt, over)[-1], NOW)
    body = body_of(Announcement("msg_1", "tournament.ended", 0, 0, data), "discord", None)
    assert json.loads(body)["content"].endswith(": 1\n`Bo` did not play")


def test_a_field_of_500_fits_a_small_message():
    body = ending([f"{'🂡' * 29}{n}" for n in range(500)], "🂡" * 60, "json")
    assert (body["data"]["players"], len(body["data"]["standings"])) == (500, 16)
    assert len(json.dumps(body, ensure_ascii=False).encode()) < 10_000


TRICKS = "@everyone <@12> <@&12> <!channel> #general <#12> ` ``` \\ * _ || ~~ > & :smile: عمر"
LINKS = "https://a.example www.a.example discord.gg/abc [x](http://a.example) a@b.example"
MARKUP = re.compile(r"[@#]\w|<[@#!\w]|\w\.\w|://|:\w+:")


@given(st.lists(st.sampled_from([*TRICKS.split(), *LINKS.split(), " ", "a"]), min_size=1))
@example(["@" * 60])
@example(["🂡" * 60])
def test_a_name_in_a_chat_is_only_text(parts):
    title = "".join(parts)[:60]
    plain = ending(["Ana"] * 6, "Friday", "discord", None)["content"].split("`")

    discord = ending([title[:32]] * 6, title, "discord", None)
    spans = discord["content"].split("`")
    assert spans[::2] == plain[::2]
    assert not MARKUP.search(discord["content"])
    assert re.sub("[\u200b\u2068\u2069]", "", spans[1]) == title.replace("`", "ˋ")
    assert discord["allowed_mentions"] == {"parse": []}
    assert len(discord["content"].encode("utf-16-le")) // 2 < 2000

    slack = ending([title[:32]] * 6, title, "slack", None)
    (element,) = slack["blocks"][0]["elements"][0]["elements"]
    assert element["type"] == "text"
    assert not MARKUP.search(element["text"] + slack["text"])
    assert not re.search("[<>]|&(?!amp;|lt;|gt;)", slack["text"])
    assert slack["mrkdwn"] is False


def test_waits_double_up_to_a_quarter_of_an_hour():
    failing_for, waits = 0, []
    for _ in range(11):
        waits.append(waits_after(Outcome("down"), "json", failing_for, 0, 0).address // 1000)
        failing_for += waits[-1] * 1000
    assert waits == [5, 5, 10, 20, 40, 80, 160, 320, 640, 900, 900]


@pytest.mark.parametrize(
    ("status", "asked", "format", "waits"),
    [
        (204, None, "json", (0, None)),
        (200, None, "slack", (1000, None)),
        (429, 2500, "discord", (2500, None)),
        (429, 0, "json", (1000, None)),
        (429, None, "json", (60_000, None)),
        (503, 1000, "json", (60_000, None)),
        (503, 90_000, "json", (90_000, None)),
        (301, None, "json", (60_000, None)),
        (410, None, "json", (DAY, None)),
        (422, None, "json", (1000, 7000)),
    ],
)
def test_each_answer_has_its_wait(status, asked, format, waits):
    assert waits_after(Outcome("", status, asked), format, 60_000, 7000, 0) == waits


@pytest.mark.parametrize(
    ("header", "asked"),
    [
        ("120", 120_000),
        ("0.35", 350),
        ("Thu, 01 Jan 1970 00:01:00 GMT", 59_000),
        ("Thu Jan  1 00:01:00 1970", 59_000),
        ("-5", 0),
        ("99999999999", DAY),
        *((junk, None) for junk in ("", "soon", "nan", "inf")),
    ],
)
def test_retry_after_is_seconds_or_a_date(header, asked):
    assert retry_after(header, 1000) == asked
