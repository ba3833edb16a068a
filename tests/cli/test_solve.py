"""`samedeal solve`."""

import json

import pytest
import typer
from typer.testing import CliRunner

from samedeal_cli.decks import lines_of
from samedeal_cli.solve import register
from samedeal_protocol.games import MODES
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver.lines import positions_along
from tests.support.layouts import COLUMNS, DECK, FORMS, PYSOL, STOCK

RANKS = "A23456789TJQK"
EASY = " ".join(rank + suit for suit in "SHDC" for rank in RANKS)
DEAD = " ".join(rank + suit for rank in RANKS for suit in "SHDC")


def solve(*arguments, mode="aces-up", stdin=None):
    register(app := typer.Typer())
    return CliRunner().invoke(app, ["--mode", mode, *arguments], input=stdin)


def answers(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_have_a_byte_order_mark_crlf_and_blank_lines(tmp_path, encoding):
    file = tmp_path / "decks.txt"
    file.write_bytes(f"{EASY}\r\n\r\n  \r\n{DEAD.lower()}\r\n".encode(encoding))
    run = solve("--json", str(file))
    won, lost = answers(run)
    assert (run.exit_code, lost) == (0, {"winnable": False, "best": 0, "moves": []})
    assert positions_along(MODES["aces-up"].deal(tuple(EASY.split())), won["moves"])[-1].won


def test_a_bad_line_is_reported_by_number_and_the_rest_are_solved():
    run = solve("--json", stdin=f"{DEAD}\n\nAS \x1b[2J\n{EASY}\n")
    assert [answer["winnable"] for answer in answers(run)] == [False, None, True]
    assert "line 3" in answers(run)[1]["error"]
    assert run.exit_code == 1
    assert "line 3" in run.stderr
    assert "\x1b" not in run.stderr


def test_a_seed_gives_the_same_answer_as_its_deck():
    small = ("--json", "--nodes", "2000")
    by_deck = solve(*small, "--deck", " ".join(deck_of(" a seed")), mode="vegas-3").stdout
    assert solve(*small, "--seed", " a seed", mode="vegas-3").stdout == by_deck
    assert solve(*small, "--seeds", stdin=" a seed\r\n", mode="vegas-3").stdout == by_deck


def test_answers_are_in_words_by_default():
    text = solve(stdin=f"{EASY}\n{DEAD}\n").stdout
    assert "line 1: winnable, 48 in" in text
    assert "line 2: not winnable, best found 0" in text
    assert text.endswith("2 deals: 1 winnable, 1 not winnable.\n")
    assert "undecided" in solve("--nodes", "5", "--deck", EASY).stdout


def test_an_unknown_mode_or_file_stops_with_one_line():
    for run, cause in (solve(mode="poker"), "aces-up-strict"), (solve("nowhere.txt"), "nowhere"):
        assert run.exit_code
        assert cause in run.stderr
        assert run.stderr.count("\n") == 1


def test_one_file_may_hold_every_form_one_after_another():
    text = "# week 3\n" + "\n".join(form.rstrip() for form in FORMS.values()) + "\n,,,\n"
    assert [entry.deck("vegas-3") for entry in lines_of(text, seeds=False)] == [DECK] * len(FORMS)


def test_comments_and_empty_spreadsheet_rows_take_no_place():
    row = DEAD.replace(" ", ",")
    run = solve("--json", stdin=f'# week 3\n{row}\n,,,\n"";""\n"# a, b",,\n{row} # again\n')
    assert (run.exit_code, run.stderr, len(answers(run))) == (0, "", 2)


def test_a_layout_that_cannot_be_read_is_one_line_and_spares_the_next():
    piles = "\n".join(" ".join(pile) for pile in (*COLUMNS, STOCK))
    text = f"{piles}\n{PYSOL.replace('<6H> ', '')}{PYSOL}"
    run = solve("--json", "--nodes", "1,000", stdin=text, mode="vegas-3")
    assert ["error" in answer for answer in answers(run)] == [True, True, False]
    first, second = run.stderr.splitlines()
    assert "line 1: this layout is pile by pile" in first
    assert "line 9: as a PySolFC board, the deck has 51 cards" in second


def test_a_doubtful_seed_is_used_as_written_with_a_warning():
    seeds = ["luck ", "#1", "luck", "more "]
    run = solve("--json", "--seeds", "--nodes", "50", stdin="\n".join(seeds))
    decks = "\n".join(" ".join(deck_of(seed)) for seed in seeds)
    assert (run.exit_code, run.stdout) == (0, solve("--json", "--nodes", "50", stdin=decks).stdout)
    space, mark = run.stderr.splitlines()
    assert "line 1 and 1 more: the seed 'luck ' ends with a space" in space
    assert "line 2: the seed '#1' begins with #" in mark


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("a\nb\ncafé".encode("cp1252"), "line 3 is not UTF-8"),
        (b"\xef\xbb\xbfa\n\xe9", "line 2 is not UTF-8"),
        ("\u010a\nb".encode("utf-16")[:-1], "line 2 is not UTF-16"),
        ("luck".encode("utf-16-le"), "it holds zero bytes"),
        ("luck".encode("utf-32"), "it holds zero bytes"),
    ],
)
def test_bytes_that_would_change_a_seed_are_refused(data, words):
    run = solve("--seeds", stdin=data)
    assert (run.exit_code, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert words in run.stderr


@pytest.mark.parametrize(
    ("seed", "words"),
    [
        ("luck,checked", "a spreadsheet's quotes or separators"),
        ("1.23457E+15", "a spreadsheet has rounded"),
        ("```", "a chat's fence"),
        ("cafe\u0301", "an accent apart from its letter"),
    ],
)
def test_a_seed_that_another_program_has_changed_is_warned_of(seed, words):
    run = solve("--seeds", "--nodes", "5", stdin=f"caf\u00e9, at eight\n{seed}")
    (warning,) = run.stderr.splitlines()
    assert "line 2: the seed" in warning
    assert words in warning


def test_solvitaires_printout_is_refused_in_one_line():
    position = "--- Foundations ---------\n[]\t[]\n--- Tableau Piles -------\n3C\t##\n\tKD\n=====\n"
    run = solve(stdin=f"Deal:\n{position * 3}", mode="vegas-3")
    assert (run.exit_code, run.stderr.count("\n")) == (1, 1)
    assert "line 2: this is Solvitaire's printout" in run.stderr
