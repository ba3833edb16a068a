"""`samedeal tournament`: approve entries, replace a private link, delay a caster, run it again."""

from datetime import datetime
from typing import Annotated, Literal

import typer

from samedeal import Client
from samedeal_cli.identity import DEFAULT_SERVER, Server, session
from samedeal_cli.running import fail, plain, run
from samedeal_cli.times import full_length, read_length, read_time
from samedeal_cli.tournament_asking import Link, StartsAt, announce, link_to, locate, send
from samedeal_protocol.events.players import Player
from samedeal_protocol.events.tournaments import Applicants, Tournament
from samedeal_protocol.links import read_player
from samedeal_protocol.requests import tournaments as ask

Who = Annotated[list[str] | None, typer.Argument(metavar="PLAYER...", help="Names or ids.")]
Everyone = Annotated[bool, typer.Option("--all", help="Everyone who is waiting.")]


def applicants(code: Link, server: Server = DEFAULT_SERVER) -> None:
    """List who waits for your approval, longest first."""

    async def fetch() -> list[Player]:
        async with session(server) as client:
            return await _waiting(client, code)

    server, code = locate(code, server)
    lines = [plain(f"{p.id}  {p.name}{' (bot)' * p.bot}") for p in run(fetch())]
    typer.echo("\n".join(lines) or "Nobody is waiting.")


def admit(
    code: Link, players: Who = None, everyone: Everyone = False, server: Server = DEFAULT_SERVER
) -> None:
    """Let applicants in."""
    run(_decide(*locate(code, server), players or [], everyone, admitted=True))


def decline(
    code: Link, players: Who = None, everyone: Everyone = False, server: Server = DEFAULT_SERVER
) -> None:
    """Turn applicants away. They cannot ask again."""
    run(_decide(*locate(code, server), players or [], everyone, admitted=False))


def approval(
    code: Link,
    setting: Annotated[Literal["on", "off"], typer.Argument()],
    server: Server = DEFAULT_SERVER,
) -> None:
    """Start or stop approving each entry."""
    info = send(code, server, ask.SetApproval, required=setting == "on")
    typer.echo("Each entry now waits for you." if info.approval else "Anyone can now enter.")
    if info.waiting:
        typer.echo(f"Still waiting for your answer: {info.waiting}.")


def replace_key(
    code: Link,
    which: Annotated[Literal["organiser", "caster"], typer.Argument(help="Whose link.")],
    server: Server = DEFAULT_SERVER,
) -> None:
    """Replace a private link that has leaked, and print the new one."""

    async def replace() -> None:
        async with session(server) as client:
            request = ask.ReplaceKey(
                tournament=code, which="caster" if which == "caster" else "recovery"
            )
            info = await client.ask(request, Tournament, repeatable=False)
            link = link_to(info.tournament, client, server)
        if which == "caster":
            typer.echo("The old link no longer works.")
            typer.echo(f"  For a caster  {link}#key={plain(info.caster_key or '')}")
        else:
            typer.echo("The old link no longer works, and you are the only organiser.")
            typer.echo(f"  To organise  {link}#organiser={plain(info.recovery_key or '')}")

    server, code = locate(code, server)
    run(replace())


def caster_delay(
    code: Link,
    length: Annotated[str, typer.Argument(help="Like `90` or `2m`; 15 min at most. `0` is live.")],
    server: Server = DEFAULT_SERVER,
) -> None:
    """Keep whoever uses the caster's link behind the players."""
    info = send(code, server, ask.SetCasterDelay, delay=read_length(length, "LENGTH"))
    if not info.caster_delay:
        typer.echo("The caster now sees every board live.")
        return
    typer.echo(f"The caster is now {full_length(info.caster_delay)} behind.")
    if info.settings.watch == "open":
        typer.echo("Its boards are open to every spectator, who still sees them live.")


def again(code: Link, starts_at: StartsAt = None, server: Server = DEFAULT_SERVER) -> None:
    """Open a tournament like a finished one, and print its links."""
    at = None if starts_at is None else read_time(starts_at, datetime.now())

    async def open_it() -> None:
        async with session(server) as client:
            request = ask.RerunTournament(tournament=code, starts_at=at)
            made = await client.ask(request, Tournament, repeatable=False)
            link = link_to(made.tournament, client, server)
        if made.recovery_key:
            announce(made, link)
        else:
            typer.echo(f"{plain(made.name)} already has a next one: {link}")

    server, code = locate(code, server)
    run(open_it())


async def _waiting(client: Client, code: str) -> list[Player]:
    return (await client.ask(ask.ListApplicants(tournament=code), Applicants)).players


async def _decide(
    server: str, code: str, named: list[str], everyone: bool, *, admitted: bool
) -> None:
    if bool(named) == everyone:
        fail("name the players, or else say --all", 2)
    async with session(server) as client:
        waiting = await _waiting(client, code)
        chosen = waiting if everyone else [_find(waiting, who) for who in named]
        if not chosen:
            typer.echo("Nobody is waiting.")
        for player in chosen:
            request = ask.DecideEntry(tournament=code, player=player.id, admit=admitted)
            await client.ask(request, Tournament)
            typer.echo(f"{plain(player.name)} is {'in' if admitted else 'declined'}.")


def _find(waiting: list[Player], who: str) -> Player:
    """An id comes first, since anyone can take another's id as their name."""
    found = [player for player in waiting if player.id == read_player(who)]
    found = found or [player for player in waiting if player.name.casefold() == who.casefold()]
    if not found:
        fail(f"nobody called {who} is waiting")
    if len(found) > 1:
        fail(f"{len(found)} applicants are called {who}; give an id from `applicants`")
    return found[0]


def register(commands: typer.Typer) -> None:
    for command in applicants, admit, decline, approval, replace_key, caster_delay, again:
        commands.command()(command)
