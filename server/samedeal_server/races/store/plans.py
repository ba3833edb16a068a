"""What a house expert means to do next, so that any node can take its turn.

`sd:race:{CODE}:plan:BOT` holds the number of moves that the bot had made, and then the moves that
it planned. One that is lost is worked out again.
"""

from samedeal_protocol.games import Move
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.store.races import race_key
from samedeal_server.store.store import Store

LIFE = 600
"""Seconds."""


async def save(store: Store, code: str, bot: str, seq: int, moves: tuple[Move, ...]) -> None:
    await store.call("SET", _key(code, bot), " ".join([str(seq), *moves]), "EX", LIFE)


async def still_to_make(store: Store, code: str, bot: str, seat: Seat) -> list[Move]:
    """The rest of the plan, if the seat has kept to it."""
    start, *moves = (await store.call("GET", _key(code, bot)) or "0").split()
    made = [line.move for line in seat.moves[int(start) :]]
    kept_to = int(start) <= seat.seq and made == moves[: len(made)]
    return moves[len(made) :] if kept_to else []


def _key(code: str, bot: str) -> str:
    return f"{race_key(code)}:plan:{bot}"
