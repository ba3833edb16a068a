"""Times and lengths as people type them, in Paris at noon on Friday 9 May 2031."""

import time
from datetime import datetime

import pytest
import typer

from samedeal_cli.times import full_length, read_length, read_time

NOW = datetime.fromisoformat("2031-05-09T12:00+02:00")


@pytest.fixture(autouse=True)
def in_paris():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


TIMES = {
    "2031-05-09T19:30+02:00": [
        *("19:30", "19.30", "19h30", "7:30pm", "7.30 P.M.", "7:30\u202fPM", "730pm", "19:30 CEST"),
        *("today 19:30", "tonight at 7:30pm", "Friday, 19:30", "7:30pm fri", "in 7h 30m"),
        *("2031-05-09 19.30", "2031-05-09T19:30", "2031/5/9 19:30:00", "20310509T1930"),
        *("9 May 19:30", "May 9th, 2031 7:30 pm", "19:30 on 9 May 2031", "2031-W19-5T19:30"),
        *("17:30Z", "17:30 UTC", "18:30 GMT+1", "1:30pm America/New_York", "23:00 +05:30"),
        *("2031-05-09T09:30:00.000-08:00", "Fri 9 May 2031, 19:30 CEST"),
        *("Fri 9 May 2031, 18:30 BST (UTC+01:00)", "5:30 pm (UTC)", "“19:30”.", "19.30 Uhr"),
        *("2031\u201105\u201109 19:30", "19:30h", "14:30-03:00"),
    ],
    "2031-05-10T09:30+02:00": ["9:30", "9:30am", "tomorrow 9:30", "sat 9h30", "9:30 tomorrow"],
    "2031-05-10T00:00+02:00": ["midnight", "12am", "2031-05-10", "2031-05-10T00"],
    "2031-05-10T12:00+02:00": ["noon", "12pm", "tomorrow at noon"],
    "2031-05-16T09:00+02:00": ["friday 9am", "16/5/2031 9:00", "5/16/2031 9am", "16.05.2031 9.00"],
    "2032-01-08T19:00+01:00": ["8 Jan 7pm", "7pm 8 Jan", "2032-01-08 19", "2032-01-08 19h CET"],
}


@pytest.mark.parametrize(("text", "meant"), [(t, m) for m, texts in TIMES.items() for t in texts])
def test_a_time_is_read_as_it_is_meant(text, meant):
    assert read_time(text, NOW) == datetime.fromisoformat(meant).timestamp() * 1000


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *((text, "write a time like") for text in ("", "soon", "7", "19.5", "13pm", "25:00")),
        *((text, "write a time like") for text in ("19:30.5", "2031-06-01 19,30", "9 June 2031")),
        *((text, "write a time like") for text in ("19:30-21:00", "31 June 19:30", "1.6.31 9:00")),
        ("8/6/2031 19:30", "write 2031-06-08 or 2031-08-06"),
        ("2h", "write 2:00 for that time, or 'in 2h'"),
        ("19:30 IST", "IST is not your zone"),
        ("19:30 Europe/Pariss", "there is no zone"),
        ("7pm\u20139", "could be a span"),
        ("22:00-01:00", "could be a span"),
        ("7pm-9", "could be a span"),
        ("09:00-10:00", "could be a span"),
        ("tonight 7:30", "add pm"),
        ("saturday midnight", "could begin that day or end it"),
        ("next friday 19:30", "give the date"),
        ("Mon 10 May 19:30", "2031-05-10 is a Saturday"),
        ("2031-10-26 02:30", "the clocks change"),
        ("2032-03-28 02:30", "the clocks change"),
        ("today 9:30", "Fri 9 May 2031, 09:30 CEST (UTC+02:00) has passed"),
    ],
)
def test_a_time_that_is_not_certain_is_refused(text, words, capsys):
    with pytest.raises(typer.Exit):
        read_time(text, NOW)
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("3d", 259200),
        ("90m", 5400),
        ("1h 30 min", 5400),
        ("1 hour and 30 minutes", 5400),
        ("1.5H", 5400),
        ("1,5 hrs", 5400),
        ("1w", 604800),
        ("1 day, 2 hours 5 secs", 93605),
        ("1 200", 1200),
        ("45", 45),
        ("0.250", 0.25),
    ],
)
def test_a_length_is_read_as_people_type_it_and_as_it_is_printed(text, seconds):
    assert read_length(text, "--duration") == seconds
    assert read_length(full_length(seconds), "--duration") == seconds


@pytest.mark.parametrize(
    "text", ["", "soon", "1h30", "h", "1:30", "3 months", "9" * 30 + "d", "nan", "-5", "5ms"]
)
def test_what_is_no_length_is_refused(text, capsys):
    with pytest.raises(typer.Exit):
        read_length(text, "--duration")
    assert "--duration: write a length like" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["1.200", "1,200", "1.200s"])
def test_a_length_that_could_be_two_numbers_is_refused(text, capsys):
    with pytest.raises(typer.Exit):
        read_length(text, "--time-limit")
    assert "could be two numbers; write 1200 or 1.2" in capsys.readouterr().err
