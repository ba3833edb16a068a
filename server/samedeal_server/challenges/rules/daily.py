"""The daily deal: the server's challenge for one mode and one UTC day."""

from datetime import date
from random import Random

from samedeal_protocol.events.races import Unlisted
from samedeal_protocol.games import ModeName
from samedeal_protocol.settings import Choices
from samedeal_server.challenges.rules.attempts import Finish, finishes_of
from samedeal_server.challenges.rules.state import ChallengeState
from samedeal_server.deals.rules import Deal
from samedeal_server.races.rules.phases import begin_countdown
from samedeal_server.races.rules.skipping import played_out
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.values import DAY, EPOCH, Moment

RULES = Choices(time_limit=600, undo="safe", watch="sealed")


def daily_challenge(
    code: str, day: str, mode: ModeName, deal: Deal, moment: Moment
) -> ChallengeState:
    midnight = ((date.fromisoformat(day) - EPOCH).days + 1) * DAY
    return ChallengeState(
        code=code,
        kind="daily",
        mode=mode,
        settings=RULES.settings(mode, 1),
        deal=deal,
        made_at=moment.now,
        closes_at=midnight - moment.lost,
        day=day,
        midnight=midnight,
        bot_score=bot_score(mode, deal),
    )


def bot_score(mode: ModeName, deal: Deal) -> int:
    """What the `hard` bot makes of a deal under the daily rules."""
    bot = Entrant(id="bot", name="", bot=True, strength="hard")
    race = RaceState(
        code="",
        mode=mode,
        settings=RULES.settings(mode, 1),
        deal=deal,
        entrants=(bot,),
        host=None,
        touched_at=0,
    )
    table = Table(begin_countdown(race, 0).but(phase="running"))
    played_out(table, 0, Random(deal.cards))
    return table.seats[0].score


def daily_finish(table: Table) -> Finish:
    """The day's standings hold the same games as its leaderboard, so that a rank is the same."""
    ((player, run, curve),) = finishes_of(table)
    (entrant,) = table.race.entrants
    unlisted = entrant.result.unlisted if entrant.result else None
    # The first release stored no reason.
    if entrant.bot or run.assisted or not run.moved:
        cause: Unlisted = "bot" if entrant.bot else "hint" if entrant.hinted else "peek"
        unlisted = unlisted or (cause if run.moved else "no_move")
    return Finish(player, run.but(unlisted=unlisted), curve)
