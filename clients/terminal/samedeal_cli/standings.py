"""A tournament's standings in the terminal."""

from datetime import datetime

from rich import box
from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from samedeal import Client, Window
from samedeal_cli import tournament_cells as cells
from samedeal_cli.namesakes import rows_told_apart
from samedeal_cli.running import plain
from samedeal_cli.times import length_in_words, local_time
from samedeal_protocol.events.tournaments import (
    Standing,
    Tournament,
    Tournaments,
    TournamentSummary,
)
from samedeal_protocol.excerpts import MAX_PAGE
from samedeal_protocol.games import mode_of

TIEBREAKS = {
    "time": "Time",
    "buchholz": "Buchholz",
    "sonneborn_berger": "Sonneborn–Berger",
    "wins": "Wins",
}
MARGIN = 7
"""Lines of the screen that are not rows."""
BESIDE_ROUNDS, ROUND_WIDTH = 52, 8


def headline(tournament: Tournament) -> str:
    count = _size(tournament)
    players = f"{count} player{'' if count == 1 else 's'}"
    game = f"{tournament.format}, {mode_of(tournament.mode).title}"
    if tournament.waiting:
        players += f", {tournament.waiting} to approve"
    return f"{cells.title(tournament)} ({game}; {players}): {_progress(tournament)}"


def drawn(tournament: Tournament, width: int, most: int | None = None) -> Group:
    """Of a league's rounds, the newest that fit."""
    league = tournament.format == "league"
    room = max(1, (width - BESIDE_ROUNDS) // ROUND_WIDTH)
    rounds = range(1, tournament.round + 1)[-room:] if league else range(0)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=league)
    table.add_column("#", justify="right")
    table.add_column("Player", no_wrap=True)
    titles = ["Points", *(TIEBREAKS.get(name, plain(name)) for name in tournament.tiebreaks)]
    for title in *titles, *(f"R{round}" for round in rounds):
        table.add_column(title, justify="right")
    if tournament.format == "arena":
        table.add_column("Form")
    table.add_column("")
    for row in rows_told_apart(tournament.standings)[:most]:
        table.add_row(*_cells(tournament, row, rounds), style=_style(tournament, row))
    lines = [f"Round {r.round}, table {r.table}: {plain(r.note)}" for r in tournament.rulings]
    if (left_out := _size(tournament) - table.row_count) > 0:
        lines.insert(0, f"and {left_out} more")
    if tournament.next:
        lines.append(f"The next one is {plain(tournament.next)}.")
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
            live.update(drawn(followed.info, console.width, asked.limit), refresh=True)


async def print_standings(client: Client, code: str, console: Console) -> None:
    """Each new picture after the last, until the tournament ends."""
    followed, shown = await client.watch_tournament(code), None
    async for _ in followed.updates():
        newest = followed.info
        if followed.ended:
            console.print(drawn(newest, console.width))
        elif shown != (shown := (headline(newest), newest.standings, newest.rulings)):
            console.print(drawn(newest, console.width), "")


def show_lists(lists: Tournaments) -> None:
    console = Console()
    if not (lists.mine or lists.scheduled or lists.listed):
        console.print("There are no tournaments yet.")
    scheduled = {row.tournament for row in lists.scheduled}
    public = [row for row in lists.listed if row.tournament not in scheduled]
    for title, rows in ("Yours", lists.mine), ("Scheduled", lists.scheduled), ("Public", public):
        table = Table("Code", title, "Format", "Mode", "Players", "Phase", box=box.SIMPLE_HEAD)
        table.columns[0].no_wrap = True
        for row in rows:
            about = row.tournament, cells.title(row), row.format, row.mode, str(row.players)
            table.add_row(*(Text(plain(cell)) for cell in (*about, phase_in_words(row))))
        if rows:
            console.print(table)


def phase_in_words(row: TournamentSummary) -> str:
    if row.phase == "lobby" and row.starts_at:
        return f"starts {local_time(row.starts_at)}"
    if row.phase == "running" and row.duration and row.starts_at:
        return f"until {local_time(row.starts_at + round(row.duration * 1000))}"
    if row.phase == "running" and row.format == "league":
        return f"round {row.round} of {row.rounds}"
    return f"won by {cells.champions(row)}" if row.champions else plain(row.phase)


def _size(tournament: Tournament) -> int:
    return tournament.excerpt.total if tournament.excerpt else len(tournament.standings)


def _arena_progress(arena: Tournament) -> str:
    if arena.phase in ("over", "cancelled"):
        return "ended early" if arena.ended_early and arena.phase == "over" else arena.phase
    if arena.phase == "lobby":
        start = f"starts {local_time(arena.starts_at)}" if arena.starts_at else "not started"
        return f"{'on hold' if arena.held else start}, lasts {length_in_words(arena.duration or 0)}"
    if not (arena.open and arena.closes_at):
        return "the last races are finishing"
    return f"{'on hold, ends' if arena.held else 'pairs until'} {local_time(arena.closes_at)}"


def _progress(tournament: Tournament) -> str:
    if tournament.format == "arena":
        return _arena_progress(tournament)
    played = f"round {tournament.round} of {tournament.rounds}"
    match tournament.phase:
        case "cancelled":
            return "removed by a moderator" if tournament.taken_down else "cancelled"
        case "over":
            return f"ended early, after {played}" if tournament.ended_early else "over"
        case "running" if tournament.ended_early:
            return f"ending after {played}"
    if tournament.open and tournament.closes_at:
        deadline = f"{played} closes {local_time(tournament.closes_at)}"
        return f"{deadline}, {tournament.to_play} to play" + ", the next on hold" * tournament.held
    if tournament.held:
        return f"{played}, the next on hold" if tournament.round else "on hold"
    if tournament.next_round_at is not None:
        at = datetime.fromtimestamp(tournament.next_round_at / 1000)
        day = "" if at.date() == datetime.now().date() else f" on {at:%Y-%m-%d}"
        return f"round {tournament.round + 1} starts at {at:%H:%M:%S}{day}"
    return played if tournament.round else "waiting for the organiser"


def _cells(tournament: Tournament, row: Standing, rounds: range) -> list[Text]:
    tiebreaks = (
        f"{value / 1000:.1f} s" if name == "time" else f"{value:g}"
        for name, value in zip(tournament.tiebreaks, row.tiebreaks, strict=True)
    )
    name = plain(row.player.name) + (" (bot)" if row.player.bot else "")
    status = cells.status(tournament, row)
    notes = cells.movement(row), cells.streak(row), Text("to play" if row.to_play else status)
    return [
        *map(Text, (str(row.rank), name, cells.points(tournament, row), *tiebreaks)),
        *(cells.round_score(tournament, row, round) for round in rounds),
        *([cells.form(row)] if tournament.format == "arena" else []),
        Text(" ").join(note for note in notes if note),
    ]


def _style(tournament: Tournament, row: Standing) -> str:
    if tournament.phase == "over" and row.rank == 1:
        return "bold yellow"
    return "" if row.status == "active" else "dim"
