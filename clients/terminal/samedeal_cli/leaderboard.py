"""`samedeal leaderboard`."""

from typing import Annotated

import typer
from pydantic import ValidationError

from samedeal_cli.flags import count
from samedeal_cli.identity import DEFAULT_SERVER, Server, session
from samedeal_cli.running import fail, plain, run
from samedeal_cli.tui.words import CAPS, sentence
from samedeal_protocol.events.ladder import BoardName, Leaderboard, LeaderboardRow, Period
from samedeal_protocol.games import MODES, ModeName, mode_of
from samedeal_protocol.lookalikes import shared_names
from samedeal_protocol.requests.ladder import GetLeaderboard
from samedeal_protocol.wire import explain

HEADINGS: dict[BoardName, tuple[str, str]] = {
    "rating": ("Rating", "Rating"),
    "wins": ("Wins", "Wins"),
    "best": ("Best game", "Score"),
    "bankroll": ("Bankroll", "Dollars"),
    "daily": ("Daily deal", "Score"),
}
"""Each board's title, and that of its column."""


def leaderboard(
    board: Annotated[BoardName, typer.Argument(help="Which board.")] = "rating",
    mode: Annotated[
        ModeName | None, typer.Option(help="Which game. By default aces-up; for bankroll, vegas-3.")
    ] = None,
    period: Annotated[Period, typer.Option(help="In UTC. Not for rating or daily.")] = "all",
    day: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="A past day's daily board.")
    ] = None,
    limit: Annotated[int, count("How many rows, up to 100.", most=100)] = 20,
    offset: Annotated[int, count("How many rows to skip.", least=0)] = 0,
    around_me: Annotated[bool, typer.Option("--around-me", help="The rows around yours.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the server's message.")] = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Show a leaderboard."""
    mode = mode or ("vegas-3" if board == "bankroll" else "aces-up")
    if board == "bankroll" and not MODES[mode].dollars:
        fail(f"{mode} is not played for dollars; only Vegas has a bankroll", 2)
    try:
        request = GetLeaderboard(
            board=board,
            mode=mode,
            period=period,
            day=day,
            limit=limit,
            offset=offset,
            around_me=around_me,
        )
    except ValidationError as error:
        fail(explain(error), 2)
    page = run(_fetch(server, request))
    if as_json:
        typer.echo(page.encode())
    else:
        _print(page)


async def _fetch(server: str, request: GetLeaderboard) -> Leaderboard:
    async with session(server) as client:
        return await client.ask(request, Leaderboard)


def _print(page: Leaderboard) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    title, column = HEADINGS[page.board]
    when = {"all": "all time", "week": f"week of {page.day}", "day": page.day}[page.period]
    console = Console(highlight=False, markup=False)
    console.print(f"{title} · {mode_of(page.mode).title} · {when}", style="bold")

    rows = list(page.rows)
    if page.me and page.me not in rows:
        rows.insert(0 if rows and page.me.rank < rows[0].rank else len(rows), page.me)
    shared = shared_names(row.player.name for row in rows)
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Rank", justify="right")
    table.add_column("Player")
    for heading in (column, "Time") if page.board in ("best", "daily") else (column,):
        table.add_column(heading, justify="right", no_wrap=True)
    for row in rows:
        name = Text(plain(row.player.name))
        if row.player.name in shared:
            name.append(f" #{row.player.id[-6:]}", "dim")
        if mine := row == page.me:
            name.append(" (you)")
        table.add_row(str(row.rank), name, *_figures(page, row), style="yellow" if mine else None)
    if rows:
        console.print(table)
    for note in _notes(page):
        console.print(note, style="dim")


def _figures(page: Leaderboard, row: LeaderboardRow) -> list[str]:
    if page.board in ("rating", "wins"):
        return [f"{row.value}{'?' if row.provisional else ' '}"]
    score = mode_of(page.mode).format_score(row.value)
    if row.time is None:
        return [score]
    minutes, tenths = divmod(row.time // 100, 600)
    return [score, f"{minutes}:{tenths / 10:04.1f}"]


def _notes(page: Leaderboard) -> list[str]:
    if page.rows:
        notes = [f"Rows {page.offset + 1:,} to {page.offset + len(page.rows):,} of {page.total:,}."]
    else:
        notes = [f"The board ends at row {page.total:,}." if page.total else "Nobody is listed."]
    if any(row.provisional for row in page.rows):
        notes.append("A ? marks a provisional rating, which ranks below the settled ones.")
    if page.fair_play and page.board in ("rating", "wins"):
        notes.append(sentence(CAPS))
    if page.fair_play and page.board == "best":
        notes.append("Only solo games, and quick matches against someone here for over a day.")
    if page.board == "daily":
        notes.append("A second guest could scout the deal, so this board rests on honour.")
    return notes


def register(app: typer.Typer) -> None:
    app.command()(leaderboard)
