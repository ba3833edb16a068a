"""Deals as other solvers write them. Each sample is laid out as its program lays it out."""

import json
import re

import pytest

from samedeal_protocol.errors import Refusal
from samedeal_protocol.games import MODES
from samedeal_protocol.layouts import read_deal
from samedeal_protocol.requests import parse_request
from tests.support.layouts import COLUMNS, DECK, FORMS, PYSOL, STOCK, in_lines

DEALT = MODES["vegas-3"].deal(DECK)


def test_the_samples_columns_and_stock_are_the_games():
    assert [[*down, *up] for down, up in zip(DEALT.down, DEALT.up, strict=True)] == COLUMNS
    assert list(DEALT.stock) == STOCK


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_deal(form):
    request = {"type": "create", "mode": "vegas-3", "deck": FORMS[form]}
    assert parse_request(json.dumps(request)).deck == " ".join(DECK)


@pytest.mark.parametrize("sizes", [[1] * 52, [4] * 13, [13] * 4, [7] * 7 + [3], [28, 24]])
def test_a_flat_list_may_be_wrapped_anywhere(sizes):
    assert read_deal(in_lines(DECK, sizes), "aces-up") == DECK


PILES = [" ".join(pile) for pile in (*COLUMNS, STOCK)]


@pytest.mark.parametrize(
    "text",
    [
        *(between.join(PILES) for between in ("\n", "; ", ",", " | ", " / ", "\t", "  ")),
        "\n".join(PILES[::-1]),
        "\n".join([PILES[-1], *PILES[:-1]]),
        "\n".join(f"Pile {n}: {pile}" for n, pile in enumerate(PILES, 1)),
        "\n".join(pile.replace(" ", ",").ljust(80, ",") for pile in PILES),
        json.dumps([COLUMNS, STOCK]),
        PYSOL.replace("Talon: ", ""),
        " ".join([*(f"{pile[:-2].lower()}{pile[-2:]}" for pile in PILES[:-1]), PILES[-1]]),
        " ".join([*(re.sub(r"(\w+) ", r"[\1] ", pile) for pile in PILES[:-1]), PILES[-1]]),
    ],
)
def test_bare_piles_are_refused(text):
    with pytest.raises(ValueError, match="pile by pile, and could mean more than one deal"):
        read_deal(text, "vegas-3")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PYSOL.replace("<6H>", "<6D>"), "as a PySolFC board, the deck repeats 6D and is missing"),
        (PYSOL.replace("<6H> KD", "6H <KD>"), "only the last card of each column"),
        (PYSOL.replace(" QD\n3C", "\n3C QD"), "its columns have 2, 2, 3"),
        (PYSOL.replace("\n3C", " 3C"), "it needs 7 columns, and has 6"),
        ("\n".join([f"Talon: {PILES[7]}", *PILES[6::-1]]), "could be rows or columns"),
        (FORMS["digits"][1:], "it needs 156 digits, and has 155"),
        ("145" + FORMS["digits"][3:], "145 is not a card"),
        ("3.10631E+154", "a spreadsheet has rounded it"),
        (FORMS["solvitaire"][:-1], "as Solvitaire's JSON, it is not well formed"),
        (FORMS["solvitaire"].replace("6h", "##"), "its face-down cards are hidden"),
        (FORMS["solvitaire"].replace('"waste": ""', '"waste": ["AS"]'), "cards in 'waste'"),
        ('{"tableau piles": [[1]], "stock": []}', "each pile must be a list of cards"),
        ('{"deck": []}', 'it needs "tableau piles" and "stock"'),
        (FORMS["minimal board"].replace(" 6H", "+6H"), "not a fresh deal"),
    ],
)
def test_a_damaged_layout_is_refused_with_its_form_and_its_fault(text, words):
    with pytest.raises(ValueError, match=words):
        read_deal(text, "vegas-3")


def test_a_vegas_layout_is_not_dealt_as_another_game():
    with pytest.raises(Refusal, match="deck: this is a PySolFC board, which is read only for"):
        parse_request(json.dumps({"type": "create", "mode": "aces-up", "deck": PYSOL}))
