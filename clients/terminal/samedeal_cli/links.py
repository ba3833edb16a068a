"""Where a code or a link leads, for a person or a bot."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

from samedeal import ErrorCode, Race, Refusal
from samedeal_protocol.games import MODES, ModeName

T = TypeVar("T")


async def first_found(ways: Mapping[str, Callable[[], Awaitable[T]]], kind: str | None) -> T:
    """By the kind that a link names. A bare code does not say, so each is tried."""
    if kind and kind not in ways:
        raise Refusal(ErrorCode.NOT_FOUND, "that is the link of a player, not of a game")
    if kind:
        return await ways[kind]()
    for way in ways.values():
        try:
            return await way()
        except Refusal as refusal:
            if refusal.code != ErrorCode.NOT_FOUND:
                raise
    raise Refusal(ErrorCode.NOT_FOUND, "no race, tournament or challenge has that code")


def is_attempt(race: Race) -> bool:
    return race.info.kind in ("challenge", "daily") and race.info.challenge is not None


def challenge_behind(race: Race) -> str | None:
    """The challenge that a lobby has become, or that somebody else's attempt is at."""
    leads_on = race.info.phase == "cancelled" or (is_attempt(race) and not race.me)
    return race.info.challenge if leads_on else None


def daily_of(path: str, usual: ModeName) -> tuple[ModeName, str | None]:
    """The mode and the day in what follows `/daily/`. Either may be left out."""
    name, _, day = path.partition("/")
    mode = next((mode for mode in MODES if mode == (name or usual)), None)
    if mode is None:
        raise Refusal(ErrorCode.NOT_FOUND, "that game has no daily deal")
    return mode, day or None
