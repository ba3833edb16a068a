"""`samedeal admin`: an operator's commands, which go straight to the store."""

import json
import secrets
import signal
import sys
import threading
import time
from base64 import b64encode
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from shutil import copyfileobj
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING, Annotated, TypeVar
from unicodedata import normalize

import typer

from samedeal_cli import flags
from samedeal_cli.progress import showing_progress
from samedeal_cli.running import fail, plain, run
from samedeal_protocol.errors import Refusal
from samedeal_protocol.links import read_player
from samedeal_protocol.names import MAX_NAME, clean_text

if TYPE_CHECKING:
    from samedeal_server.app import App
    from samedeal_server.store.store import Store

T = TypeVar("T")

PATIENCE = 120
"""Seconds for one exchange with the store. The last step of a large restore is a single one."""

Redis = Annotated[
    str | None, typer.Option(metavar="URL", help="The nodes' Redis. Default: `SAMEDEAL_REDIS`.")
]
DataDir = Annotated[
    Path | None, typer.Option(help="A node's data folder, running or not. Default: as `serve`.")
]
PlayerId = Annotated[
    str,
    typer.Argument(
        metavar="ID", callback=read_player, help="As `admin find` shows it, or their link."
    ),
]
BackupFile = Annotated[Path, typer.Argument(help="A backup; `-` is standard input.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

admin = typer.Typer(help="Look after a server: its players and its data.", no_args_is_help=True)
webhooks = typer.Typer(help="Check the nodes' webhooks.", no_args_is_help=True)
admin.add_typer(webhooks, name="webhooks")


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

    found = _with_store(redis, data_dir, partial(upkeep.status, days=days))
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

    if not (found := _with_store(redis, data_dir, search)):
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
    was = _with_app(redis, data_dir, lambda app: app.moderation.rename(id, name))
    typer.echo(plain(f"{was.name} is now {name}."))


@admin.command()
def ban(id: PlayerId, redis: Redis = None, data_dir: DataDir = None) -> None:
    """Disconnect a player, refuse their tokens, and take them off leaderboards and tournaments."""
    player = _with_app(redis, data_dir, lambda app: app.moderation.ban(id))
    typer.echo(plain(f"{player.name} is banned."))


@admin.command()
def unban(id: PlayerId, redis: Redis = None, data_dir: DataDir = None) -> None:
    """Let a banned player back in, with their rows and entries."""
    player = _with_app(redis, data_dir, lambda app: app.moderation.unban(id))
    typer.echo(plain(f"{player.name} may play again."))


@admin.command()
def moderator(
    id: PlayerId,
    revoke: Annotated[bool, typer.Option("--revoke", help="Make them an ordinary player.")] = False,
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Let a player moderate in the browser, at /moderation."""
    player = _with_app(redis, data_dir, lambda app: app.moderation.appoint(id, not revoke))
    typer.echo(plain(f"{player.name} is {'no longer' if revoke else 'now'} a moderator."))


@admin.command()
def cases(
    offset: Annotated[int, flags.count("Leave out the first so many.", least=0, most=2000)] = 0,
    redis: Redis = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Show a page of the moderators' queue."""
    page = _with_app(redis, data_dir, lambda app: app.reports.page(offset))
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
        player = _with_app(redis, data_dir, lambda app: app.moderation.require(id))
        typer.confirm(plain(f"Erase {player.name} for good?"), abort=True)
    off_disk = _with_app(redis, data_dir, lambda app: app.moderation.erase(id))
    typer.echo(f"{id} is erased. Earlier backups still hold them.")
    if not off_disk:
        typer.echo("So does Redis's append-only file, until you run BGREWRITEAOF on that Redis.")


@admin.command()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it; `-` is standard output.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Save all the data as of one moment, while play goes on."""
    from samedeal_server.admin.commands import backups

    if str(file) == "-":
        if sys.stdout.isatty():
            fail("a backup is not text; send it to a file")
        with showing_progress() as progress:
            work = partial(backups.write, file=sys.stdout.buffer, progress=progress)
            _with_store(redis, data_dir, work)
        return
    if file.exists() and not (replace and file.is_file()):
        fail(f"{file} exists; choose another name" + ", or add --replace" * file.is_file())
    if not file.parent.is_dir():
        fail(f"there is no folder {file.parent}")
    try:
        with showing_progress() as progress:
            _with_store(redis, data_dir, partial(backups.back_up, path=file, progress=progress))
    except backups.BadBackup as reason:
        fail(f"what was written to {file.parent} {reason}; no backup was saved")
    typer.echo(plain(f"Saved {file} ({file.stat().st_size:,} bytes)."))


@admin.command()
def check(file: BackupFile) -> None:
    """Read a whole backup, and say whether it is sound. It needs no store."""
    from samedeal_server.admin.commands import backups

    with _backup_at(file) as path, showing_progress() as progress:
        heading, items = backups.check(path, progress)
    taken = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(heading.taken_at / 1000))
    checksum = "Its checksum matches." if heading.checksum else "It is too old to have a checksum."
    typer.echo(plain(f"{file} is whole: {items:,} entries, taken {taken}. {checksum}"))


@admin.command()
def restore(
    file: BackupFile,
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete the data that the store has now.")
    ] = False,
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Load a backup, all or nothing. Stop the nodes first."""
    from samedeal_server.admin.commands import backups

    with _backup_at(file, "; nothing has changed") as path, showing_progress() as progress:
        backups.check(path, progress)
        progress("Opening the store", 0)
        work = partial(backups.restore, path=path, replace=replace, progress=progress)
        keys = _with_store(redis, data_dir, work, create=True, afresh_if_damaged=replace)
    typer.echo(f"Restored {keys:,} keys.")


@admin.command()
def repair(data_dir: DataDir = None) -> None:
    """Make a damaged data folder open, by dropping all from the damage on. A copy is kept."""
    from samedeal_cli.serve import read_config
    from samedeal_server.runtime.logs import configure_logs
    from samedeal_server.store.embedded import EmbeddedStore, require_data
    from samedeal_server.store.errors import CannotStart

    configure_logs(config := read_config(data_dir=data_dir))
    if config.redis and not data_dir:
        fail("this repairs a data folder, not a separate Redis; name one with --data-dir", 2)
    try:
        require_data(config.data_dir)
        cut = _run_tidily(EmbeddedStore(config.data_dir, partial(typer.echo, err=True)).repair())
    except CannotStart as reason:
        fail(str(reason))
    if cut:
        typer.echo(plain(f"Dropped the last {cut.dropped:,} bytes. A copy is in {cut.copy}"))
    typer.echo("The data opens.")


@contextmanager
def _backup_at(file: Path, outcome: str = "") -> Iterator[Path]:
    """A backup that can be read twice, which a pipe cannot."""
    from samedeal_server.admin.commands.backups import BadBackup

    with ExitStack() as stack:
        try:
            if str(file) == "-" or file.is_fifo():
                copy = stack.enter_context(NamedTemporaryFile())
                pipe = (
                    sys.stdin.buffer if str(file) == "-" else stack.enter_context(file.open("rb"))
                )
                copyfileobj(pipe, copy)
                copy.flush()
                yield Path(copy.name)
            else:
                yield file
        except OSError as error:
            fail(f"cannot read {file}: {error.strerror}")
        except BadBackup as reason:
            fail(f"{file} {reason}{outcome}")


@webhooks.command("status")
def webhook_status(redis: Redis = None, data_dir: DataDir = None, as_json: AsJson = False) -> None:
    """Show what each webhook is sent, what waits for it, and its last failures."""
    from samedeal_cli.webhooks import NONE_SET, as_dict, lines, statuses

    found = _with_store(redis, data_dir, statuses)
    if as_json:
        typer.echo(json.dumps(list(map(as_dict, found))))
    elif found:
        typer.echo("\n\n".join("\n".join(lines(status)) for status in found))
    else:
        fail(NONE_SET)


@webhooks.command("test")
def webhook_test(
    name: Annotated[str, typer.Argument(help="One webhook. Default: all.")] = "",
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Have a node send a test. If it arrives, whatever was waiting follows it."""
    from samedeal_cli.webhooks import send_tests

    outcomes = _with_store(redis, data_dir, partial(send_tests, name=name))
    for each, outcome in outcomes.items():
        typer.echo(f"{each}: {'delivered' if outcome.delivered else 'failed'} ({outcome.words})")
    if not all(outcome.delivered for outcome in outcomes.values()):
        raise typer.Exit(1)


@webhooks.command("secret")
def webhook_secret() -> None:
    """Print a new secret, to give to the nodes and to one receiver."""
    typer.echo(f"whsec_{b64encode(secrets.token_bytes(32)).decode()}")


def _with_app(redis: str | None, data_dir: Path | None, work: Callable[["App"], Awaitable[T]]) -> T:
    """The same commands and effects as a node has, with no timers running and no sockets."""
    from samedeal_cli.serve import read_config
    from samedeal_server.app import App

    async def session(store: "Store") -> T:
        store.clock.set(await store.moment())
        app = App(store, config)
        await app.webhooks.announcer.follow_nodes()
        try:
            return await work(app)
        finally:
            await app.runtime.background.stop()

    config = read_config()
    return _with_store(redis, data_dir, session)


def _with_store(
    redis: str | None,
    data_dir: Path | None,
    work: Callable[["Store"], Awaitable[T]],
    *,
    create: bool = False,
    afresh_if_damaged: bool = False,
) -> T:
    """A data folder whose node is stopped gets a Redis for the length of the work."""
    from redis.exceptions import RedisError

    from samedeal_cli.serve import read_config
    from samedeal_server.runtime.logs import configure_logs
    from samedeal_server.store.embedded import EmbeddedStore, require_data, running_in
    from samedeal_server.store.errors import CannotStart
    from samedeal_server.store.format import open_store

    if redis and data_dir:
        fail("give --redis or --data-dir, not both", 2)
    configure_logs(config := read_config(redis=redis, data_dir=data_dir))
    folder = config.data_dir

    async def session() -> T:
        async with AsyncExitStack() as stack:
            if not (url := (None if data_dir else config.redis) or running_in(folder)):
                if not create:
                    require_data(folder)
                embedded = EmbeddedStore(folder, partial(typer.echo, err=True))
                await embedded.start(afresh_if_damaged=afresh_if_damaged)
                stack.push_async_callback(embedded.stop)
                url = embedded.url
            store = await open_store(url)
            stack.push_async_callback(store.close)
            store.patience = PATIENCE
            return await work(store)

    try:
        return _run_tidily(session())
    except Refusal as refusal:
        fail(refusal.message)
    except RedisError as error:
        fail(f"the store says: {error}")
    except (CannotStart, OSError) as error:
        fail(str(error) or "the store does not answer")


def _run_tidily(work: Awaitable[T]) -> T:
    """A kill or a lost SSH session ends it as Ctrl-C does, leaving no Redis or half a restore."""
    import asyncio

    async def until_stopped() -> T:
        task = asyncio.ensure_future(work)
        may_listen = threading.current_thread() is threading.main_thread()
        for number in signal.SIGTERM, signal.SIGHUP:
            if may_listen and signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(
                    number, lambda: task.cancelling() or task.cancel()
                )
        return await task

    try:
        return run(until_stopped())
    except asyncio.CancelledError:
        fail("stopped by a signal")


def register(app: typer.Typer) -> None:
    app.add_typer(admin, name="admin")
