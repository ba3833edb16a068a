"""Solving Vegas: from a position to the search, and from its steps to tidy moves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from samedeal_protocol.cards import CARDS, RANK, SUITS, Card, Pile
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.games import Move
from samedeal_protocol.games.vegas import PAYOUT, STAKE, Vegas
from samedeal_protocol.games.vegas_moves import FOUNDATION, MOVES, WASTE
from samedeal_protocol.games.vegas_tableau import SUIT, TAKES
from samedeal_server.solver.kernel.vegas import VegasSearch, unpack
from samedeal_server.solver.lines import Finding, Line

BLACK_FIRST = "SCHD"
NUMBER = {card: (RANK[card] - 1) * 4 + BLACK_FIRST.index(card[1]) for card in CARDS}
CARD = {number: card for card, number in NUMBER.items()}

SORTIES = 12
SHARE = 64
"""Each sortie may spend this fraction of the budget."""
NOISE = 30


class CardMove(NamedTuple):
    card: Card
    homeward: bool


def search(start: Vegas, nodes: int) -> Finding:
    kernel = _kernel_for(start)
    # A search that starts badly can spend its whole budget below that start, so some short ones
    # in other orders come first.
    for sortie in range(SORTIES + 1):
        left = nodes - kernel.nodes
        kernel.run(left if sortie == SORTIES else nodes // SHARE, NOISE if sortie % SORTIES else 0)
        if kernel.won or not kernel.cut_short:
            break
    steps = [CardMove(CARD[number], homeward) for number, homeward in map(unpack, kernel.line)]
    winnable = kernel.won or (None if kernel.cut_short else False)
    return Finding(
        winnable, PAYOUT * kernel.best - STAKE, partial(_tidied, start, steps), kernel.nodes
    )


def _kernel_for(start: Vegas) -> VegasSearch:
    return VegasSearch(
        [(numbered(down), numbered(up)) for down, up in zip(start.down, start.up, strict=True)],
        numbered(start.waste),
        numbered(start.stock),
        [start.foundations[SUITS.index(suit)] for suit in BLACK_FIRST],
        start.pass_,
        start.passes,
        start.draws,
    )


def numbered(pile: Pile) -> list[int]:
    return [NUMBER[card] for card in pile]


def _tidied(start: Vegas, steps: list[CardMove]) -> Line:
    """Drop each trip home and back that the rest of the line can do without."""
    line = spelled(start, steps)
    while True:
        for fewer in _without_a_round_trip(steps):
            with suppress(IllegalMove):
                line, steps = spelled(start, fewer), fewer
                break
        else:
            return line


def _without_a_round_trip(steps: list[CardMove]) -> Iterator[list[CardMove]]:
    went_home: dict[Card, int] = {}
    for back, step in enumerate(steps):
        if step.homeward:
            went_home[step.card] = back
        elif (up := went_home.get(step.card)) is not None:
            before, between, after = steps[:up], steps[up + 1 : back], steps[back + 1 :]
            yield [*before, *between, *after]
            yield [*before, step, *between, *after]
            yield [*before, *between, step, *after]


def spelled(position: Vegas, steps: Sequence[CardMove]) -> Line:
    """The moves that carry out these steps. Raises `IllegalMove` if none do."""
    line = []
    for index, step in enumerate(steps):
        done = False
        while not done:
            move, done = _towards(position, step, steps[index + 1 :])
            position = position.play(move)
            line.append(move)
    return tuple(line)


def _towards(position: Vegas, step: CardMove, later: Sequence[CardMove]) -> tuple[Move, bool]:
    """The next move for a step, and whether that completes it."""
    card, source = step.card, WASTE
    run: Pile = (card,)
    if position.foundations[SUIT[card]] == RANK[card]:
        source = FOUNDATION + SUIT[card]
    elif card in position.stock or card in position.waste[:-1]:
        return "d" if position.stock else "r", False
    elif card not in position.waste:
        source, run = _run_from(position, card)
    if not step.homeward:
        return _move(source, _column_for(position, card, later), len(run)), True
    if len(run) > 1:
        return _move(source, _column_for(position, run[1], later), len(run) - 1), False
    return _move(source, FOUNDATION, 1), True


def _run_from(position: Vegas, card: Card) -> tuple[int, Pile]:
    for column, up in enumerate(position.up):
        if card in up:
            return column, up[up.index(card) :]
    raise IllegalMove("that card is out of reach")


def _column_for(position: Vegas, card: Card, later: Sequence[CardMove]) -> int:
    """Of two cards that could hold this one, the one that stays longer, to save crossing over."""
    tops = {up[-1] if up else None: column for column, up in [*enumerate(position.up)][::-1]}
    holders = [top for top in tops if card in TAKES[top]]
    if not holders:
        raise IllegalMove("no column takes that card")
    leaving = (step.card for step in later if step.homeward and step.card in holders)
    first_to_leave = next(leaving, None) if len(holders) > 1 else None
    return tops[max(holders, key=lambda top: top != first_to_leave)]


def _move(source: int, target: int, cards: int) -> Move:
    if (source, target, cards) not in MOVES:
        raise IllegalMove("that card is there already")
    return MOVES[source, target, cards]
