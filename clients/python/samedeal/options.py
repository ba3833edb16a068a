"""Keyword arguments, typed. One that is left out takes the server's default."""

from typing import TypedDict

from samedeal_protocol.events.ladder import Period
from samedeal_protocol.games import Undo
from samedeal_protocol.settings import DealKind, Watch


class _Rules(TypedDict, total=False):
    deal: DealKind
    time_limit: float
    idle_limit: float
    countdown: float
    undo: Undo
    watch: Watch
    listed: bool


class _Settings(_Rules, total=False):
    seats: int


class ChallengeOptions(_Rules, total=False):
    open_for: float


class RaceOptions(_Settings, total=False):
    running_total: bool
    seed: str
    deck: str


class TournamentOptions(_Settings, total=False):
    rounds: int
    pause: float
    starts_at: int
    approval: bool
    round_length: float
    drop: int
    repeat: bool
    duration: float
    caster_delay: float


class PageOptions(TypedDict, total=False):
    period: Period
    offset: int
    limit: int
    around_me: bool
    day: str
