"""Tunes the engine's rule of thumb: `python scripts/tune_engine.py MODE [--rounds N]`.

Each round plays games by the present weights, and plays out every option of every choice on a few
samples. The weights then move towards the options that scored more. It needs numpy.
"""

import argparse
import csv
import statistics
from random import Random

import numpy as np

from samedeal_protocol.games import MODES, ModeName, seen_of
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver.engine.aces_up import UNWEIGHED
from samedeal_server.solver.engine.games import options
from samedeal_server.solver.engine.weights import FOLDER, weights_of
from samedeal_server.solver.kernel import aces_up_playouts, vegas_playouts

KERNELS = {"aces-up": aces_up_playouts, "vegas": vegas_playouts}
UNIT = 1000
"""The promise that makes an option e times as likely to be chosen, while tuning."""
SAMPLES = 64
WANDER = 0.08
"""How often a game takes any option, so that the weights also suit positions off their own path."""
WIDEST = 5
STEPS = 250
SHRINK = 5e-4
DOUBT = 0.12
"""Keeps the softmax from settling early. In standard deviations of the options' scores."""

Choice = tuple[list[int], list[list[int]], list[float]]
"""For each option: its row, its features and its mean score."""


def choices(mode: ModeName, width: int, wanted: int, random: Random) -> list[Choice]:
    found: list[Choice] = []
    while len(found) < wanted:
        position = MODES[mode].deal(deck_of(f"tune {random.random()}"))
        while not position.won:
            open_ = [each for each in options(seen_of(position)) if each.promise != UNWEIGHED]
            del open_[WIDEST:]
            if len(open_) > 1 and abs(open_[-1].promise) < 1 << 23:
                first = random.randrange(1 << 24)
                found.append(
                    (
                        [option.description[1] for option in open_],
                        [option.description[2] or [0] * width for option in open_],
                        [sum(option.worths(first, SAMPLES)) / SAMPLES for option in open_],
                    )
                )
            line = (random.choice(open_) if random.random() < WANDER else open_[0]).spell()
            if line[-1] == "finish":
                break
            for move in line:
                position = position.play(move)
    return found


def fitted(weights: np.ndarray, found: list[Choice]) -> np.ndarray:
    """Adam, on the score to expect when options are chosen by a softmax of their promises."""
    sizes = np.array([len(rows) for rows, _, _ in found])
    starts = np.cumsum(sizes) - sizes
    rows = np.concatenate([rows for rows, _, _ in found])
    features = np.array([each for _, features, _ in found for each in features], dtype=np.float32)
    scores = np.concatenate([np.array(scores) - np.mean(scores) for _, _, scores in found])
    scores /= scores.std()
    groups = [(np.flatnonzero(rows == row), features[rows == row]) for row in range(len(weights))]
    speed, size = np.zeros_like(weights), np.zeros_like(weights)
    promises = np.zeros(len(rows))
    for step in range(1, STEPS + 1):
        for (where, theirs), row in zip(groups, weights, strict=True):
            promises[where] = theirs @ row.astype(np.float32)
        odds = np.exp(promises - np.repeat(np.maximum.reduceat(promises, starts), sizes))
        odds /= np.repeat(np.add.reduceat(odds, starts), sizes)
        worths = scores - DOUBT * np.log(odds + 1e-12)
        expected = np.repeat(np.add.reduceat(odds * worths, starts), sizes)
        pull = (odds * (worths - expected)).astype(np.float32)
        slope = np.array([pull[where] @ theirs for where, theirs in groups]) / len(found)
        slope -= SHRINK * weights
        speed, size = 0.9 * speed + 0.1 * slope, 0.99 * size + 0.01 * slope**2
        pace = 0.02 * (1 - step / STEPS)
        weights = weights + pace * speed / (np.sqrt(size / (1 - 0.99**step)) + 1e-9)
    return weights


def save(mode: ModeName, weights: np.ndarray) -> None:
    kernel = KERNELS[MODES[mode].game]
    with (FOLDER / f"{mode}.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["", *(f"{s}: {kind}" for s in kernel.STAGES for kind in kernel.KINDS)])
        for feature, row in zip(kernel.FEATURES, weights.T, strict=True):
            writer.writerow([feature, *(round(UNIT * weight) for weight in row)])
    weights_of.cache_clear()


def strength(mode: ModeName) -> str:
    starts = (seen_of(MODES[mode].deal(deck_of(f"check {n}"))) for n in range(2000))
    scores = [
        score for n, seen in enumerate(starts) for score in options(seen)[0].play_out(n * 25, 25)
    ]
    wins = scores.count(MODES[mode].winning_score) / len(scores)
    return f"{statistics.fmean(scores):.2f}, {wins:.2%} won"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=MODES)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--choices", type=int, default=30_000, help="in each round")
    parser.add_argument("--afresh", action="store_true", help="start from no weights")
    asked = parser.parse_args()
    kernel = KERNELS[MODES[asked.mode].game]
    shape = len(kernel.STAGES) * len(kernel.KINDS), len(kernel.FEATURES)
    if asked.afresh:
        save(asked.mode, np.zeros(shape))
    random, recent = Random(), list[Choice]()
    for round_ in range(1, asked.rounds + 1):
        recent = recent[-2 * asked.choices :] + choices(asked.mode, shape[1], asked.choices, random)
        weights = fitted(np.zeros(shape), recent)
        save(asked.mode, weights)
        print(f"round {round_}: {strength(asked.mode)}", flush=True)


if __name__ == "__main__":
    main()
