"""Protocol 1. Its clients drop a whole message for one value that they do not know.

So a newer value becomes its field's stand-in. If the field has none, the list that holds it leaves
the row out, and if no list holds it, the message is not sent.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from pydantic_core import from_json, to_json

from samedeal_protocol.errors import ErrorCode, Refusal


class Known(NamedTuple):
    """The values that a field could have in protocol 1. They never change."""

    values: tuple[str, ...]
    stand_in: str | None = None


Vocabulary: TypeAlias = dict[str, Known]

RACES: Vocabulary = {
    "mode": Known(("aces-up", "aces-up-strict", "vegas-3", "vegas-1")),
    "game": Known(("aces-up", "vegas")),
    "board": Known(("rating", "wins", "best", "bankroll", "daily")),
    "period": Known(("day", "week", "all")),
    "format": Known(("series", "swiss", "knockout")),
    "phase": Known(("lobby", "countdown", "running", "over", "cancelled")),
    "kind": Known(("casual", "quick", "daily", "tournament"), "casual"),
    "source": Known(("server", "seed", "deck", "replay"), "replay"),
    "ending": Known(("all_stopped", "time_limit", "idle_limit"), "time_limit"),
    "status": Known(("playing", "won", "finished"), "finished"),
    "strength": Known(("easy", "medium", "hard"), "hard"),
    "deal": Known(("winnable", "any"), "winnable"),
    "undo": Known(("free", "safe", "off"), "safe"),
    "watch": Known(("open", "fog", "sealed"), "sealed"),
    "outcome": Known(
        ("won", "still_winnable", "lost", "unwinnable", "not_proven", "pending"), "not_proven"
    ),
}
TOURNAMENTS: Vocabulary = RACES | {
    "phase": Known(("lobby", "running", "over", "cancelled")),
    "status": Known(("active", "absent", "withdrawn", "eliminated", "removed"), "absent"),
    "tiebreaks": Known(("time", "buchholz", "sonneborn_berger")),
}
BY_TYPE = {
    **dict.fromkeys(("race", "board", "scores", "record", "live_races", "frames"), RACES),
    **dict.fromkeys(("analysis", "queued", "leaderboard", "profile"), RACES),
    **dict.fromkeys(("tournament", "tournaments"), TOURNAMENTS),
}
"""Any other type holds no such value, or is itself newer, and old clients pass over it."""


class TooNew(Refusal):
    def __init__(self) -> None:
        super().__init__(ErrorCode.NOT_ALLOWED, "this needs protocol 2; upgrade your client")


def translated(json: bytes) -> bytes:
    """A message as protocol 1 has it, or `TooNew`."""
    message = from_json(json)
    if (vocabulary := BY_TYPE.get(message["type"])) is None:
        return json
    return json if (old := _older(message, vocabulary)) == message else to_json(old)


def can_show(fields: Mapping[str, object]) -> bool:
    """Whether a request with these fields, or about a subject with them, could be answered."""
    try:
        _older(dict(fields), RACES)
    except TooNew:
        return False
    return True


def _older(value: Any, vocabulary: Vocabulary, known: Known | None = None) -> Any:
    if isinstance(value, dict):
        return {name: _older(v, vocabulary, vocabulary.get(name)) for name, v in value.items()}
    # A list of moves or cards can be very long, and has nothing to look for.
    if isinstance(value, list) and (known or any(isinstance(row, dict) for row in value[:1])):
        rows = []
        for row in value:
            try:
                rows.append(_older(row, vocabulary, known))
            except TooNew:
                if not isinstance(row, dict):
                    raise
        return rows
    if known and isinstance(value, str) and value not in known.values:
        if known.stand_in is None:
            raise TooNew
        return known.stand_in
    return value
