"""Hints: a line from one position, as advice for each position along it."""

from hashlib import blake2b
from typing import NamedTuple, TypeAlias

from samedeal_protocol.games import Move, Position
from samedeal_server.solver.lines import Verdict, positions_along
from samedeal_server.solver.solve import solve


class Advice(NamedTuple):
    move: Move | None
    winning: bool | None
    best: int


Plan: TypeAlias = dict[str, Advice]
"""By fingerprint. Hints that keep to one plan cannot loop, as two searches' first moves could."""


def fingerprint(position: Position) -> str:
    return blake2b(repr(position).encode(), digest_size=12).hexdigest()


def plan_of(start: Position, verdict: Verdict) -> Plan:
    """It leaves out an end that is not proven dead: a search from there may yet do better."""
    moves = (*verdict.line, None) if verdict.winnable is False or not verdict.line else verdict.line
    return {
        fingerprint(position): Advice(move, verdict.winnable, verdict.best)
        for position, move in zip(positions_along(start, verdict.line), moves, strict=False)
    }


def make_plan(start: Position, nodes: int) -> Plan:
    return plan_of(start, solve(start, nodes))
