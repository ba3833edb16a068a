"""Phrases that several kinds of preview share."""

from collections.abc import Sequence
from datetime import UTC, datetime

from samedeal_protocol.names import isolated
from samedeal_server.site.previews.preview import Row

NAMED = 3
"""How many players a sentence names."""
PITCH = "Same cards, same clock, no sign-up."


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def utc(unix: int) -> str:
    """Like "25 Dec, 19:00 UTC". Nobody knows in which time zone a preview will be read."""
    time = datetime.fromtimestamp(unix / 1000, UTC)
    return f"{time.day} {time:%b, %H:%M} UTC"


def roll(rows: Sequence[Row], total: int) -> str:
    """Like "Ana and Bo", or "Ana, Bo, Cy and 4 others"."""
    names = [isolated(row.name) for row in rows[:NAMED]]
    if total > len(names):
        names.append(plural(total - len(names), "other"))
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def scoreline(rows: Sequence[Row], total: int) -> str:
    """Like "1. Ana: 41 · 2. Bo: 38"."""
    parts = [f"{row.rank}. {isolated(row.name)}: {row.score}" for row in rows[:NAMED]]
    if total > len(parts):
        parts.append(f"{total - len(parts):,} more")
    return " · ".join(parts)
