"""A player's way in: everything that can be asked before there is a race or a tournament."""

from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Unpack

from samedeal.challenge import Challenge
from samedeal.link import ConnectionLost, Link
from samedeal.matching import find_match
from samedeal.moderation import Moderation
from samedeal.options import ChallengeOptions, PageOptions, RaceOptions, TournamentOptions
from samedeal.race import Race
from samedeal.session import Session
from samedeal.subject import Followed
from samedeal.tournament import Tournament
from samedeal_protocol.events.challenges import Challenge as ChallengePicture
from samedeal_protocol.events.challenges import Challenges, Ghosts
from samedeal_protocol.events.ladder import BoardName, Leaderboard, Profile
from samedeal_protocol.events.own_data import OwnData
from samedeal_protocol.events.players import Ok, Player, PlayerChanged, Token, Welcome
from samedeal_protocol.events.races import Board, Dealt, Record, Scores
from samedeal_protocol.events.races import Race as RacePicture
from samedeal_protocol.events.solving import Analysis, Coach
from samedeal_protocol.events.tournaments import FormatName, TournamentRound, Tournaments
from samedeal_protocol.events.tournaments import Tournament as TournamentPicture
from samedeal_protocol.events.watching import Forecast, LiveRaces, Spectators
from samedeal_protocol.excerpts import Window
from samedeal_protocol.games import ModeName
from samedeal_protocol.requests import challenges, ladder, races, solving, tournaments, watching
from samedeal_protocol.requests.players import (
    DownloadData,
    EraseMe,
    Hello,
    NewToken,
    Rename,
    SignOutOthers,
)
from samedeal_protocol.settings import Strength
from samedeal_protocol.wire import Event


@asynccontextmanager
async def connect(
    address: str,
    *,
    name: str | None = None,
    token: str | None = None,
    bot: bool = False,
    patience: float = 60,
    whole_field: bool = True,
) -> AsyncIterator["Client"]:
    """Connect as a new guest, or with a `token` as the player it belongs to.

    A program that plays should say `bot=True`. A lost connection is mended unseen, and calls wait
    for it; after `patience` seconds without the server they raise `ConnectionLost`.

    Without `whole_field`, the lists of a race or a tournament of over 16 players hold only the
    leaders, this player's neighbours and the `Window` that was asked for. That is far less traffic.
    """
    link = Link(address, Hello(name=name, token=token, bot=bot, whole_field=whole_field), patience)
    await link.open()
    client = Client(link)
    try:
        yield client
    finally:
        await client._close()


class Client(Session):
    """A refused request raises `Refusal`, with the protocol's `code` and a `message`."""

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._races: Followed[Race] = Followed(
            self, RacePicture, lambda info: Race(self._races, info)
        )
        self._tournaments: Followed[Tournament] = Followed(
            self, TournamentPicture, lambda info: Tournament(self._tournaments, self._races, info)
        )
        self._challenges: Followed[Challenge] = Followed(
            self, ChallengePicture, lambda info: Challenge(self._challenges, self._races, info)
        )
        self.challenges = self._challenges.unfinished
        """The challenges that this client follows and that have not ended, by code."""
        self.races = self._races.unfinished
        """The unfinished races that this client follows, by code."""
        self.tournaments = self._tournaments.unfinished
        """The unfinished tournaments that this client follows, by code."""
        self.moderation = Moderation(self)
        self._old_seats = set(link.welcome.races)

    async def create(self, mode: ModeName, **options: Unpack[RaceOptions]) -> Race:
        """Open a lobby, seated as its host."""
        return await self._races.ask(races.Create(mode=mode, **options), once=True)

    async def join(self, code: str) -> Race:
        """Take a seat, or resume one."""
        return await self._races.ask(races.Join(race=code))

    async def watch(
        self,
        code: str,
        *,
        players: list[str] | None = None,
        key: str | None = None,
        newest: bool = False,
        window: Window | None = None,
    ) -> Race:
        """Follow a race, or its `newest` rematch, with the boards of `players` or the first 16."""
        request = watching.Watch(race=code, players=players, key=key, newest=newest, window=window)
        race = await self._races.ask(request)
        race._watching = request.model_copy(update={"race": race.code, "newest": False})
        return race

    async def daily(self, mode: ModeName, *, running_total: bool = True) -> Race:
        """Start today's deal, or come back to this player's one attempt at it."""
        return await self._races.ask(solving.PlayDaily(mode=mode, running_total=running_total))

    async def create_challenge(
        self,
        mode: ModeName | None = None,
        *,
        race: str | None = None,
        **options: Unpack[ChallengeOptions],
    ) -> Challenge:
        """Open a new deal, or that of a finished `race` of this player's, for anyone to try."""
        request = challenges.CreateChallenge(mode=mode, race=race, **options)
        challenge = await self._challenges.ask(request, once=race is None)
        await challenge._resume()
        return challenge

    async def lobby_to_challenge(self, code: str, open_for: float = challenges.WEEK) -> Challenge:
        """Turn a lobby that nobody has come to into a challenge."""
        request = challenges.LobbyToChallenge(race=code, open_for=open_for)
        challenge = await self._challenges.ask(request)
        await challenge._resume()
        return challenge

    async def watch_challenge(self, code: str, *, window: Window | None = None) -> Challenge:
        request = challenges.WatchChallenge(challenge=code, window=window)
        challenge = await self._challenges.ask(request)
        challenge._window = window
        return challenge

    async def watch_daily(self, mode: ModeName, day: str | None = None) -> Challenge:
        """Today's deal, or that of a UTC day like `2027-01-31`, without playing it."""
        return await self._challenges.ask(challenges.WatchDaily(mode=mode, day=day))

    async def list_challenges(self, days: int = 2) -> Challenges:
        """What has happened in this player's challenges, and so many days of daily deals."""
        return await self.ask(challenges.ListChallenges(days=days), Challenges)

    async def quick_match(
        self,
        mode: ModeName,
        *,
        bots: bool = False,
        or_bot: Strength | None = None,
        or_run: bool = False,
    ) -> Race:
        """Wait for an opponent. Cancel the call to stop waiting.

        `bots` also accepts other people's bots. `or_bot` takes a house bot of that strength once
        the server offers one. `or_run` takes a recorded run when that is offered, which is sooner,
        and agrees that others may race this player's. None of these is rated.
        """
        return await find_match(self._races, ladder.Queue(mode=mode, bots=bots), or_bot, or_run)

    async def accept_run(self) -> Race:
        """Take the recorded run that `queued` has offered, and then cancel the `quick_match`."""
        return await self._races.ask(ladder.AcceptRun())

    async def leaderboard(
        self, board: BoardName, mode: ModeName, **options: Unpack[PageOptions]
    ) -> Leaderboard:
        return await self.ask(ladder.GetLeaderboard(board=board, mode=mode, **options), Leaderboard)

    @asynccontextmanager
    async def watch_leaderboard(
        self, board: BoardName, mode: ModeName, **options: Unpack[PageOptions]
    ) -> AsyncIterator[AsyncIterator[Leaderboard]]:
        """Gives a page, and then the same page each time it changes. One at a time."""
        request = ladder.GetLeaderboard(board=board, mode=mode, live=True, **options)
        newest: deque[Leaderboard] = deque(maxlen=1)

        def hear(event: Event) -> None:
            if isinstance(event, Leaderboard) and (event.board, event.mode) == (board, mode):
                newest.append(event)
            elif isinstance(event, Welcome):
                self._keep_up(lambda: self.ask(request, Leaderboard))

        async def pages() -> AsyncIterator[Leaderboard]:
            while True:
                yield (await self.until(lambda: newest)).pop()

        self.listeners.append(hear)
        try:
            await self.ask(request, Leaderboard)
            yield pages()
        finally:
            self.listeners.remove(hear)
            if self.connected:
                with suppress(ConnectionLost):
                    await self.ask(ladder.UnwatchLeaderboard(), Ok, repeatable=False)

    async def profile(self, player: str | None = None, *, races: int = 20) -> Profile:
        """A player's ratings, totals and recent races. Without an id, this player's."""
        return await self.ask(ladder.GetProfile(player=player, races=races), Profile)

    async def record(self, code: str) -> Record:
        return await self.ask(races.GetRecord(race=code), Record)

    async def deal(self, code: str) -> Dealt:
        """A finished race's seed and deck, without its moves."""
        return await self.ask(races.GetDeal(race=code), Dealt)

    async def live_races(self, limit: int = 20, *, recent: bool = False) -> LiveRaces:
        return await self.ask(watching.ListRaces(limit=limit, recent=recent or None), LiveRaces)

    async def create_tournament(
        self, name: str, format: FormatName, mode: ModeName, **options: Unpack[TournamentOptions]
    ) -> Tournament:
        """Organise a tournament, without entering it."""
        request = tournaments.CreateTournament(name=name, format=format, mode=mode, **options)
        return await self._tournaments.ask(request, once=True)

    async def join_tournament(self, code: str) -> Tournament:
        return await self._tournaments.ask(tournaments.JoinTournament(tournament=code))

    async def watch_tournament(
        self,
        code: str,
        *,
        tables: bool = False,
        window: Window | None = None,
        tables_window: Window | None = None,
    ) -> Tournament:
        """Follow the standings, and with `tables` the present round's live scores too."""
        request = tournaments.WatchTournament(
            tournament=code, tables=tables, window=window, tables_window=tables_window
        )
        tournament = await self._tournaments.ask(request)
        tournament._watching = request
        return tournament

    async def claim_entry(
        self, code: str, key: str | None = None, *, check: bool = False
    ) -> Tournament:
        """Take over an entry with a key from the organiser's `entry_key`, or your own back.

        With `check`, nothing moves, but a claim that would be refused is.
        """
        return await self._tournaments.ask(
            tournaments.ClaimEntry(tournament=code, key=key, check=True)
            if check
            else tournaments.ClaimEntry(tournament=code, key=key),
            once=True,
        )

    async def recover_tournament(self, code: str, key: str) -> Tournament:
        """Become an organiser, with the tournament's `recovery_key`."""
        return await self._tournaments.ask(tournaments.RecoverTournament(tournament=code, key=key))

    async def list_tournaments(self, *, only_scheduled: bool = False) -> Tournaments:
        request = tournaments.ListTournaments(only_scheduled=only_scheduled)
        return await self.ask(request, Tournaments)

    async def rename(self, name: str) -> Player:
        return (await self.ask(Rename(name=name), PlayerChanged)).player

    async def new_token(self) -> str:
        """Another token for this player. The present one still works."""
        return (await self.ask(NewToken(), Token)).token

    async def sign_out_others(self, store: Callable[[str], object] | None = None) -> str:
        """Replace this player's token, which disconnects everyone else who has it.

        Gives the new one. `store` is called with it while the old one still works, so that a crash
        cannot leave you with neither.
        """
        token = await self.new_token()
        if store:
            store(token)
        self._link.use_token(token)
        await self.ask(SignOutOthers(keep=token), Ok)
        return token

    async def download_data(self) -> OwnData:
        return await self.ask(DownloadData(), OwnData)

    async def erase_me(self, *, confirm: str) -> None:
        """Erase this player for good, which ends the client. `confirm` is their own id."""
        await self.ask(EraseMe(confirm=confirm), Ok, repeatable=False)

    def _hear(self, event: Event) -> None:
        match event:
            case RacePicture():
                self._races.hear(event)
            case TournamentPicture():
                self._tournaments.hear(event)
            case ChallengePicture():
                self._challenges.hear(event)
            case Board() | Scores() | Spectators() | Analysis() | Coach() | Ghosts() | Forecast():
                if race := self._races.known.get(event.race or ""):
                    race._hear(event)
            case TournamentRound():
                if tournament := self._tournaments.known.get(event.tournament):
                    tournament._hear(event)
            case Welcome():
                self._resume(event)
        super()._hear(event)

    def _resume(self, welcome: Welcome) -> None:
        # The last to end may yet be offered a rematch.
        last = [race for race in self._races.ended if not race._failure][-1:]
        subjects: list[Race | Challenge | Tournament] = [*last, *self.races.values()]
        for subject in (*subjects, *self.challenges.values(), *self.tournaments.values()):
            self._keep_up(subject._resume, subject._fail)
        for code in set(welcome.races) - self._old_seats - set(self._races.known):
            self._keep_up(partial(self.join, code))
