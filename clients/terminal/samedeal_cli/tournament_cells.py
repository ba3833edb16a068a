"""The parts of a tournament's standings that the commands and the client draw alike."""

from rich.text import Text

from samedeal_cli.running import plain
from samedeal_protocol.events.tournaments import Standing, Tournament, TournamentSummary
from samedeal_protocol.games import mode_of

FORM = {"w": ("W", "green"), "d": ("D", ""), "l": ("L", "dim"), "n": ("-", "dim")}
DOUBLES_FROM = 2


def title(info: Tournament | TournamentSummary) -> str:
    edition = "season" if info.format == "league" else "no."
    return plain(info.name) + (f", {edition} {info.season}" if info.season else "")


def points(info: Tournament, row: Standing) -> str:
    if info.format in ("series", "league"):
        return mode_of(info.mode).format_score(int(row.points))
    return f"{row.points:g}"


def status(info: Tournament, row: Standing) -> str:
    if row.unplayed:
        return "did not play"
    usual = row.status == "active" or (row.status == "paused" and info.phase != "running")
    return "" if usual else plain(row.status)


def round_score(info: Tournament, row: Standing, round: int) -> Text:
    """A dropped one is in brackets too, since not every terminal can strike text out."""
    score = next(iter((row.scores or [])[round - 1 :]), None)
    words = "-" if score is None else mode_of(info.mode).format_score(score)
    if round in (row.dropped or ()):
        return Text.assemble((f"({words})", "strike dim"), justify="right")
    return Text(words, justify="right")


def movement(row: Standing) -> Text:
    if not row.climbed:
        return Text()
    return Text(f"▲{row.climbed}", "green") if row.climbed > 0 else Text(f"▼{-row.climbed}", "red")


def form(row: Standing) -> Text:
    return Text.assemble(*(FORM.get(letter, "?") for letter in row.form or ""))


def streak(row: Standing) -> Text:
    wins = row.streak or 0
    return Text(f"★{wins}" if wins >= DOUBLES_FROM else "", "bold yellow")


def champions(summary: TournamentSummary) -> str:
    return ", ".join(plain(player.name) for player in summary.champions or ())
