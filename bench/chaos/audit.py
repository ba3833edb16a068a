"""The audit. It asks only what any client may ask, and works out the totals for itself."""

from collections import Counter, defaultdict

from bench.chaos.players import result_of
from samedeal_protocol.events.ladder import Leaderboard, Profile
from samedeal_protocol.games import MODES
from samedeal_protocol.requests.ladder import GetLeaderboard, GetProfile
from samedeal_server.races.rules.record import faults_in

SCORED = ("series", "league")


class Audit:
    def __init__(self, auditor, ledger):
        self.findings = []
        self.checked = Counter()
        self._auditor, self._ledger = auditor, ledger
        self._records = {}
        self._totals = defaultdict(Counter)
        """By player and mode: what their profile should say."""

    async def run(self, players):
        profiles = [await self._auditor.ask(GetProfile(player=id), Profile) for id in players]
        events = [await self._tournament(code) for code in sorted(self._ledger.tournaments)]
        codes = self._ledger.races | {past.race for profile in profiles for past in profile.races}
        codes |= {code for _, tables in events for table in tables for code in _races_of(table)}
        for code in sorted(codes):
            await self._race(code)
        for info, tables in events:
            self._standings(info, tables)
        for code, given in sorted(self._ledger.attempts.items()):
            await self._challenge(code, given)
        for profile in profiles:
            self._profile(profile)
        for mode in MODES:
            await self._leaderboards(mode)
        return self

    def _expect(self, what, found, wanted):
        if found != wanted:
            self.findings.append(f"{what}: {found}, and should be {wanted}")

    async def _race(self, code):
        race = await self._auditor.watch(code)
        info = race.info
        await race.unwatch()
        if info.phase == "lobby" and len(info.players) == 1 and not info.players[0].ready:
            self.checked["lobbies whose creation was never answered"] += 1
            return
        self._expect(f"the phase of {code}", info.phase, "over")
        if info.phase != "over":
            return
        self.checked[f"{info.kind} races"] += 1
        record = self._records[code] = await self._auditor.record(code)
        self._expect(f"the faults in the record of {code}", faults_in(record), [])
        told = self._ledger.results[code] | {result_of(info)}
        self._expect(f"the results told of {code}", told, {result_of(record)})
        if info.ending == "idle_limit":
            self.findings.append(f"{code} ended for idleness, though its players were there")
        for player in record.players:
            acknowledged = self._ledger.moves[code, player.id]
            self._expect(f"the moves of {player.id} in {code}", player.moves, acknowledged)
            self.checked["acknowledged moves"] += len(acknowledged)
        self._count(record, info.kind)

    def _count(self, record, kind):
        movers = [player for player in record.players if _moved(player)]
        for player in record.players:
            totals = self._totals[player.id, record.mode]
            totals["games"] += player in movers
            totals["wins"] += len(movers) > 1 and [p for p in movers if p.rank == 1] == [player]
            totals["rated"] += kind != "casual" and len(movers) == len(record.players) == 2
            totals["bankroll"] += player.score if MODES[record.mode].dollars else 0

    async def _challenge(self, code, given):
        challenge = await self._auditor.watch_challenge(code)
        info, ghosts = challenge.info, await challenge.ghosts()
        await challenge.unwatch()
        self.checked["challenges"] += 1
        self._expect(
            f"the end of {code}", (info.phase, info.playing, challenge.ended), ("closed", 0, True)
        )
        rows = {row.player.id: {row.race} for row in info.standings}
        self._expect(f"the attempts at {code}", rows, {id: r for id, r in given.items() if r})
        for row, ghost in zip(info.standings, ghosts, strict=True):
            if record := self._records.get(row.race):
                wanted = info.seed, record.players[0].score, record.players[0].score
                found = record.seed, row.score, ghost.points[-1][1]
                self._expect(f"the attempt of {row.player.id} at {code}", found, wanted)

    async def _tournament(self, code):
        event = await self._auditor.watch_tournament(code)
        rounds = [await event.round(number + 1) for number in range(event.info.round)]
        await event.unwatch()
        return event.info, [table for round in rounds for table in round.tables]

    def _standings(self, info, tables):
        self.checked[f"{info.format} tournaments"] += 1
        self._expect(f"the phase of {info.tournament}", info.phase, "over")
        self._expect(f"the rounds of {info.tournament}", info.round, info.rounds)
        earned = defaultdict(list)
        for table in sorted(tables, key=lambda table: table.table) if info.duration else tables:
            if table.race is None:
                for seat in table.seats:
                    earned[seat.id].append(1)
            elif record := self._records.get(table.race):
                firsts = [p for p in record.players if p.rank == 1 and _moved(p)]
                for player in record.players:
                    share = (player in firsts) / max(len(firsts), 1)
                    earned[player.id].append(player.score if info.format in SCORED else share)
        points = {row.player.id: _total(info, earned[row.player.id]) for row in info.standings}
        for row in info.standings:
            what = f"the points of {row.player.id} in {info.tournament}"
            self._expect(what, row.points, points[row.player.id])

    def _profile(self, profile):
        shown = {totals.mode: totals.model_dump() for totals in profile.modes}
        for mode in MODES:
            for name in "games", "wins", "rated", "bankroll":
                found = shown.get(mode, {}).get(name) or 0
                wanted = self._totals[profile.player.id, mode][name]
                self._expect(f"the {mode} {name} of {profile.player.id}", found, wanted)

    async def _leaderboards(self, mode):
        for board in "wins", "bankroll":
            request = GetLeaderboard(board=board, mode=mode, limit=100)
            page = await self._auditor.ask(request, Leaderboard)
            found = {row.player.id: row.value for row in page.rows if row.value}
            wanted = {id: t[board] for (id, m), t in self._totals.items() if m == mode and t[board]}
            self._expect(f"the {mode} {board} board", found, wanted)


def _total(info, earned):
    if info.format == "arena":
        doubled = (earned[max(n - 2, 0) : n] == [1, 1] for n in range(len(earned)))
        return sum(2 * share * (1 + double) for share, double in zip(earned, doubled, strict=True))
    if info.format == "league":
        missed = [MODES[info.mode].opening_score] * (info.rounds - len(earned))
        return sum(sorted(earned + missed)[info.drop :]) if len(earned) <= info.rounds else None
    return sum(earned)


def _moved(player):
    return any(move != "finish" for move in player.moves)


def _races_of(table):
    return [*table.drawn, *filter(None, [table.race])]
