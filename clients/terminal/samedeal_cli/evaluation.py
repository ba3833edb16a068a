"""Playing a strategy through a deal with no server, and what many such games add up to."""

import statistics
import time
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from samedeal import Board
from samedeal.bots import Chooser
from samedeal_cli.decks import Entry
from samedeal_cli.running import run
from samedeal_cli.strategy import StrategyFault, checked_move, load, strength_named
from samedeal_protocol.games import MODES, Game, ModeName, Move
from samedeal_protocol.strategies import STRATEGIES

MOST_MOVES = 5000
FEWEST = 30
"""Deals, for a mean to be given an interval."""
Z = statistics.NormalDist().inv_cdf(0.975)


class Played(NamedTuple):
    score: int
    won: bool
    moves: list[Move]
    seconds: float
    """Of this process's CPU, spent choosing."""


def play(
    spec: str, mode: ModeName, entry: Entry, before_move: Callable[[], object] = lambda: None
) -> Played:
    """Raises `StrategyFault`."""
    game = Game(MODES[mode].deal(entry.deck(mode)), "off")
    return run(_played(_chooser(spec, mode, entry.text), game, before_move))


def _chooser(spec: str, mode: ModeName, seed: str) -> Chooser:
    if not (strength := strength_named(spec)):
        return load(spec)
    if strength == "expert":
        from samedeal_server.solver.expert import Expert

        return Expert(mode)
    random = Random(seed)
    return lambda board: STRATEGIES[strength](board, random)


async def _played(choose: Chooser, game: Game, before_move: Callable[[], object]) -> Played:
    moves: list[Move] = []
    seconds = 0.0
    while game.status == "playing":
        if len(moves) == MOST_MOVES:
            last = " ".join(moves[-6:])
            raise StrategyFault(f"had not ended after {MOST_MOVES:,} moves; the last were {last}")
        board = Board(
            race="",
            player="",
            seq=len(moves),
            score=game.position.score,
            status=game.status,
            stuck=game.position.stuck,
            legal=game.legal,
            board=game.position.view(),
        )
        before_move()
        began = time.process_time()
        moves.append(await checked_move(choose, board))
        seconds += time.process_time() - began
        game = game.play(moves[-1])
    return Played(game.position.score, game.status == "won", moves, seconds)


def summary(name: str, games: Sequence[Played]) -> str:
    wins, moves = sum(game.won for game in games), sum(len(game.moves) for game in games)
    low, high = wilson(wins, len(games))
    return (
        f"{name}: score {_mean([game.score for game in games])}, "
        f"won {wins / len(games):.1%} ({low:.1%} to {high:.1%}), "
        f"{moves / len(games):.0f} moves a game, "
        f"{1000 * sum(game.seconds for game in games) / moves:.2f} ms a move"
    )


def comparison(names: Sequence[str], pairs: Sequence[Sequence[Played]]) -> str:
    """Deal by deal, so that the luck which both shared is no part of the interval."""
    leads = [one.score - other.score for one, other in pairs]
    wins = [100 * (one.won - other.won) for one, other in pairs]
    lead, margin = statistics.fmean(leads), margin_of(leads)
    verdict = "These deals do not tell them apart."
    if margin is None:
        verdict = "These are too few deals to tell them apart."
    elif abs(lead) > margin:
        verdict = f"{names[lead < 0]} scores more."
    return (
        f"Difference: score {_mean(leads, '+')}, won {_mean(wins, '+')} percentage points; "
        f"ahead on {sum(each > 0 for each in leads)}, level on {leads.count(0)}, "
        f"behind on {sum(each < 0 for each in leads)}\n{verdict}"
    )


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which holds when wins are few."""
    middle = (wins + Z * Z / 2) / (games + Z * Z)
    margin = Z * (wins * (games - wins) / games + Z * Z / 4) ** 0.5 / (games + Z * Z)
    return max(middle - margin, 0), min(middle + margin, 1)


def margin_of(values: Sequence[float]) -> float | None:
    """Half of a 95% interval for the mean. The normal curve is no guide for a handful of deals."""
    return Z * statistics.stdev(values) / len(values) ** 0.5 if len(values) >= FEWEST else None


def _mean(values: Sequence[int], sign: str = "") -> str:
    mean, margin = f"{statistics.fmean(values):{sign}.2f}", margin_of(values)
    return mean if margin is None else f"{mean} ± {margin:.2f}"
