"""`samedeal admin`, with its commands for the status and the players."""

import json
from functools import partial
from typing import TYPE_CHECKING, Annotated
from unicodedata import normalize

import typer

from samedeal_cli import admin_backups, admin_webhooks, flags
from samedeal_cli.admin_session import AsJson, DataDir, Redis, with_app, with_store
from samedeal_cli.running import fail, plain
from samedeal_protocol.links import read_player
from samedeal_protocol.names import MAX_NAME, clean_text

if TYPE_CHECKING:
    from samedeal_server.store.store import Store

PlayerId = Annotated[
    str,
    typer.Argument(
        metavar="ID", callback=read_player, help="As `admin find` shows it, or their link."
    ),
]

admin = typer.Typer(help="Look after a server: its players and its data.", no_args_is_help=True)


@admin.command()
def status(
    days: Annotated[
        int, flags.count("How many days of play to show, counting today.", least=0, most=400)
    ] = 7,
    redis: Redis = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Show the nodes, players and races, how the store is, and each day's players and games."""
    from samedeal_server.admin.store import upkeep

    found = with_store(redis, data_dir, partial(upkeep.status, days=days))
    if as_json:
        typer.echo(json.dumps(found._asdict() | {"days": [day._asdict() for day in found.days]}))
        return
    limit = found.memory_limit_bytes
    memory = f"{found.memory_bytes / 2**20:,.1f} MiB"
    lines = {
        "Nodes": f"{found.nodes} running",
        "Players": f"{found.players:,}",
        "Races": f"{found.races:,} stored, {found.open_races:,} open",
        "Timers": f"{found.overdue_seconds:,.1f} s late"
        if found.overdue_seconds > 1
        else "on time",
        "Outages": f"{found.outages}, {found.outage_seconds:,.0f} s in all",
        "Store": found.store,
        "Memory": f"{memory} of {limit / 2**20:,.0f} MiB" if limit else memory,
        "On disk": "append-only file" if found.append_only else "no append-only file",
        "Replicas": str(found.replicas),
    }
    for label, line in lines.items():
        typer.echo(f"{label:9} {plain(line)}")
    if found.days:
        typer.echo(f"\n{'Day (UTC)':10} {'Players':>9} {'Games':>10}")
    for day in found.days:
        typer.echo(f"{day.day} {day.players:9,} {day.games:10,}")


@admin.command()
def find(
    name: Annotated[str, typer.Argument(help="Part of a name, in any letter case.")] = "",
    banned: Annotated[bool, typer.Option("--banned", help="Only banned players.")] = False,
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """List players with their ids."""
    from samedeal_server.players.store import Account, everyone

    wanted = normalize("NFC", name).casefold()

    async def search(store: "Store") -> set[Account]:
        named = (a async for a in everyone(store) if wanted in a.player.name.casefold())
        return {account async for account in named if account.banned >= banned}

    if not (found := with_store(redis, data_dir, search)):
        fail("no player matches")
    for player, is_banned in sorted(found, key=lambda a: (a.player.name.casefold(), a.player.id)):
        typer.echo(f"{player.id}  {'banned' if is_banned else '':6}  {plain(player.name)}")


@admin.command()
def rename(id: PlayerId, name: str, redis: Redis = None, data_dir: DataDir = None) -> None:
    """Change a player's name, in their past races and tournaments too."""
    try:
        name = clean_text(name, MAX_NAME)
    except ValueError as error:
        fail(f"a name {error}", 2)
    was = with_app(redis, data_dir, lambda app: app.moderation.rename(id, name))
    typer.echo(plain(f"{was.name} is now {name}."))


@admin.command()
def ban(id: PlayerId, redis: Redis = None, data_dir: DataDir = None) -> None:
    """Disconnect a player, refuse their tokens, and take them off leaderboards and tournaments."""
    player = with_app(redis, data_dir, lambda app: app.moderation.ban(id))
    typer.echo(plain(f"{player.name} is banned."))


@admin.command()
def unban(id: PlayerId, redis: Redis = None, data_dir: DataDir = None) -> None:
    """Let a banned player back in, with their rows and entries."""
    player = with_app(redis, data_dir, lambda app: app.moderation.unban(id))
    typer.echo(plain(f"{player.name} may play again."))


@admin.command()
def moderator(
    id: PlayerId,
    revoke: Annotated[bool, typer.Option("--revoke", help="Make them an ordinary player.")] = False,
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Let a player moderate in the browser, at /moderation."""
    player = with_app(redis, data_dir, lambda app: app.moderation.appoint(id, not revoke))
    typer.echo(plain(f"{player.name} is {'no longer' if revoke else 'now'} a moderator."))


@admin.command()
def cases(
    offset: Annotated[int, flags.count("Leave out the first so many.", least=0, most=2000)] = 0,
    redis: Redis = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Show a page of the moderators' queue."""
    page = with_app(redis, data_dir, lambda app: app.reports.page(offset))
    if as_json:
        typer.echo(page.model_dump_json())
        return
    for case in page.cases:
        name = case.player.name if case.player else case.title or "An erased player"
        facts = [case.race and f"race {case.race}", case.reports and f"reports: {case.reports}"]
        facts.append("held" if case.game and case.game.held else None)
        facts.append("high foresight" if case.game and case.game.high_foresight else None)
        about = ", ".join(str(fact) for fact in facts if fact)
        typer.echo(plain(f"{case.about or case.tournament}  {name}  {about}"))
        if case.game and (moves := case.game.foresight) is not None:
            which = f" (move {', '.join(map(str, moves))})" if moves else ""
            typer.echo(
                f"  Poor on the cards seen, yet right on the hidden ones: {len(moves)}{which}"
            )
    typer.echo(f"{len(page.cases)} of {page.total} shown.")


@admin.command()
def erase(
    id: PlayerId,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Delete a player for good, and take their name out of every race and tournament."""
    if not yes:
        player = with_app(redis, data_dir, lambda app: app.moderation.require(id))
        typer.confirm(plain(f"Erase {player.name} for good?"), abort=True)
    off_disk = with_app(redis, data_dir, lambda app: app.moderation.erase(id))
    typer.echo(f"{id} is erased. Earlier backups still hold them.")
    if not off_disk:
        typer.echo("So does Redis's append-only file, until you run BGREWRITEAOF on that Redis.")


admin_backups.register(admin)
admin.add_typer(admin_webhooks.webhooks, name="webhooks")


def register(app: typer.Typer) -> None:
    app.add_typer(admin, name="admin")
