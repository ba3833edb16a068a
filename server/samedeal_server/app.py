"""The whole product without sockets: every feature, and all that one sets off in another."""

from contextlib import suppress
from functools import partial

from samedeal_server.admin.commands.activity import count_activity
from samedeal_server.admin.commands.acts import ModeratorActs
from samedeal_server.admin.commands.backup_schedule import BackupSchedule
from samedeal_server.admin.commands.erasures import SWEEP, Erasures
from samedeal_server.admin.commands.erasures import TIMER as ERASE
from samedeal_server.admin.commands.foresight import TIMER as FORESIGHT
from samedeal_server.admin.commands.foresight import Foresight
from samedeal_server.admin.commands.moderation import Moderation
from samedeal_server.admin.commands.race_log import RaceLog
from samedeal_server.admin.commands.reports import Reports
from samedeal_server.admin.commands.retention import TIMER as RETENTION
from samedeal_server.admin.commands.retention import Retention
from samedeal_server.challenges.feature import ChallengeFeature
from samedeal_server.challenges.store.challenges import TIMER as CHALLENGE
from samedeal_server.coaching.commands.analyses import Analyses
from samedeal_server.coaching.commands.forecasts import Forecaster
from samedeal_server.coaching.commands.hints import Hints
from samedeal_server.coaching.commands.lessons import Lessons
from samedeal_server.coaching.commands.trials import Trials
from samedeal_server.config import Config
from samedeal_server.deals.commands import Deals
from samedeal_server.ladder.commands.engagements import end_waits
from samedeal_server.ladder.commands.quick_match import TIMER as PAIRING
from samedeal_server.ladder.feature import LadderFeature
from samedeal_server.players.commands import TIMER as RELABEL
from samedeal_server.players.commands import Accounts
from samedeal_server.races.commands.house_bots import TIMER as BOT
from samedeal_server.races.commands.offers import TIMER as OFFER
from samedeal_server.races.commands.seating import relabel_seats, track_seats
from samedeal_server.races.commands.writer import TIMER as RACE
from samedeal_server.races.feature import RaceFeature
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.store.errors import Unavailable
from samedeal_server.store.news import ADMINS
from samedeal_server.store.store import Store
from samedeal_server.tournaments.commands.writer import TIMER as TOURNAMENT
from samedeal_server.tournaments.feature import TournamentFeature
from samedeal_server.webhooks.feature import WebhookFeature
from samedeal_server.webhooks.store import TIMER as WEBHOOK


class App:
    """A node starts it. `samedeal admin` only attaches it, which is enough for its commands."""

    def __init__(self, store: Store, config: Config) -> None:
        self.store = store
        self.runtime = runtime = Runtime(store, config)
        self.solver = Workers(
            "the solver",
            config.solver_workers,
            config.solver_queue,
            niceness=10,
            preload=["samedeal_server.solver.dealing"],
        )
        self.accounts = Accounts(runtime)
        self.deals = Deals(runtime, self.solver)
        self.races = RaceFeature(runtime, self.deals, self.solver)
        self.hints = Hints(store, self.solver, self.races)
        self.analyses = Analyses(runtime, self.solver)
        self.lessons = Lessons(runtime, self.solver)
        self.trials = Trials(store, self.races)
        self.forecaster = Forecaster(runtime, self.solver)
        self.challenges = ChallengeFeature(runtime, self.deals, self.races)
        self.ladder = LadderFeature(runtime, self.deals, self.races, self.challenges)
        self.tournaments = TournamentFeature(runtime, self.deals, self.races, self.challenges)
        self.moderation = Moderation(store, self.accounts, self.tournaments.actions)
        self.reports = Reports(store, self.races.records)
        self.foresight = Foresight(runtime, self.solver)
        self.acts = ModeratorActs(
            store, self.moderation, self.races.writer, self.tournaments.writer
        )
        self.race_log = RaceLog()
        self.erasures = Erasures(runtime, self.moderation, self.races.writer)
        self.backups = BackupSchedule(config)
        self.webhooks = WebhookFeature(runtime)
        self.retention = Retention(runtime, self.tournaments.writer)
        self._wire()

    def _wire(self) -> None:
        """A lower feature never names a higher one. This is where the two meet."""
        races, ladder, tournaments = self.races, self.ladder, self.tournaments
        races.writer.effects = (
            partial(track_seats, self.runtime.config.record_life),
            races.totals.keep_count,
            races.listings.keep_listed,
            races.bots.wake,
            races.offers.track,
            races.offers.show_on_result,
            end_waits,
            ladder.results.count,
            ladder.verdicts.follow,
            self.reports.queue_held,
            self.foresight.choose,
            self.challenges.attempts.count,
            ladder.recorded_runs.keep,
            tournaments.timer.report_result,
            partial(count_activity, self.store),
            self.race_log.note_phases,
            self.webhooks.announcer.announce_race,
        )
        tournaments.writer.effects = (self.webhooks.announcer.announce_tournament,)
        tournaments.writer.after_change = (tournaments.cache.adopt, tournaments.dealer.order_deals)
        self.challenges.attempts.play_in_league = tournaments.leagues.play
        self.accounts.relabel_steps = (
            partial(relabel_seats, self.store, races.writer),
            self.challenges.lists.relabel,
            ladder.leaderboards.relabel,
            tournaments.actions.relabel,
        )
        self.runtime.scheduler.handlers = {
            RELABEL: self.accounts.spread_label,
            ERASE: self.erasures.on_due,
            SWEEP: self.erasures.sweep,
            RETENTION: self.retention.on_due,
            FORESIGHT: self.foresight.on_due,
            RACE: races.writer.on_due,
            BOT: races.bots.on_due,
            OFFER: races.offers.on_due,
            CHALLENGE: self.challenges.closing.on_due,
            PAIRING: ladder.quick_match.on_due,
            TOURNAMENT: tournaments.timer.on_due,
            WEBHOOK: self.webhooks.sender.on_due,
        }
        self.runtime.scheduler.after_outage.append(tournaments.timer.note_outage)

    async def attach(self) -> None:
        """Hear the news and store moves, which a ban needs to stop a seat. No timers run."""
        runtime = self.runtime
        self.store.clock.set(await self.store.moment())
        await self.webhooks.announcer.follow_nodes()
        for loop in runtime.news.run(ADMINS), self.races.move_writer.run():
            runtime.background.spawn(loop)
        await runtime.news.caught_up()

    async def start(self) -> None:
        """Begin to run timers, store moves and hear the news. A store that is away is no bar."""
        runtime, tournaments = self.runtime, self.tournaments
        await self.webhooks.start()
        with suppress(Unavailable):
            await runtime.scheduler.beat()
        workers = self.solver, tournaments.rounds.pairers, self.races.records.builders
        for loop in runtime.news, runtime.scheduler, self.races.move_writer, *workers:
            runtime.background.spawn(loop.run())
        caches = self.races.cache.sweep, self.challenges.cache.sweep, self.tournaments.cache.sweep
        set_times = tournaments.timer.keep_set_times, tournaments.schedule.keep
        for chore in *caches, *set_times, self.deals.restock, self.retention.plan:
            runtime.background.every(0.5, chore)
        if runtime.config.pool_size:
            # With the pools full, the first hint would otherwise wait for a process to start.
            runtime.background.spawn(self.solver.call(int, Urgency.IDLE))
        with suppress(Unavailable):
            await runtime.news.caught_up()
        runtime.background.spawn(self.ladder.leaderboards.rank_settled_first())

    async def stop(self) -> None:
        await self.runtime.background.stop()
        await self.webhooks.sender.close()
        await self.store.close()
