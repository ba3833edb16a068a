"""The weights of each mode's rule of thumb, which `scripts/tune_engine.py` writes."""

import csv
from array import array
from functools import cache
from pathlib import Path

from samedeal_protocol.games import ModeName

FOLDER = Path(__file__).with_name("tuned")


@cache
def weights_of(mode: ModeName) -> "array[int]":
    """A file has a line for each feature, and a column for each of the kernel's rows."""
    with (FOLDER / f"{mode}.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = zip(*csv.reader(file), strict=True)
    return array("i", [int(weight) for _, *row in rows for weight in row])
