"""`samedeal bot`: a program takes a seat."""

import importlib
import inspect
import os
import runpy
import sys
import traceback
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import typer

import samedeal
from samedeal import Board, Challenge, Client, ErrorCode, Race, Refusal, Tournament, Window
from samedeal.bots import Chooser
from samedeal_cli.identity import DEFAULT_SERVER, Server, session, split_link
from samedeal_cli.links import challenge_behind, daily_of, first_found
from samedeal_cli.running import fail, plain, run
from samedeal_protocol.excerpts import SMALL_FIELD
from samedeal_protocol.games import Move, mode_of
from samedeal_protocol.settings import Strength
from samedeal_protocol.strategies import STRATEGIES


def bot(
    link: Annotated[
        str, typer.Argument(metavar="CODE_OR_LINK", help="A race, a challenge or a tournament.")
    ],
    strategy: Annotated[
        str,
        typer.Option(
            help="`easy`, `medium` or `hard`, or a function of yours from a board to a move: "
            "`FILE.py` for its `choose`, `FILE.py:NAME` or `MODULE:NAME`."
        ),
    ] = "medium",
    server: Server = DEFAULT_SERVER,
    name: Annotated[
        str | None, typer.Option(help="A bot with a name is the same player each time it runs.")
    ] = None,
    speed: Annotated[
        float, typer.Option(help="1 is a person's pace, and `inf` does not pause.")
    ] = 1,
) -> None:
    """Seat a bot in a race or a challenge, or enter one in a tournament, and play to the end."""
    if not speed > 0:
        fail("--speed must be above 0", 2)
    built_in = next((strength for strength in STRATEGIES if strength == strategy), None)
    run(_play(link, server, name, built_in or _checked(_load(strategy)), speed))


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
        await samedeal.play_out(race, strategy, speed=speed)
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
    await samedeal.play_out(race, strategy, speed=speed)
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


def _load(spec: str) -> Chooser:
    source, name = (spec, "choose") if spec.endswith(".py") else spec.rpartition(":")[::2]
    if not source:
        fail(f"--strategy: {spec} is not {', '.join(STRATEGIES)}, FILE.py or MODULE:NAME", 2)
    file = Path(source).expanduser() if source.endswith(".py") else None
    if file and not file.is_file():
        fail(f"there is no file {source}", 2)
    # As under `python FILE` and `python -m`, the user's other modules can be imported.
    sys.path.insert(0, os.fspath(file.absolute().parent if file else Path.cwd()))
    try:
        names = runpy.run_path(str(file)) if file else vars(importlib.import_module(source))
    except Exception as error:
        fail(f"cannot load {source}: {type(error).__name__}: {error}", 2)
    if not callable(names.get(name)):
        fail(f"{source} has no function {name}", 2)
    choose: Chooser = names[name]
    return choose


def _checked(choose: Chooser) -> Chooser:
    """A fault in the user's function is shown as theirs, and ends the command."""

    async def checked(board: Board) -> Move:
        try:
            chosen = choose(board)
            move = await chosen if inspect.isawaitable(chosen) else chosen
        except Exception as error:
            theirs = error.__traceback__ and error.__traceback__.tb_next
            traceback.print_exception(type(error), error, theirs)
            fail(f"your strategy failed at move {board.seq + 1}")
        if move not in board.legal:
            fail(f"your strategy chose {move!r}, but the legal moves are {', '.join(board.legal)}")
        return move

    return checked


def register(app: typer.Typer) -> None:
    app.command()(bot)
