"""Solving Aces Up: from a position to the search, and from its steps to tidy moves."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from samedeal_protocol.cards import SUITS, Pile
from samedeal_protocol.games import Move
from samedeal_protocol.games.aces_up import ACE, COLUMNS, DISCARDS, HEIGHT, SHIFTS, AcesUp
from samedeal_server.solver.kernel.aces_up import AcesUpSearch
from samedeal_server.solver.lines import Finding, Line

STEPS = [f"x{a}" if a == b else f"t{a}>t{b}" for a in range(1, 5) for b in range(1, 5)] + ["d"]


def search(start: AcesUp, nodes: int) -> Finding:
    columns = [numbered(column) for column in start.columns]
    kernel = AcesUpSearch(columns, numbered(start.stock), start.strict)
    kernel.run(max(nodes // 2, 1), True)
    lost = _ends_in_deadlock(start.stock)
    if not kernel.won and not lost:
        kernel.run(nodes - kernel.nodes, False)
        lost = not kernel.cut_short
    spell = partial(_tidied, start, [STEPS[step] for step in kernel.line])
    return Finding(kernel.won or (False if lost else None), kernel.best, spell, kernel.nodes)


def numbered(pile: Pile) -> list[int]:
    return [SUITS.index(card[1]) * 16 + HEIGHT[card] for card in pile]


def _ends_in_deadlock(stock: Pile) -> bool:
    """A last deal of four suits leaves no discard and no gap, so only the four Aces can win."""
    last = stock[-COLUMNS:]
    return len({card[1] for card in last}) == COLUMNS and any(HEIGHT[c] != ACE for c in last)


def _tidied(position: AcesUp, line: Sequence[Move]) -> Line:
    moves: list[Move] = []
    for _, group in groupby(line, key="d".__eq__):
        stretch, start, shifted = list(group), position, set()
        for move in stretch:
            if move in SHIFTS:
                shifted.add(position.top(SHIFTS[move][0]))
            position = position.play(move)
        wanders = sum(move in SHIFTS for move in stretch) > len(shifted)
        moves += _shortest(start, position, shifted) if wanders else stretch
    return tuple(moves)


def _shortest(start: AcesUp, goal: AcesUp, shifted: set[str]) -> Line:
    """The fewest moves between two positions of one round, shifting only these cards."""
    kept = {card for column in goal.columns for card in column}
    ways: dict[AcesUp, Line] = {start: ()}
    ahead = deque([start])
    while goal not in ways:
        position = ahead.popleft()
        legal = position.legal
        # Within a round, a discard that is going to be made loses nothing by being made first.
        moves = [m for m in legal if m in DISCARDS and position.top(DISCARDS[m]) not in kept][:1]
        for move in moves or [
            m for m in legal if m in SHIFTS and position.top(SHIFTS[m][0]) in shifted
        ]:
            if (after := position.play(move)) not in ways:
                ways[after] = (*ways[position], move)
                ahead.append(after)
    return ways[goal]
