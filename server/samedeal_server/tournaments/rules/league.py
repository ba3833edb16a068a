"""The course of a league: rounds as in any other format, but each stays open for a set time."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.settings import Choices
from samedeal_server.challenges.rules.attempts import attempt_at
from samedeal_server.challenges.rules.state import ChallengeState, attempt_settings
from samedeal_server.deals.rules import Deal
from samedeal_server.races.rules.state import RaceState
from samedeal_server.tournaments.rules import course
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.formats.league import to_play
from samedeal_server.tournaments.rules.state import Match, Round, TournamentState
from samedeal_server.values import Moment, milliseconds

begin, record = course.begin, course.record


def advance(state: TournamentState, moment: Moment) -> TournamentState:
    return state if state.round_is_open else course.advance(state, moment)


def deadline(state: TournamentState, moment: Moment) -> int | None:
    if course.has_chores(state) or bots_to_seat(state) or wants_next_season(state):
        return course.AT_ONCE
    if state.round_is_open:
        return course.AT_ONCE if is_cut_short(state) else state.rounds[-1].closes_at
    return course.deadline(state, moment)


def deals_wanted(state: TournamentState) -> int:
    """A reserve would expire before a long round ends."""
    return 0 if state.round_is_open else course.deals_wanted(state)


def is_cut_short(state: TournamentState) -> bool:
    return state.ended or state.ended_early


def must_close(state: TournamentState, now: int) -> bool:
    return state.round_is_open and (is_cut_short(state) or now >= (state.rounds[-1].closes_at or 0))


def bots_to_seat(state: TournamentState) -> list[int]:
    return [n for n in to_play(state) if state.entries[n].strength and not is_cut_short(state)]


def wants_next_season(state: TournamentState) -> bool:
    """The seasons stop when no person has played one, or the organiser has cut it short."""
    if not (state.repeat and state.phase == "over") or state.next or state.ended_early:
        return False
    return any(not state.entries[n].strength for n in FORMATS["league"].played(state))


def opened(
    state: TournamentState, code: str, deal: Deal, now: int
) -> tuple[TournamentState, ChallengeState]:
    """The league with its next round open, and that round's challenge."""
    challenge = ChallengeState(
        code=code,
        kind="league",
        mode=state.mode,
        settings=attempt_settings(state.mode, Choices(), state.settings),
        deal=deal,
        made_at=now,
        closes_at=now + milliseconds(state.round_length or 0),
        tournament=state.code,
        name=state.name,
        round=len(state.rounds) + 1,
    )
    round = Round(matches=(), challenge=code, closes_at=challenge.closes_at, open=True)
    return state.but(rounds=(*state.rounds, round), next_round_at=None), challenge


def closed(state: TournamentState, now: int) -> TournamentState:
    round = state.rounds[-1]
    return state.with_round(round.but(open=False, closes_at=min(round.closes_at or now, now)))


def require_member(state: TournamentState, player: str) -> int:
    number = state.number_of(player)
    if number is None or state.entries[number].status in ("withdrawn", "removed"):
        raise Refusal(ErrorCode.NOT_ALLOWED, "this round is for the league's members")
    return number


def attempt_of(state: TournamentState, challenge: str, number: int) -> str | None:
    """An entry has one in each round, whichever device holds it."""
    rounds = (round for round in state.rounds if round.challenge == challenge)
    return next((m.race for round in rounds for m in round.matches if m.seats == (number,)), None)


def with_attempt(
    state: TournamentState, challenge: ChallengeState, number: int, code: str, moment: Moment
) -> tuple[TournamentState, RaceState]:
    round, entry = state.rounds[-1], state.entries[number]
    if round.challenge != challenge.code or not round.open or must_close(state, moment.now):
        raise Refusal(ErrorCode.WRONG_PHASE, "this round has closed")
    race = attempt_at(challenge, code, entry.player, moment)
    race = race.but(entrants=(entry.entrant,), tournament=state.code)
    state = state.with_round(round.but(matches=(*round.matches, Match(seats=(number,), race=code))))
    return state.with_entry(number, status="active"), race
