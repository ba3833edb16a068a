"""Tournaments for tests: pure ones played on paper, and real ones played over the wire."""

import asyncio
from itertools import count

from samedeal_protocol.games import MODES
from samedeal_protocol.settings import Choices
from samedeal_server.races.rules.ranking import Showing, ranks
from samedeal_server.tournaments.rules import course, organising
from samedeal_server.tournaments.rules.courses import course_of
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.standings import standings_of
from samedeal_server.tournaments.rules.state import Entry, SeatResult, TournamentState
from samedeal_server.values import Moment

NOW = Moment(1000)
CODES = (f"R{number}" for number in count())


def entry(number):
    return Entry(id=f"p{number}", name=f"Player {number}")


def lobby(format, players, rounds=5, mode="aces-up", **fields):
    """Its players are p0, p1 and so on."""
    return TournamentState(
        code="T23456",
        name="Friday",
        format=format,
        mode=mode,
        settings=Choices().settings(mode, 500),
        planned=rounds,
        organisers=("host",),
        recovery="",
        caster_key="",
        touched_at=NOW.now,
        entries=tuple(map(entry, range(players))),
        **{"pause": 0, **fields},
    )


def started(format, players, rounds=5, ratings=None, **fields):
    state = organising.start(lobby(format, players, rounds, **fields), NOW.now)
    own = course_of(state)
    return own.advance(own.begin(state, ratings or {}, NOW), NOW)


def paired(state):
    """The tournament with its next round, or its replays, under way."""
    if drawn := course.tables_to_rerun(state):
        return course.with_reruns(state, drawn, CODES)
    return course.with_round(state, FORMATS[state.format].pairer(state)(), CODES)


def raced(state, outcome, moment=NOW):
    """Close every open race. `outcome(entry)` is a score, a score and time, or None if absent."""
    results = {}
    for match in (match for match in state.present if match.racing):
        showings = [_showing(state, outcome(number)) for number in match.seats]
        results[match.race] = [
            SeatResult(rank, s.score, s.time, s.moved, s.moved)
            for rank, s in zip(ranks(showings), showings, strict=True)
        ]
    own = course_of(state)
    return own.advance(own.record(state, results), moment)


def played(state, *scores):
    """One more round, with a score for each entry."""
    return raced(paired(state), scores.__getitem__)


def table(state):
    """The standings as (rank, id, points, *tie-breaks)."""
    return [(r.rank, r.player.id, r.points, *r.tiebreaks) for r in standings_of(state)]


def _showing(state, outcome):
    if outcome is None:
        return Showing(False, MODES[state.mode].opening_score, False, 0)
    score, time = outcome if isinstance(outcome, tuple) else (outcome, 0)
    return Showing(True, score, False, time)


async def organise(organiser, players=(), *, start=True, **fields):
    """The reply to creating a tournament without waits, which these players have entered."""
    quick = {"name": "Friday", "mode": "aces-up", "deal": "any", "pause": 0, "countdown": 0}
    created = await organiser.ok("create_tournament", **{"format": "swiss", **quick, **fields})
    for player in players:
        await player.ok("join_tournament", tournament=created["tournament"])
    if start:
        await organiser.ok("start_tournament", tournament=created["tournament"])
    return created


async def next_race(player, known=()):
    """The code of a running race that the player has been pushed and is not among `known`."""
    board = await player.until(
        lambda m: m["type"] == "board" and m["player"] == player.id and m["race"] not in known
    )
    return board["race"]


async def finish_with(player, race, score):
    if (await player.score(race, score))["status"] == "playing":
        await player.play(race, "finish")


async def play_rounds(code, scores):
    """Each player scores the same in every race until the end. Gives the races of each."""

    async def play(player, score):
        races = []

        def news(m):
            if m["type"] == "board":
                return m["player"] == player.id and m["race"] not in races
            return (m["type"], m.get("tournament"), m.get("phase")) == ("tournament", code, "over")

        while (message := await player.until(news, 60))["type"] == "board":
            races.append(message["race"])
            await finish_with(player, message["race"], score)
        return races

    return await asyncio.gather(*(play(player, score) for player, score in scores.items()))


def by_player(tournament, field):
    return {row["player"]["id"]: row[field] for row in tournament["standings"]}
