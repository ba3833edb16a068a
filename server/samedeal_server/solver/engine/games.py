"""Each game's options, by what is seen of it."""

from types import ModuleType

from samedeal_protocol.games import Move, Seen
from samedeal_protocol.games.seen import SeenAcesUp, SeenVegas
from samedeal_server.solver.engine import aces_up, vegas
from samedeal_server.solver.engine.options import Option

GAMES: dict[type, ModuleType] = {SeenAcesUp: aces_up, SeenVegas: vegas}


def options(seen: Seen) -> list[Option]:
    """At least one, the most promising first."""
    return sorted(_game_of(seen).options(seen), key=lambda option: -option.promise)


def options_after(seen: Seen, move: Move) -> list[Option]:
    return sorted(_game_of(seen).options_after(seen, move), key=lambda option: -option.promise)


def _game_of(seen: Seen) -> ModuleType:
    if type(seen) not in GAMES:
        raise TypeError("the engine takes only what a player has seen")
    return GAMES[type(seen)]
