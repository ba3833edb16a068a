"""Times and lengths of time, as people type and read them."""

import re
from datetime import datetime, time, timedelta

from pydantic import TypeAdapter, ValidationError

from samedeal_cli.running import fail

UNITS = {"d": 24 * 3600, "h": 3600, "min": 60, "s": 1}


def read_time(text: str, now: datetime) -> int:
    """Unix milliseconds. A time alone is its next coming, and one without a zone is local."""
    try:
        if ":" in text[:3]:
            clock = time.fromisoformat(text if text[2] == ":" else f"0{text}")
            at = datetime.combine(now.astimezone(clock.tzinfo).date(), clock)
            at += timedelta(days=at.timestamp() <= now.timestamp())
        else:
            at = datetime.fromisoformat(text)
        return round(at.timestamp() * 1000)
    except (ValueError, IndexError, OverflowError):
        fail(f"--starts-at: write a time like 19:30 or 2031-05-09T19:30, not {text!r}", 2)


def read_length(text: str | None, flag: str) -> float | None:
    """Seconds. `1d12h` is ISO 8601's `P1DT12H` less two letters, and pydantic reads that."""
    if text is None:
        return None
    try:
        return float(text)
    except ValueError:
        typed = "".join(text.upper().split()).replace("MIN", "M")
    try:
        length = TypeAdapter(timedelta).validate_python(
            re.sub(r"^((?:[\d.]+[WD])*)", r"P\1T", typed).removesuffix("T")
        )
    except ValidationError:
        fail(f"{flag}: write a length like 3d, 90m, 1h30m or 45 (seconds), not {text!r}", 2)
    return length.total_seconds()


def length_in_words(seconds: float) -> str:
    """Its two largest units."""
    left = max(0, round(seconds))
    parts: list[str] = []
    for unit, size in UNITS.items():
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count} {unit}" if count else "")
    return " ".join(parts[:2]).strip() or "0 s"


def local_time(moment: int) -> str:
    at = datetime.fromtimestamp(moment / 1000).astimezone()
    return f"{at:%a} {at.day} {at:%b, %H:%M %Z}"
