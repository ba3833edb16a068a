"""Requests that the solver answers."""

from typing import Literal, TypeAlias

from samedeal_protocol.requests.races import AboutRace


class GetHint(AboutRace):
    """One seat only. Answered by `hint`."""

    type: Literal["hint"] = "hint"


SolvingRequest: TypeAlias = GetHint
