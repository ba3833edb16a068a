"""The Same Deal SDK: play, watch and organise races from Python."""

from samedeal.bots import play_out
from samedeal.challenge import Challenge
from samedeal.client import Client, connect
from samedeal.link import ConnectionLost
from samedeal.options import ChallengeOptions, RaceOptions, TournamentOptions
from samedeal.race import Race
from samedeal.tournament import Tournament
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.races import Board
from samedeal_protocol.excerpts import Window
from samedeal_protocol.settings import Strength

__all__ = [
    "Board",
    "Challenge",
    "ChallengeOptions",
    "Client",
    "ConnectionLost",
    "ErrorCode",
    "Race",
    "RaceOptions",
    "Refusal",
    "Strength",
    "Tournament",
    "TournamentOptions",
    "Window",
    "connect",
    "play_out",
]
