"""`samedeal bot`: a program takes a seat."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

import typer

import samedeal
from samedeal import Challenge, Client, ErrorCode, Race, Refusal, Tournament, Window
from samedeal.bots import Chooser
from samedeal_cli.flags import amount
from samedeal_cli.identity import DEFAULT_SERVER, Server, session, split_link
from samedeal_cli.links import challenge_behind, daily_of, first_found
from samedeal_cli.running import fail, plain, run
from samedeal_cli.strategy import HELP, StrategyFault, checked_move, load, strength_named
from samedeal_protocol.excerpts import SMALL_FIELD
from samedeal_protocol.games import mode_of
from samedeal_protocol.settings import Strength
from samedeal_protocol.strategies import PACE


def bot(
    link: Annotated[
        str, typer.Argument(metavar="CODE_OR_LINK", help="A race, a challenge or a tournament.")
    ],
    strategy: Annotated[str, typer.Option(help=HELP)] = "medium",
    server: Server = DEFAULT_SERVER,
    name: Annotated[
        str | None, typer.Option(help="A bot with a name is the same player each time it runs.")
    ] = None,
    speed: Annotated[float, amount("1 is a person's pace, and `inf` does not pause.")] = 1,
) -> None:
    """Seat a bot in a race or a challenge, or enter one in a tournament, and play to the end."""
    if not speed > 0:
        fail("--speed must be above 0", 2)
    chooser = strength_named(strategy) or partial(checked_move, load(strategy))
    try:
        run(_play(link, server, name, chooser, speed))
    except StrategyFault as fault:
        fault.end_command("your strategy")


async def _play(
    link: str, server: str, name: str | None, strategy: Strength | Chooser, speed: float
) -> None:
    server, code, kind = split_link(link, server)
    async with session(server, name, bot=True) as client:
        entered = await _enter(client, code, kind)
        if isinstance(entered, Tournament) and entered.applying:
            typer.echo(f"{plain(client.player.name)} waits for the organiser's approval.")
            if not await entered.admission():
                fail("it ended first" if entered.ended else "the organiser declined this entry")
        typer.echo(f"{plain(client.player.name)} is in {plain(entered.code)}.")
        if isinstance(entered, Race):
            await _race(client, entered, strategy, speed)
            return
        if isinstance(entered, Challenge):
            await _attempt(client, entered, strategy, speed)
            return
        await _tournament(client, entered, strategy, speed)
        if me := entered.me:
            state = entered.info.phase if entered.ended else me.status
            field = entered.field_size
            typer.echo(f"Tournament: {state}, rank {me.rank} of {field}, {me.points:g} points.")


async def _enter(client: Client, code: str, kind: str | None) -> Race | Challenge | Tournament:
    ways: dict[str, Callable[[], Awaitable[Race | Challenge | Tournament]]] = {
        "r": lambda: _sit(client, code),
        "t": lambda: client.join_tournament(code),
        "c": lambda: client.watch_challenge(code),
    }
    if kind == "daily":
        return await client.watch_daily(*daily_of(code, "aces-up"))
    return await first_found(ways, kind)


async def _sit(client: Client, code: str) -> Race | Challenge:
    try:
        return await client.join(code)
    except Refusal as refusal:
        if refusal.code not in (ErrorCode.RACE_FULL, ErrorCode.WRONG_PHASE):
            raise
        if not (challenge := challenge_behind(await client.watch(code, players=[]))):
            raise
    return await client.watch_challenge(challenge)


async def _attempt(
    client: Client, challenge: Challenge, strategy: Strength | Chooser, speed: float
) -> None:
    if not challenge.info.mine:
        race = await challenge.play()
        await _play_out(race, strategy, speed)
        await race.result()
    info = (await client.watch_challenge(challenge.code)).info
    if mine := info.mine:
        place = f"rank {mine.rank} of {info.ranked}" if mine.rank else "unlisted"
        if mine.rank and info.ranked == 1:
            place = "the only attempt"
        score = mode_of(info.mode).format_score(mine.score)
        typer.echo(f"Challenge {plain(challenge.code)}: {place}, score {score}.")


async def _tournament(
    client: Client, tournament: Tournament, strategy: Strength | Chooser, speed: float
) -> None:
    """A bot that an arena has paused may only have lost its line, so it tries once more."""
    while True:
        async for race in tournament.races():
            await _race(client, race, strategy, speed)
        me = tournament.me
        if not (me and me.status == "paused" and tournament.info.open):
            return
        if (form := me.form or "").endswith("nn") or not form.endswith("n"):
            return
        await client.join_tournament(tournament.code)


async def _race(client: Client, race: Race, strategy: Strength | Chooser, speed: float) -> None:
    if race.info.settings.seats > SMALL_FIELD:
        # Or it would be sent its rivals' boards once it has stopped.
        await client.watch(race.code, players=[], window=Window(leaders=0))
    await _play_out(race, strategy, speed)
    if race.me:
        await race.result()
    if not (me := race.me) or me.rank is None:
        typer.echo(f"Race {plain(race.code)}: {'cancelled' if me else 'no longer seated'}.")
        return
    score, field = mode_of(race.info.mode).format_score(me.score), race.field_size
    if race.info.challenge and race.info.tournament:
        typer.echo(f"Attempt {plain(race.code)}: score {score}.")
    else:
        typer.echo(f"Race {plain(race.code)}: rank {me.rank} of {field}, score {score}.")


async def _play_out(race: Race, strategy: Strength | Chooser, speed: float) -> None:
    if strategy == "expert":
        from samedeal_server.solver.expert import Expert

        # A function is given the pace of `medium`.
        strategy, speed = Expert(race.info.mode), speed * PACE["medium"] / PACE["hard"]
    await samedeal.play_out(race, strategy, speed=speed)


def register(app: typer.Typer) -> None:
    app.command()(bot)
