"""Tournaments played on paper by an unreliable crowd, for properties that hold in every format.

A format takes part by its line in `PLAYS`: a function that plays an `Event` to its end.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from random import Random

from samedeal_protocol.errors import Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.deals.rules import Deal
from samedeal_server.tournaments.rules import arena, entries, league, organising
from samedeal_server.tournaments.rules.courses import course_of
from samedeal_server.tournaments.rules.formats import PAIRED
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import Moment
from tests.support.tournaments import CODES, NOW, entry, paired, raced, started

EVENTS = 150
DEAL = Deal.from_seed("any", "server")


@dataclass
class Event:
    """What happened, noted apart from the tournament's own accounts. Entries go by number."""

    random: Random
    state: TournamentState
    moves: dict[int, int] = field(default_factory=dict)
    """In how many races each entry made a move."""
    dealt: list[tuple[TournamentState, TournamentState]] = field(default_factory=list)
    """The tournament just before and after each pairing."""
    walkouts: list[tuple[int, int]] = field(default_factory=list)
    """Each entry that left during its race, with the round."""

    def outcome(self, number):
        """Every third entry hardly ever turns up, and scores are close so that ties are common."""
        if self.random.random() < (0.15 if number % 3 else 0.8):
            return None
        self.moves[number] = self.moves.get(number, 0) + 1
        return self.random.randrange(3), self.random.choice((1, 900, 590_000))

    def meddle(self):
        """Somebody may leave, be removed, come back, enter late or change device."""
        state, number = self.state, self.random.randrange(len(self.state.entries))
        someone, lender = state.entries[number], Player(id=f"x{self.random.random()}", name="Lent")
        deeds = (
            lambda: entries.withdraw(state, someone.id),
            lambda: organising.remove(state, someone.id),
            lambda: entries.join(state, someone),
            lambda: entries.join(state, entry(number)),
            lambda: entries.join(state, entry(len(state.entries))),
            lambda: entries.claim(organising.issue_key(state, someone.id, "k"), lender, "k"),
            lambda: entries.claim(state, entry(number).player, None),
            lambda: entries.relabel(state, Player(id=someone.id, name=f"Named by {someone.id}")),
            *[lambda: state] * 4,
        )
        with suppress(Refusal):
            self.state = course_of(state).advance(self.random.choice(deeds)(), NOW)
        if state.race_of(number) and someone.active and not self.state.entries[number].active:
            self.walkouts.append((number, len(state.rounds)))


def in_rounds(format, random):
    event = Event(
        random, started(format, random.choice((2, 3, 4, 5, 5, 6, 7, 9)), random.randint(1, 5))
    )
    while not event.state.ended:
        before, event.state = event.state, paired(event.state)
        if len(event.state.rounds) > len(before.rounds):
            event.dealt.append((before, event.state))
        for _ in range(3):
            event.meddle()
        event.state = raced(event.state, event.outcome)
        event.meddle()
    return event


def in_a_league(format, random):
    rounds = random.randint(1, 5)
    plan = {"round_length": 60, "drop": random.randrange(rounds)}
    event = Event(random, started(format, random.choice((2, 3, 5, 9)), rounds, **plan))
    while not event.state.ended:
        event.state, challenge = league.opened(event.state, next(CODES), DEAL, NOW.now)
        for number in event.state.active:
            event.meddle()
            if event.state.entries[number].active and random.random() < 0.8:
                event.state, _ = league.with_attempt(
                    event.state, challenge, number, next(CODES), NOW
                )
        event.state = raced(league.closed(event.state, NOW.now), event.outcome)
        event.meddle()
    return event


def in_an_arena(format, random):
    event = Event(random, started(format, random.choice((2, 3, 4, 5, 9)), duration=60))
    for now in range(NOW.now, NOW.now + 60_000, 9000):
        before = event.state
        if pairing := arena.pairs_due(before, now):
            event.state = arena.with_tables(before, pairing, CODES)
            event.dealt.append((before, event.state))
        event.meddle()
        event.state = raced(event.state, event.outcome, Moment(now))
        event.meddle()
    event.state = arena.advance(event.state, Moment(NOW.now + 60_000))
    return event


PLAYS = {**dict.fromkeys(PAIRED, in_rounds), "league": in_a_league, "arena": in_an_arena}


@cache
def events(format):
    """The same ones in every run, and shared by all the properties."""
    return [PLAYS[format](format, Random(seed)) for seed in range(EVENTS)]
