"""The daily deal: one for each mode and UTC day, and one attempt at it for each player."""

from samedeal_protocol.events.players import Player
from samedeal_protocol.requests.solving import PlayDaily
from samedeal_protocol.settings import Choices
from samedeal_server.deals.rules import Deal
from samedeal_server.races.rules.phases import begin_countdown
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.values import DAY, Moment, day_of, milliseconds

TIME_LIMIT = 600
RULES = Choices(time_limit=TIME_LIMIT, undo="safe", watch="sealed")


def daily_attempt(
    code: str, player: Player, request: PlayDaily, deal: Deal, moment: Moment
) -> RaceState:
    now, unix = moment.now, moment.unix
    settings = RULES.settings(request.mode, 1)
    race = RaceState(
        code=code,
        mode=request.mode,
        settings=settings.model_copy(update={"running_total": request.running_total}),
        deal=deal,
        entrants=(Entrant.of(player, ready=True),),
        host=player.id,
        touched_at=now,
        kind="daily",
        day=day_of(unix).isoformat(),
        # An outage holds race time back, so it can only make this later than it need be.
        secret_until=now + DAY - unix % DAY + milliseconds(TIME_LIMIT),
    )
    return begin_countdown(race, now)
