"""Aces Up by sight: discard what can go, and use the gaps well."""

from random import Random

from samedeal_protocol.games import AcesUpView, Move
from samedeal_protocol.games.aces_up import ACE, DISCARDS, HEIGHT, SHIFTS, AcesUp
from samedeal_protocol.settings import Strength

LOOKAHEAD = 150
"""Positions that the strongest bot weighs for one move."""
HASTE: dict[Strength, float] = {"easy": 0.15, "medium": 0.02, "hard": 0}
"""How often a bot deals without looking."""


def choose(strength: Strength, view: AcesUpView, moves: list[Move], random: Random) -> Move | None:
    discards = [move for move in moves if move in DISCARDS]
    # Moving a card that lies alone uncovers nothing, and could go on for ever.
    shifts = [m for m in moves if m in SHIFTS and len(view.columns[SHIFTS[m][0]]) > 1]
    deal = "d" if "d" in moves else None
    if strength == "hard" and (discards or shifts):
        return _plan(view, moves) or deal
    if deal and random.random() < HASTE[strength]:
        return deal
    if discards:
        return random.choice(discards)
    if strength == "easy" and shifts:
        return random.choice(shifts)
    return max(shifts, key=lambda move: HEIGHT[view.columns[SHIFTS[move][0]][-1]], default=deal)


def _plan(view: AcesUpView, moves: list[Move]) -> Move | None:
    """The first move toward the best table that can be reached before the next deal."""
    offered = {SHIFTS[move][0] for move in moves if move in SHIFTS}
    has_gap = not all(view.columns)
    # A view does not name its mode: a gap that some top card may not fill shows the strict one.
    strict = has_gap and any(pile and c not in offered for c, pile in enumerate(view.columns))
    start = AcesUp(view.columns, (), strict)
    first_moves: dict[AcesUp, Move | None] = {start: None}
    ahead = [start]
    for position in ahead:
        if len(ahead) > LOOKAHEAD:
            break
        for move in position.legal:
            if move in SHIFTS and not _is_worth_trying(position, move):
                continue
            if (after := position.play(move)) not in first_moves:
                first_moves[after] = first_moves[position] or move
                ahead.append(after)
    best = max(ahead, key=_promise) if view.stock else max(ahead, key=_yield)
    return first_moves[best]


def _is_worth_trying(position: AcesUp, shift: Move) -> bool:
    source, target = SHIFTS[shift]
    return len(position.columns[source]) > 1 and target == position.columns.index(())


def _promise(position: AcesUp) -> float:
    """Higher for fewer cards, and for fewer that lie under one which is harder to discard.

    The weights were tuned by self-play.
    """
    burden = 0.0
    for pile in position.columns:
        burden += 0.45 * len(pile) ** 0.5
        for depth, card in enumerate(pile):
            height = HEIGHT[card] / 13
            if HEIGHT[card] == ACE:
                burden += depth and 1.6 + 0.8 * depth
            else:
                burden += 0.9 + height * (0.1 + 0.7 * depth if depth else -0.45)
    return -burden


def _yield(position: AcesUp) -> tuple[int, bool]:
    """After the last deal nothing is left to chance."""
    return position.score, position.won
