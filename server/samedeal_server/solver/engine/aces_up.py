"""The engine's options in Aces Up: the tables that could be dealt on next."""

from samedeal_protocol.games import MODES, Move
from samedeal_protocol.games.aces_up import DISCARDS, SHIFTS, AcesUp
from samedeal_protocol.games.seen import SeenAcesUp
from samedeal_server.solver.aces_up import numbered
from samedeal_server.solver.engine.options import Option, ending
from samedeal_server.solver.engine.weights import weights_of
from samedeal_server.solver.kernel.aces_up_playouts import AcesUpPlayouts
from samedeal_server.solver.lines import Line

MOST_TABLES = 400
"""Searched for one round."""
MOST_OPTIONS = 6
LAST_DEAL = 4
MOST_KEEPS = 24
UNWEIGHED = -(1 << 22)
"""The promise of keeping a card, which the rule of thumb never does."""
PRIZE = MODES["aces-up"].winning_score, 60
"""A win scores only one more than a near miss, and people play for it."""


def options(seen: SeenAcesUp) -> list[Option]:
    return _options_from(seen, AcesUp(seen.columns, (), seen.strict))


def options_after(seen: SeenAcesUp, move: Move) -> list[Option]:
    """The ways to go on that begin with this move, to be played out but not spelled."""
    table = AcesUp(seen.columns, (), seen.strict)
    return [_dealing(seen, table, ())] if move == "d" else _options_from(seen, table.play(move))


def _options_from(seen: SeenAcesUp, start: AcesUp) -> list[Option]:
    ways = _ways(start)
    if not seen.stock:
        best = max(ways, key=lambda table: (table.score, table.won))
        return [ending(best.score, ways[best] if best.won else (*ways[best], "finish"))]
    found = [_dealing(seen, table, line) for table, line in ways.items()]
    found = sorted(found, key=lambda option: -option.promise)[:MOST_OPTIONS]
    if seen.stock == LAST_DEAL:
        for table, line in _keeps(start).items():
            found.append(_dealing(seen, table, line)._replace(description=(UNWEIGHED, 0, [])))
    return found


def _keeps(start: AcesUp) -> dict[AcesUp, Line]:
    """A way to each table that has a discard left, the emptiest first.

    A high card that is kept may discard another later. That was found to pay only at the last deal.
    """
    ways: dict[AcesUp, Line] = {start: ()}
    ahead, reached = [start], {frozenset(start.columns)}
    for table in ahead:
        for after, move in ((table.play(move), move) for move in table.legal):
            if frozenset(after.columns) not in reached and len(ways) < MOST_TABLES:
                reached.add(frozenset(after.columns))
                ways[after] = (*ways[table], move)
                ahead.append(after)
    keeping = [table for table in ways if any(move in DISCARDS for move in table.legal)]
    return {table: ways[table] for table in sorted(keeping, key=lambda t: -t.score)[:MOST_KEEPS]}


def _ways(start: AcesUp) -> dict[AcesUp, Line]:
    """A way to each table with no discard left. Tables that differ only in order count as one."""
    ways: dict[AcesUp, Line] = {}
    reached = set()
    ahead: list[tuple[AcesUp, Line]] = [(start, ())]
    for table, line in ahead:
        while discard := next((move for move in table.legal if move in DISCARDS), None):
            table, line = table.play(discard), (*line, discard)
        if (columns := frozenset(table.columns)) in reached or len(ways) == MOST_TABLES:
            continue
        reached.add(columns)
        ways[table] = line
        for move in table.legal:
            source, target = SHIFTS[move]
            if len(table.columns[source]) > 1 and target == table.columns.index(()):
                ahead.append((table.play(move), (*line, move)))
    return ways


def _dealing(seen: SeenAcesUp, table: AcesUp, line: Line) -> Option:
    kernel = AcesUpPlayouts(
        weights_of("aces-up-strict" if seen.strict else "aces-up"),
        numbered(seen.unseen),
        [numbered(column) for column in table.columns],
        seen.stock,
        seen.strict,
    )
    return Option(lambda: (*line, "d"), kernel.play_out, kernel.described(), PRIZE)
