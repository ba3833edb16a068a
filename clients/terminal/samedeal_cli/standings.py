"""A tournament's standings in the terminal."""

from datetime import datetime

from rich import box
from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from samedeal import Client, Window
from samedeal_cli.running import plain
from samedeal_protocol.events.tournaments import Standing, Tournament, Tournaments
from samedeal_protocol.excerpts import MAX_PAGE
from samedeal_protocol.games import mode_of

TIEBREAKS = {"time": "Time", "buchholz": "Buchholz", "sonneborn_berger": "Sonneborn–Berger"}
MARGIN = 7
"""Lines of the screen that are not rows."""


def headline(tournament: Tournament) -> str:
    count = _size(tournament)
    players = f"{count} player{'' if count == 1 else 's'}"
    game = f"{tournament.format}, {mode_of(tournament.mode).title}"
    return f"{plain(tournament.name)} ({game}; {players}): {_progress(tournament)}"


def drawn(tournament: Tournament, most: int | None = None) -> Group:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column("#", justify="right")
    table.add_column("Player", no_wrap=True)
    for title in "Points", *(TIEBREAKS.get(name, plain(name)) for name in tournament.tiebreaks):
        table.add_column(title, justify="right")
    table.add_column("")
    for row in tournament.standings[:most]:
        table.add_row(*map(Text, _cells(tournament, row)), style=_style(tournament, row))
    lines = [f"Round {r.round}, table {r.table}: {plain(r.note)}" for r in tournament.rulings]
    if (left_out := _size(tournament) - table.row_count) > 0:
        lines.insert(0, f"and {left_out} more")
    return Group(Text(headline(tournament), "bold"), table, *map(Text, lines))


async def redraw_standings(client: Client, code: str, console: Console) -> None:
    """As many rows as the screen has, in place, until the tournament ends."""

    def window() -> Window:
        return Window(leaders=0, limit=min(max(3, console.height - MARGIN), MAX_PAGE))

    followed = await client.watch_tournament(code, window=(asked := window()))
    with Live(console=console, auto_refresh=False, transient=True) as live:
        async for _ in followed.updates():
            if asked != (asked := window()):
                await client.watch_tournament(code, window=asked)
            live.update(drawn(followed.info, asked.limit), refresh=True)


async def print_standings(client: Client, code: str, console: Console) -> None:
    """Each new picture after the last, until the tournament ends."""
    followed, shown = await client.watch_tournament(code), None
    async for _ in followed.updates():
        newest = followed.info
        if followed.ended:
            console.print(drawn(newest))
        elif shown != (shown := (headline(newest), newest.standings, newest.rulings)):
            console.print(drawn(newest), "")


def show_lists(lists: Tournaments) -> None:
    console = Console()
    if not lists.mine and not lists.listed:
        console.print("There are no tournaments yet.")
    for title, rows in ("Yours", lists.mine), ("Public", lists.listed):
        table = Table("Code", title, "Format", "Mode", "Players", "Phase", box=box.SIMPLE_HEAD)
        for row in rows:
            cells = (row.tournament, row.name, row.format, row.mode, str(row.players), row.phase)
            table.add_row(*(Text(plain(cell)) for cell in cells))
        if rows:
            console.print(table)


def _size(tournament: Tournament) -> int:
    return tournament.excerpt.total if tournament.excerpt else len(tournament.standings)


def _progress(tournament: Tournament) -> str:
    played = f"round {tournament.round} of {tournament.rounds}"
    match tournament.phase:
        case "cancelled":
            return "cancelled"
        case "over":
            return f"ended early, after {played}" if tournament.ended_early else "over"
        case "running" if tournament.ended_early:
            return f"ending after {played}"
    if tournament.held:
        return f"{played}, the next on hold" if tournament.round else "on hold"
    if tournament.next_round_at is not None:
        at = datetime.fromtimestamp(tournament.next_round_at / 1000)
        day = "" if at.date() == datetime.now().date() else f" on {at:%Y-%m-%d}"
        return f"round {tournament.round + 1} starts at {at:%H:%M:%S}{day}"
    return played if tournament.round else "waiting for the organiser"


def _cells(tournament: Tournament, row: Standing) -> list[str]:
    points = f"{row.points:g}"
    if tournament.format == "series":
        points = mode_of(tournament.mode).format_score(int(row.points))
    tiebreaks = (
        f"{value / 1000:.1f} s" if name == "time" else f"{value:g}"
        for name, value in zip(tournament.tiebreaks, row.tiebreaks, strict=True)
    )
    name = plain(row.player.name) + (" (bot)" if row.player.bot else "")
    return [str(row.rank), name, points, *tiebreaks, "" if row.status == "active" else row.status]


def _style(tournament: Tournament, row: Standing) -> str:
    if tournament.phase == "over" and row.rank == 1:
        return "bold yellow"
    return "" if row.status == "active" else "dim"
