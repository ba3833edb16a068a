"""The Same Deal SDK: play, watch and organise races from Python."""

from samedeal.bots import play_out
from samedeal.client import Client, connect
from samedeal.link import ConnectionLost
from samedeal.race import Race
from samedeal_protocol.errors import ErrorCode, Refusal

__all__ = ["Client", "ConnectionLost", "ErrorCode", "Race", "Refusal", "connect", "play_out"]
