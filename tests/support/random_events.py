"""Tournaments played on paper by an unreliable crowd, for properties that hold in every format.

A format takes part by its line in `PLAYS`: a function that plays an `Event` to its end.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from random import Random

from samedeal_protocol.errors import Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.tournaments.rules import course, entries, organising
from samedeal_server.tournaments.rules.state import TournamentState
from tests.support.tournaments import NOW, entry, paired, raced, started

EVENTS = 150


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
            self.state = course.advance(self.random.choice(deeds)(), NOW)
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


PLAYS = {"series": in_rounds, "swiss": in_rounds, "knockout": in_rounds}


@cache
def events(format):
    """The same ones in every run, and shared by all the properties."""
    return [PLAYS[format](format, Random(seed)) for seed in range(EVENTS)]
