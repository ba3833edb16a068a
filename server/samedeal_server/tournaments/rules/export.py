"""Standings as files."""

import csv
import io
import re
import unicodedata

from samedeal_protocol.events.tournaments import Standing, Tournament

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    rf"[=+\-@'#].*|true|false|({_MONTH}[ /\-]|[$€£(.])?\d[\d\s.,:/%()+\-et]*({_MONTH}|[ap]m)?",
    re.IGNORECASE,
)


def as_csv(tournament: Tournament) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel guesses another encoding."""
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    tiebreaks = ["time_ms" if name == "time" else name for name in tournament.tiebreaks]
    rows.writerow(
        ["rank", "name", "points", *tiebreaks, "status", "bot", "id", *_more_headings(tournament)]
    )
    for row in tournament.standings:
        player = row.player
        name, bot = _as_text(player.name), "yes" if player.bot else "no"
        rows.writerow(
            [row.rank, name, row.points, *row.tiebreaks, row.status, bot, player.id, *_more(row)]
        )
    return text.getvalue().encode("utf-8-sig")


def as_json(tournament: Tournament) -> bytes:
    """The `tournament` message, without the keys that an organiser's copy has."""
    public = tournament.model_dump_json(indent=2, exclude={"caster_key", "recovery_key"})
    return f"{public}\n".encode()


def _more_headings(tournament: Tournament) -> list[str]:
    if tournament.format == "league":
        return [*(f"round_{number + 1}" for number in range(tournament.round)), "dropped"]
    return ["races"] if tournament.format == "arena" else []


def _more(row: Standing) -> list[int | str | None]:
    if row.scores is not None:
        return [*row.scores, " ".join(f"round_{number}" for number in row.dropped or ())]
    return [] if row.races is None else [row.races]


def _as_text(name: str) -> str:
    """A formula that is one quoted string gives just that string. An apostrophe would be shown."""
    if not _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", name)):
        return name
    quoted = name.replace('"', '""')
    return f'="{quoted}"'
