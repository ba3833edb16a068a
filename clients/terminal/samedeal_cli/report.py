"""`samedeal report`."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated

import typer

import samedeal
from samedeal_cli.identity import DEFAULT_SERVER, Server, session, split_link
from samedeal_cli.links import first_found
from samedeal_cli.namesakes import told_apart
from samedeal_cli.running import fail, plain, run
from samedeal_protocol.events.players import Player
from samedeal_protocol.links import read_player

NOT_A_CHALLENGE = "that is a challenge; give the link of the player's page, or of their attempt"


def report(
    place: Annotated[
        str, typer.Argument(help="A race's or a tournament's code or link, or a player's link.")
    ],
    player: Annotated[
        str | None, typer.Option(help="Who, by the name that is shown there.")
    ] = None,
    name: Annotated[
        bool, typer.Option("--name", help="In a race, report their name and not their game.")
    ] = False,
    reason: Annotated[str | None, typer.Option(help="Only moderators read it.")] = None,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Tell the moderators of a name, a finished game or a tournament."""
    server, code, kind = split_link(place, server)
    if kind in ("c", "daily"):
        fail(NOT_A_CHALLENGE, 2)

    async def send() -> str:
        async with session(server, whole_field=True) as client:
            report = _Report(client, code, player, reason)
            ways: dict[str, Callable[[], Awaitable[str]]] = {
                "r": lambda: report.in_race(name),
                "t": report.in_tournament,
                "c": report.in_challenge,
            }
            if kind == "p":
                return await report.name((await client.profile(code)).player)
            return await first_found(ways, kind)

    typer.echo(f"Reported {plain(run(send()))}. A moderator will look at it.")


class _Report:
    """Each way gives what it reported, in words."""

    def __init__(self, client: samedeal.Client, code: str, who: str | None, reason: str | None):
        self._client, self._code, self._who, self._reason = client, code, who, reason

    async def name(self, player: Player) -> str:
        await self._client.moderation.report(player=player.id, reason=self._reason)
        return f"the name {player.name}"

    async def in_race(self, only_name: bool) -> str:
        race = await self._client.watch(self._code)
        player = self._among(race.info.players)
        if only_name:
            return await self.name(player)
        await self._client.moderation.report(player=player.id, race=race.code, reason=self._reason)
        return f"the game of {player.name}"

    async def in_tournament(self) -> str:
        info = (await self._client.watch_tournament(self._code)).info
        if self._who:
            return await self.name(self._among([row.player for row in info.standings]))
        await self._client.moderation.report(tournament=info.tournament, reason=self._reason)
        return f"the tournament {info.name}"

    async def in_challenge(self) -> str:
        await self._client.watch_challenge(self._code)
        fail(NOT_A_CHALLENGE, 2)

    def _among(self, players: Sequence[Player]) -> Player:
        others = [p for p in told_apart(players) if p.id != self._client.player.id and not p.bot]
        wanted = (self._who or "").strip().casefold()
        named = [p for p in others if wanted in ("", p.name.casefold(), p.id, f"#{p.id[-6:]}")]
        named = named or [p for p in others if p.id == read_player(wanted)]
        if not others:
            fail("nobody else played there")
        if len(named) != 1:
            fail(f"give --player, one of: {plain(', '.join(p.name for p in others[:20]))}", 2)
        return named[0]


def register(app: typer.Typer) -> None:
    app.command()(report)
