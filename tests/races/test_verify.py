"""A true record verifies, and each kind of forgery is named."""

import json

import pytest

from samedeal_protocol.shuffle import deck_of
from samedeal_server.races.rules.record import SavedRecord, faults_in, record_of
from tests.support.positions import random_game
from tests.support.processes import samedeal
from tests.support.tables import close, play, running


@pytest.fixture
def record():
    table = running("zoë", "bo")
    for time, (_, move, _) in enumerate(random_game("aces-up", "table", "safe", 30)):
        play(table, "zoë", move, at=time * 100)
    play(table, "bo", "d", "finish", at=50)
    return record_of(close(table), 0).model_dump()


def faults(record):
    return [fault.partition(":")[0] for fault in faults_in(SavedRecord.model_validate(record))]


def test_a_true_record_has_no_fault(record):
    assert faults(record) == []
    assert faults({**record, "seed": None, "commitment": None}) == []


@pytest.mark.parametrize("more", [{}, {"time_limit": float("inf")}])
def test_a_record_needs_only_the_settings_that_bear_on_its_moves(record, more):
    assert faults({**record, "settings": {"seats": 2, "undo": "safe", **more}}) == []


@pytest.mark.parametrize(
    ("forged", "named"),
    [
        ({"seed": "another"}, ["commitment", "deck"]),
        ({"commitment": "0" * 64}, ["commitment"]),
        ({"commitment": None}, ["commitment"]),
        ({"seed": None}, ["seed"]),
        ({"deck": "AS AS"}, ["deck"]),
        ({"deck": " ".join(deck_of("other"))}, ["deck", "moves"]),
        ({"players": []}, ["players"]),
        ({"format": 3}, ["format"]),
    ],
)
def test_a_forged_deal_is_named(record, forged, named):
    assert faults({**record, **forged}) == named


@pytest.mark.parametrize(
    ("forged", "named"),
    [
        ({"score": 48}, "score"),
        ({"rank": 1}, "rank"),
        ({"moves": ["d", "undo"]}, "moves"),
        ({"moves": ["finish", "d"]}, "moves"),
        ({"times": [50]}, "times"),
        ({"times": [50, 49]}, "times"),
        ({"times": [-1, 50]}, "times"),
        ({"times": [50, 300_001]}, "times"),
        ({"id": "zoë"}, "players"),
    ],
)
def test_a_forged_game_is_named(record, forged, named):
    record["players"][1].update(forged)
    assert faults(record) == [named]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_reads_a_record_however_it_was_saved(record, tmp_path, encoding):
    file = tmp_path / "my race.json"
    file.write_text(json.dumps(record, ensure_ascii=False, indent=1), encoding, newline="\r\n")
    run = samedeal("verify", file)
    assert (run.returncode, run.stderr) == (0, "")
    assert "1. Zoë" in run.stdout


def test_a_record_in_another_encoding_is_refused_and_not_guessed_at(record, tmp_path):
    (file := tmp_path / "race.json").write_text(json.dumps(record, ensure_ascii=False), "cp1252")
    run = samedeal("verify", file)
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.endswith("race.json: line 1 is not UTF-8; save it as UTF-8\n")


def test_the_command_names_a_forgery_and_prints_names_as_text(record):
    record["players"][1].update(score=9, name="\x1b[2JBo")
    run = samedeal("verify", "-", stdin=json.dumps(record))
    assert run.returncode == 1
    assert "score: \ufffd[2JBo made 0, not 9" in run.stdout


@pytest.mark.parametrize(
    ("text", "words"), [(None, "cannot read"), ("{", "not JSON"), ("{}", "race: is required")]
)
def test_the_command_refuses_what_is_no_record_in_one_line(tmp_path, text, words):
    file = tmp_path / "record.json"
    if text:
        file.write_text(text)
    run = samedeal("verify", file)
    assert (run.returncode, len(run.stderr.splitlines())) == (1, 1)
    assert words in run.stderr
