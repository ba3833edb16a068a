"""Requests for the coach, and to play on from one of its positions."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.solving import Coach, Lesson
from samedeal_protocol.requests.solving import GetCoach, TryFrom
from samedeal_server.coaching.api.interest import interest
from samedeal_server.coaching.commands.lessons import Lessons, Pupil
from samedeal_server.coaching.commands.trials import Trials
from samedeal_server.net.connection import Connection
from samedeal_server.net.net import Net
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.following import RaceFollowing
from samedeal_server.races.api.watching import require_caught_up
from samedeal_server.races.commands.records import Records
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.sight import unfinished_as_secret
from samedeal_server.races.rules.state import RaceState
from samedeal_server.solver.coach import MOST_JUDGED

JUDGING_COST, GIVING_COST = 2048, 256
"""Bytes of downloads, as which one move is charged."""


class CoachApi:
    def __init__(
        self, net: Net, lessons: Lessons, trials: Trials, records: Records, following: RaceFollowing
    ) -> None:
        self._lessons, self._trials, self._records = lessons, trials, records
        self._limits, self._following = net.limits, following
        net.requests.on(GetCoach, self.coach)
        net.requests.on(TryFrom, self.try_from)

    async def coach(self, caller: Connection, request: GetCoach) -> bytes:
        charge = self._limits.costly(caller.address, caller.player_id)
        race, seat = await self._public_game(caller, request)
        player = race.entrants[seat.number].id

        def tell(lesson: Lesson) -> None:
            if caller.open:
                coach = Coach(race=race.code, player=player, lesson=lesson)
                caller.show(("coach", race.code, player), Picture(coach))

        lesson = await self._lessons.kept(race, seat)
        pupil = Pupil(interest(caller, race.code), tell)
        if not lesson and self._lessons.order(race, seat, caller, pupil):
            charge(JUDGING_COST * min(seat.seq + 1, MOST_JUDGED))
        charge(len(json := Coach(race=race.code, player=player, lesson=lesson).encode()))
        return json

    async def try_from(self, caller: Connection, request: TryFrom) -> Picture:
        charge = self._limits.costly(caller.address, caller.player_id)
        race, seat = await self._public_game(caller, request)
        charge(GIVING_COST * min(request.seq, seat.seq))
        trial = await self._trials.start(caller.player, race, seat, request.seq)
        return await self._following.seated(caller, trial)

    async def _public_game(
        self, caller: Connection, request: GetCoach | TryFrom
    ) -> tuple[RaceState, Seat]:
        with unfinished_as_secret():
            require_caught_up(caller, request.race)
            table = await self._records.public_table(request.race)
        if (seat := table.seat_of(request.player or caller.player_id)) is None:
            raise Refusal(ErrorCode.NOT_FOUND, "that player had no seat in this race")
        return table.race, seat
