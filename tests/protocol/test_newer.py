"""A client takes the values of a later server in its stride."""

import json
from random import Random

import pytest
from pydantic import ValidationError

from samedeal_protocol.events import EVENTS
from samedeal_protocol.games import UnknownView, mode_of
from samedeal_protocol.schema import definitions
from samedeal_protocol.strategies import STRATEGIES
from tests.support.newer import variations

BOARD = {"type": "board", "race": "K7M2QX", "player": "p1", "seq": 0, "score": 0}
BOARD |= {"status": "playing", "stuck": False, "legal": ["c1", "finish"]}


def test_every_field_with_a_list_of_values_keeps_one_that_is_not_on_it():
    newer = [text for value, text in variations(definitions(), ["newer"]) if value == "newer"]
    assert len(newer) > 40
    for text in newer:
        assert b'"newer"' in EVENTS.validate_json(text).encode()


def test_a_newer_games_board_is_kept_and_a_bot_cashes_in_at_it():
    board = EVENTS.validate_python(BOARD | {"board": {"game": "freecell", "cells": ["AS"]}})
    assert isinstance(board.board, UnknownView)
    assert json.loads(board.encode())["board"] == {"game": "freecell", "cells": ["AS"]}
    assert STRATEGIES["hard"](board, Random(0)) == "finish"
    assert (mode_of("freecell").title, mode_of("freecell").format_score(3)) == ("freecell", "3")


def test_a_damaged_board_of_a_known_game_is_not_taken_for_a_newer_one():
    with pytest.raises(ValidationError):
        EVENTS.validate_python(BOARD | {"board": {"game": "vegas"}})
