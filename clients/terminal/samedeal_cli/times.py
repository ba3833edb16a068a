"""Times and lengths of time, as people type and read them."""

import re
from datetime import datetime, timedelta

from samedeal_cli.moments import read_moment
from samedeal_cli.running import fail
from samedeal_protocol.links import visible
from samedeal_protocol.numerals import plain_number

UNITS = {"d": 24 * 3600, "h": 3600, "min": 60, "s": 1}
TYPED_UNITS = {
    "w|wks?|weeks?": 7 * 24 * 3600,
    "d|days?": 24 * 3600,
    "h|hrs?|hours?": 3600,
    "m|mins?|minutes?": 60,
    "s|secs?|seconds?": 1,
}
LONGEST = 100 * 365 * 24 * 3600
JUST_NOW = timedelta(minutes=5)
"""A script that names the present moment is a little late by the time that it is read."""

_THOUSANDS = r"[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+|(?:_\d{3})+)(?:\.\d+)?"
_NUMBER = rf"{_THOUSANDS}|\d+,\d+|\d*\.?\d+(?:e\d)?"
_LENGTH = re.compile(
    "".join(rf"(?:({_NUMBER}) ?(?:{unit})(?![a-z]),? ?(?:and )?)?" for unit in TYPED_UNITS)
)


def read_time(text: str, now: datetime) -> int:
    """Unix milliseconds."""
    now = now.astimezone()
    if wait := re.fullmatch(r"(?:in |\+)(.*[a-z])", text.strip(), re.IGNORECASE):
        return round((now.timestamp() + _seconds(wait[1], "--starts-at")) * 1000)
    try:
        moment = round(read_moment(text, now).timestamp() * 1000)
        if moment < (now - JUST_NOW).timestamp() * 1000:
            raise ValueError(f"{full_time(moment)} has passed")
    except ValueError as error:
        fail(f"--starts-at: {error}", 2)
    return moment


def read_length(text: str | None, flag: str) -> float | None:
    """Seconds."""
    return None if text is None else _seconds(text, flag)


def _seconds(text: str, flag: str) -> float:
    typed = " ".join(visible(text).lower().split()).removeprefix("+")
    # Only a number alone is seconds: the 30 of `1h30` is not.
    found = _LENGTH.fullmatch(f"{typed}s" if re.fullmatch(_NUMBER, typed) else typed)
    counts = zip(found.groups() if found else (), TYPED_UNITS.values(), strict=False)
    try:
        parts = [float(plain_number(count)) * size for count, size in counts if count]
    except ValueError as error:
        fail(f"{flag}: {error}", 2)
    if not parts or sum(parts) > LONGEST:
        fail(f"{flag}: write a length like 3d, 90m, 1h30m or 45 (seconds), not {text!r}", 2)
    return sum(parts)


def length_in_words(seconds: float, *, units: int = 2) -> str:
    """Its largest units."""
    left = max(0, round(seconds))
    parts: list[str] = []
    for unit, size in UNITS.items():
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count} {unit}" if count else "")
    return " ".join(filter(None, parts[:units])) or "0 s"


def full_length(seconds: float) -> str:
    """To print back what was typed, with nothing left off."""
    return f"{seconds:g} s" if seconds < 60 else length_in_words(seconds, units=len(UNITS))


def local_time(moment: int) -> str:
    at = datetime.fromtimestamp(moment / 1000).astimezone()
    return f"{at:%a} {at.day} {at:%b, %H:%M %Z}"


def full_time(moment: int) -> str:
    """To print back what was typed: in the local zone, with its offset."""
    at = datetime.fromtimestamp(moment / 1000).astimezone()
    offset = f"UTC{at:%z}"
    offset = f"{offset[:6]}:{offset[6:8]}".removesuffix("+00:00")
    zone = f"{at:%Z} ({offset})" if f"{at:%Z}".isalpha() and f"{at:%Z}" != offset else offset
    return f"{at:%a} {at.day} {at:%b %Y, %H:%M}{f':{at:%S}' if at.second else ''} {zone}"
