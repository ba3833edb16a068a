"""What each tip in the rules dialog is worth: `python bench/habits.py`.

The engine's rule of thumb plays seeded deals. Wherever a tip applies, a move that follows it and
one that does not are played out on the same samples. A figure is the mean gain in final score at
such a choice, with a 95% interval that counts each deal once.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from samedeal_cli.evaluation import margin_of
from samedeal_protocol.games import MODES, ModeName, Move, Position, Seen, seen_of
from samedeal_protocol.games.aces_up import DISCARDS, SHIFTS
from samedeal_protocol.games.seen import SeenAcesUp, SeenVegas
from samedeal_protocol.games.vegas_moves import STEPS, WASTE
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver.engine import assess, plan

SAMPLES = 32

Choice = tuple[str, Move, Move]
"""A tip, the move that follows it, and one that does not."""


def aces_up_choices(position: Position, seen: SeenAcesUp) -> Iterator[Choice]:
    if not seen.stock:
        return
    if discards := [move for move in position.legal if move in DISCARDS]:
        yield "discard, against dealing", discards[0], "d"
        return
    tops = {
        move: seen.columns[SHIFTS[move][0]][-1]
        for move in position.legal
        if move in SHIFTS and len(seen.columns[SHIFTS[move][0]]) > 1
    }
    if tops:
        yield "fill a gap, against dealing", next(iter(tops)), "d"
    openers = [move for move in tops if set(position.play(move).legal) & set(DISCARDS)]
    aces = [move for move, card in tops.items() if card[0] == "A" and move not in openers]
    if openers and aces:
        yield "uncover a discard, against an Ace that uncovers none", openers[0], aces[0]


def vegas_choices(position: Position, seen: SeenVegas) -> Iterator[Choice]:
    if not seen.stock:
        return
    steps = {move: STEPS[move] for move in position.legal if move in STEPS}
    depths = {
        move: seen.down[source]
        for move, (source, _, cards) in steps.items()
        if source < WASTE and seen.down[source] and cards == len(seen.up[source])
    }
    if depths:
        yield "turn a card up, against drawing", next(iter(depths)), "d"
        deepest, shallowest = (
            max(depths, key=depths.__getitem__),
            min(depths, key=depths.__getitem__),
        )
        if depths[deepest] > depths[shallowest]:
            yield "the deepest column, against the shallowest", deepest, shallowest
    elif wastes := [move for move, (source, _, _) in steps.items() if source == WASTE]:
        yield f"play the waste card, against drawing, in pass {seen.pass_}", wastes[0], "d"


def choices(position: Position, seen: Seen) -> Iterator[Choice]:
    if isinstance(seen, SeenAcesUp):
        return aces_up_choices(position, seen)
    assert isinstance(seen, SeenVegas)
    return vegas_choices(position, seen)


def gains_in(mode: ModeName, seed: str) -> dict[str, list[float]]:
    position, gains = MODES[mode].deal(deck_of(seed)), defaultdict(list)
    while not position.won:
        for move in plan(seen_of(position), 0):
            if move == "finish":
                return gains
            seen = seen_of(position)
            for tip, following, other in choices(position, seen):
                scores = {e.move: e.score for e in assess(seen, SAMPLES, [following, other])}
                gains[tip].append(scores[following] - scores[other])
            position = position.play(move)
    return gains


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--mode", choices=MODES, action="append")
    options = parser.parse_args()
    print("| Mode | Choice | Deals | Gain |\n|---|---|---|---|")
    for mode in options.mode or MODES:
        by_deal = defaultdict(list)
        for number in range(options.deals):
            for tip, gains in gains_in(mode, f"habit {number}").items():
                by_deal[tip].append(fmean(gains))
        for tip, means in sorted(by_deal.items()):
            if (margin := margin_of(means)) is not None:
                print(f"| `{mode}` | {tip} | {len(means)} | {fmean(means):+.1f} ± {margin:.1f} |")


if __name__ == "__main__":
    main()
