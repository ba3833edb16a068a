"""A day, a time and a zone, as people type them.

General parsers guess: at the order of 8/1/2027, at what IST is, and at whatever they skip. A start
that is hours out cannot be put right on the night, so here every word is understood or refused.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from samedeal_protocol.links import DASHES, visible

MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
LONGEST_NIGHT = 6
"""Hours. An event that runs past midnight for longer is less likely than an offset."""

_MOMENT = re.compile(
    r"(?:(?P<day>.*?\S)(?P<joint>t(?=\d)| ))??"
    r"(?P<clock>noon|midday|midnight|(?P<hour>\d\d?)"
    r"(?:(?P<mark>[:.h]?)(?P<minute>\d\d)(?::?(?P<second>\d\d(?:\.\d+)?))?|(?P<bare>h))?"
    r"(?: ?(?P<half>[ap])\.? ?m\.?)?)"
    r"(?: ?(?P<zone>z|(?:utc|gmt)? ?[+-]\d\d?(?::?\d\d)?|(?<= )[a-z]+/[\w/+-]+|(?<= )[a-z]{2,5}))?"
    r"(?: (?P<later>.+))?",
    re.ASCII,
)
_FILLER = re.compile(
    r"\b(?:at|on|the|of)\b|,(?= )|[()]|(?<=\d[:.]\d\d) ?(?:h|hrs|uhr)\b"
    # A start is printed back with its zone's letters and then its offset, which is enough.
    r"|(?<=\d{4}, \d\d:\d\d )[a-z]{3,5}(?= \(utc)"
)
_MARKS = " \"'`“”‘’*.!"


class Unclear(ValueError):
    """The text was understood, but names no single moment."""


def read_moment(text: str, now: datetime) -> datetime:
    """What leaves out the day or the year is its next coming, and with no zone it is local."""
    typed = DASHES.sub("-", visible(text).lower()).strip(_MARKS)
    typed = " ".join(_FILLER.sub(" ", typed).split())
    # Which number is the time shows only once the rest has been read as a day.
    for found in _readings(typed):
        try:
            return _moment(found, now)
        except Unclear:
            raise
        except (ValueError, OverflowError):
            continue
    with suppress(ValueError, OverflowError):
        return datetime.combine(date.fromisoformat(typed.upper()), time()).astimezone()
    raise ValueError(f"write a time like 19:30, 7:30pm or '2031-05-09 19:30', not {text!r}")


def _readings(typed: str) -> list[re.Match[str]]:
    """The day is held together by underscores, to try each place at which it could end."""
    words = typed.split(" ")
    splits = ("_".join(words[:n]) + " " + " ".join(words[n:]) for n in range(len(words)))
    return [found for split in splits if (found := _MOMENT.fullmatch(split.strip()))]


def _moment(found: re.Match[str], now: datetime) -> datetime:
    zone_name, later = found["zone"], found["later"]
    if zone_name and any(_named(zone_name, names) for names in (WEEKDAYS, MONTHS, "today")):
        zone_name, later = None, f"{zone_name} {later or ''}"
    if found["day"] and later:
        raise ValueError("there is a day on both sides of the time")
    day = (found["day"] or later or "").replace("_", " ").strip()
    clock, zone = _clock(found, day), _zone(zone_name)
    days = _days(day, now.astimezone(zone).date())
    moments = [datetime.combine(each, clock, zone) for each in days]
    at = next((each for each in moments if each.timestamp() > now.timestamp()), moments[-1])

    if found["clock"] == "midnight" and day:
        raise Unclear("midnight could begin that day or end it; write 00:00 or 23:59")
    if day == "tonight" and clock.hour < 12:
        raise Unclear("tonight has no such hour; add pm, or name tomorrow")
    if _could_be_span(found):
        raise Unclear(f"that could be a span; give only its start, or write UTC{zone_name}")
    if at.timestamp() != at.replace(fold=1).timestamp():
        raise Unclear(f"the clocks change around {at:%H:%M} that day; add an offset, like +01:00")
    if zone_name and zone is None and at.astimezone().strftime("%Z").lower() != zone_name:
        raise Unclear(
            f"{zone_name.upper()} is not your zone on that day, and such letters can mean several; "
            "write one like Europe/Paris, UTC or +01:00"
        )
    return at.astimezone(zone)


def _could_be_span(found: re.Match[str]) -> bool:
    """As `7:30-9:30` and `22:00-01:00` are. What a program writes has a T or seconds."""
    end = re.match(r"-(\d\d?)", found["zone"] or "")
    if not end or found["joint"] == "t" or found["second"]:
        return False
    first, last = int(found["hour"] or 0) + 12 * (found["half"] == "p"), int(end[1])
    return not end[1].startswith("0") or last > first or (last - first) % 24 <= LONGEST_NIGHT


def _clock(found: re.Match[str], day: str) -> time:
    if not found["hour"]:
        return time(0 if found["clock"] == "midnight" else 12)
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    marked = found["mark"] or found["bare"]
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError("no such hour")
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    elif marked == "h" and not day and hour <= 12:
        raise Unclear(f"write {hour}:{minute:02} for that time, or 'in {found['clock']}'")
    elif not marked and not (
        re.fullmatch(r"\d{4}-?(\d\d-?\d\d|w\d\d-?\d)", found["day"] or "")
        and len(found["hour"]) == 2
    ):
        raise ValueError("a bare number is a time only after a date, as in ISO 8601")
    if found["second"] and found["mark"] not in (":", ""):
        raise ValueError("seconds follow only a colon")
    second, fraction = divmod(float(found["second"] or 0), 1)
    return time(hour, minute, int(second), min(round(fraction * 10**6), 10**6 - 1))


def _zone(name: str | None) -> tzinfo | None:
    """None is the local one, and stands for any abbreviation until the day is known."""
    if name in ("z", "utc", "gmt"):
        return UTC
    if offset := re.search(r"^(?:utc|gmt)? ?([+-])(\d\d?):?([0-5]\d)?$", name or ""):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        if ahead > timedelta(hours=14):
            raise ValueError("no such offset")
        return timezone(ahead if offset[1] == "+" else -ahead)
    if name and "/" in name:
        if known := next((key for key in available_timezones() if key.lower() == name), None):
            return ZoneInfo(known)
        raise Unclear(f"there is no zone called {name}; they are like Europe/Paris")
    return None


def _days(text: str, today: date) -> list[date]:
    """The days that it may mean, nearest first."""
    if not text:
        return [today, today + timedelta(1)]
    if text in DAYS_AHEAD:
        return [today + timedelta(DAYS_AHEAD[text])]
    first, _, rest = text.partition(" ")
    if first == "next" and _named(rest, WEEKDAYS):
        raise Unclear(f"'{text}' could be in this week or the one after; give the date")
    if not (weekday := _named(first, WEEKDAYS)):
        return _dates(text, today)
    if not rest:
        coming = today + timedelta((weekday - today.isoweekday()) % 7)
        return [coming, coming + timedelta(7)]
    days = _dates(rest, today)
    meant = next((day for day in days if day >= today), days[-1])
    if meant.isoweekday() != weekday:
        raise Unclear(f"{meant} is a {meant:%A}")
    return [meant]


def _dates(text: str, today: date) -> list[date]:
    with suppress(ValueError):
        return [date.fromisoformat(text.upper())]
    if found := re.fullmatch(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)", text):
        return [date(int(found[1]), int(found[3]), int(found[4]))]
    if found := re.fullmatch(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})", text):
        one, other, year = int(found[1]), int(found[3]), int(found[4])
        if one != other and max(one, other) <= 12:
            either, otherwise = date(year, other, one), date(year, one, other)
            raise Unclear(f"{text} could be two days; write {either} or {otherwise}")
        return [date(year, min(one, other), max(one, other))]
    number, name = r"(\d\d?)(?:st|nd|rd|th|\.)?", r"([a-z]+)\.?"
    found = re.fullmatch(rf"(?:{number}[ -]{name}|{name} {number})(?:[ -](\d{{4}}))?", text)
    if not found or not (month := _named(found[2] or found[3], MONTHS)):
        raise ValueError("no such day")
    day = int(found[1] or found[4])
    if found[5]:
        return [date(int(found[5]), month, day)]
    # Today's date with an hour that has passed is a slip, and not meant for next year.
    return [date(today.year + ((month, day) < (today.month, today.day)), month, day)]


def _named(word: str, names: str) -> int | None:
    """Its number from 1, by three letters or more."""
    word = word.removesuffix(".")
    numbered = enumerate(names.split(), 1)
    return next((n for n, name in numbered if len(word) >= 3 and name.startswith(word)), None)
