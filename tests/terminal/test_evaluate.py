"""`samedeal evaluate`, and the sums behind it."""

import json
import os
import signal
import subprocess
import sys

import pytest

from samedeal_cli.decks import Entry
from samedeal_cli.evaluation import Played, comparison, play, summary, wilson
from samedeal_cli.strategy import StrategyFault
from samedeal_protocol.games import MODES, Game
from samedeal_protocol.shuffle import deck_of

COMMAND = [sys.executable, "-c", "from samedeal_cli.main import app; app()", "evaluate"]
DEAL = Entry("", "evaluate", True)


def evaluate(*arguments, stdin=""):
    return subprocess.run(
        [*COMMAND, *arguments], input=stdin, capture_output=True, text=True, timeout=120
    )


def strategy(folder, *body):
    file = folder / "mine.py"
    file.write_text("\n    ".join(["def choose(board):", *body]))
    return str(file)


def test_each_line_is_its_deals_game_whichever_process_played_it(tmp_path):
    chatty = strategy(tmp_path, "print('thinking')", "return 'finish'")
    decks = [deck_of(f"evaluate {n}") for n in range(3)]
    lines = [" ".join(deck) for deck in decks]
    ran = evaluate(
        *("--mode", "aces-up", "--strategy", "expert", "--against", chatty),
        *("--jobs", "2", "--json", "-"),
        stdin="\r\n".join([lines[0], "AS KS", "", *lines[1:]]),
    )
    games = [json.loads(line) for line in ran.stdout.splitlines()]
    assert games.pop(1)["error"].startswith("line 2: ")
    for deck, claimed in zip(decks, games, strict=True):
        game = Game(MODES["aces-up"].deal(deck), "off")
        for move in claimed["moves"]:
            game = game.play(move)
        assert (game.position.score, game.status == "won") == (claimed["score"], claimed["won"])
        assert claimed["against"] == {"score": 0, "won": False, "moves": ["finish"]}
    assert ran.returncode == 1
    assert "ahead on 3, level on 0, behind on 0" in ran.stderr


def test_ctrl_c_shows_the_deals_so_far(tmp_path):
    hangs = strategy(
        tmp_path,
        "choose.games = getattr(choose, 'games', 0) + 1",
        "while choose.games > 2: pass",
        "return 'finish'",
    )
    with subprocess.Popen(
        [*COMMAND, "--mode", "vegas-3", "--strategy", hangs, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert [json.loads(command.stdout.readline())["score"] for _ in range(2)] == [-52, -52]
        os.killpg(command.pid, signal.SIGINT)
        _, said = command.communicate(timeout=60)
    assert command.returncode == 130
    assert "Stopped after 2 of 1,000 deals." in said
    assert "score -52.00" in said
    assert "Traceback" not in said


def test_a_strategy_that_never_answers_is_stopped(tmp_path):
    hangs = strategy(tmp_path, "while True: pass")
    ran = evaluate("--mode", "aces-up", "--strategy", hangs, "--patience", "1")
    assert ran.returncode == 1
    assert f"seed 'bench 0': {hangs} took over 1 s for one move" in ran.stderr


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("return 1 / 0", "failed at move 1.*ZeroDivisionError"),
        ("raise SystemExit", "failed at move 1"),
        ("return 'x9'", "chose 'x9', but the legal moves are"),
        ("pass", "chose None"),
        ("return next(m for kind in 'xtd' for m in board.legal if m[0] == kind)", "not ended"),
    ],
)
def test_a_strategys_fault_is_named(tmp_path, body, fault):
    with pytest.raises(StrategyFault, match=fault):
        play(strategy(tmp_path, body), "aces-up", DEAL)


def test_wilsons_interval():
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_pairing_finds_a_small_lead_that_the_deals_luck_would_hide():
    weak = [Played(100 * (n % 2), False, ["d", "d"], 0.004) for n in range(100)]
    strong = [game._replace(score=game.score + 1) for game in weak]
    assert summary("weak", weak) == (
        "weak: score 50.00 ± 9.85, won 0.0% (0.0% to 3.7%), 2 moves a game, 2.00 ms a move"
    )
    said = comparison(["weak", "strong"], list(zip(weak, strong, strict=True)))
    assert "score -1.00 ± 0.00" in said
    assert said.endswith("strong scores more.")
