"""Quick match against a recorded run, in challenges that the server opens for nothing else."""

from collections.abc import Awaitable, Callable

from samedeal_protocol.codes import new_code
from samedeal_protocol.events.ladder import RunOffer
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import ModeName
from samedeal_protocol.settings import Choices, DealKind
from samedeal_server.challenges.commands.attempts import Attempts
from samedeal_server.challenges.rules.attempts import attempt_at
from samedeal_server.challenges.rules.state import MOST_ATTEMPTS, ChallengeState, attempt_settings
from samedeal_server.challenges.store import challenges
from samedeal_server.deals.rules import Deal
from samedeal_server.ladder.rules import counting
from samedeal_server.ladder.rules.pairing import Ticket
from samedeal_server.ladder.rules.reactions import too_fast
from samedeal_server.ladder.store import ratings, runs
from samedeal_server.ladder.store.runs import RecordedRun
from samedeal_server.players import store as players
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import DAY

OPEN_FOR = 7 * DAY
WIDEST_GAP = 300
"""In rating points."""
MARGIN = 60_000
"""Milliseconds. A challenge that closes sooner could do so between the offer and its acceptance."""


class RecordedRuns:
    def __init__(self, store: Store, attempts: Attempts, *, fair_play: bool) -> None:
        self._store, self._attempts, self._fair_play = store, attempts, fair_play

    async def offer(self, ticket: Ticket) -> RunOffer:
        run, player = await self._nearest(ticket) or (None, None)
        return RunOffer(player=player, rating=run.rating if run else None)

    async def begin(
        self,
        commit: Commit,
        player: Player,
        ticket: Ticket,
        draw: Callable[[ModeName], Awaitable[tuple[DealKind, Deal]]],
    ) -> RaceState:
        """An attempt beside the nearest run, or else the first at a new deal."""
        store, mode = self._store, ticket.mode
        run, _ = await self._nearest(ticket) or (None, None)
        if run:
            state, moment = await challenges.load(store, run.challenge), await store.moment()
        else:
            (kind, deal), moment = await draw(mode), await store.moment()
            state = ChallengeState(
                code=new_code(),
                kind="quick",
                mode=mode,
                settings=attempt_settings(mode, Choices(deal=kind)),
                deal=deal,
                made_at=moment.now,
                closes_at=moment.now + OPEN_FOR,
            )
            challenges.save(commit, None, state)
        race = attempt_at(state, new_code(), player, moment).but(rival=run.player if run else None)
        return await self._attempts.begin(commit, state, race, moment, new=run is None)

    async def keep(self, change: RaceChange) -> None:
        """A run with no move, with help, or at a program's speed is no race for anyone."""
        race = change.race
        if not (race.recorded and race.challenge and change.played):
            return
        for id, result in counting.movers(race).items():
            if not (result.assisted or (self._fair_play and too_fast(change.played.seats[0]))):
                (rating,) = await ratings.load(self._store, race.mode, [id])
                state = await challenges.load(self._store, race.challenge)
                run = RecordedRun(state.code, id, rating.points)
                runs.add(change.commit, race.mode, run, state.closes_at, OPEN_FOR)

    async def _nearest(self, ticket: Ticket) -> tuple[RecordedRun, Player] | None:
        """Of a person in good standing, on a deal that has room and that is new to the player."""
        store = self._store
        found = await runs.open_runs(store, ticket.mode, await store.now() + MARGIN)
        near = [run for run in found if abs(run.rating - ticket.rating) <= WIDEST_GAP]
        passed = {run.challenge for run in found if run.player == ticket.player}
        for run in sorted(near, key=lambda run: abs(run.rating - ticket.rating)):
            if run.challenge in passed:
                continue
            begun, count = await challenges.attempt_of(store, run.challenge, ticket.player)
            if begun or count >= MOST_ATTEMPTS["quick"]:
                passed.add(run.challenge)
                continue
            rival = (await players.in_good_standing(store, [run.player])).get(run.player)
            if rival and not rival.bot:
                return run, rival
        return None
