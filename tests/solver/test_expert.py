"""The expert as a client's player, who has only its boards to go by."""

import pytest

from samedeal_cli import evaluation
from samedeal_cli.decks import Entry
from samedeal_protocol.events.races import Board
from samedeal_protocol.games import MODES, Game, seen_of
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver import engine
from samedeal_server.solver.expert import Expert


@pytest.fixture
def asked(monkeypatch):
    """What the engine was told, each time. It answers by rule of thumb."""
    asked, plan = [], engine.plan
    monkeypatch.setattr(engine, "plan", lambda seen: asked.append(seen) or plan(seen, 0))
    return asked


def board_of(game):
    position = game.position
    facts = {"score": position.score, "status": game.status, "stuck": position.stuck}
    return Board(race="", player="", seq=0, legal=game.legal, board=position.view(), **facts)


@pytest.mark.parametrize("mode", MODES)
def test_from_boards_alone_it_remembers_all_that_it_was_shown(mode, asked):
    for seed in "one", "two", "three":
        asked.clear()
        played = evaluation.play("expert", mode, Entry("", seed, True))
        game, known = Game(MODES[mode].deal(deck_of(seed)), "off"), set()
        assert tuple(played.moves) == engine.play(game.position, 0)[0]
        for move in played.moves:
            known.add(seen_of(game.position))
            game = game.play(move)
        assert asked
        assert known.issuperset(asked)


@pytest.mark.parametrize(("mode", "moves"), [("aces-up", "d d d"), ("vegas-3", "d " * 8 + "r d")])
def test_it_can_take_over_a_game_whose_start_it_did_not_see(mode, moves, asked):
    for seed in range(5):
        game, expert = Game(MODES[mode].deal(deck_of(f"late {seed}")), "off"), Expert(mode)
        for move in moves.split():
            game = game.play(move)
        for _ in range(400):
            if game.status == "playing":
                game = game.play(expert(board_of(game)))
        assert game.status != "playing"


def test_it_cashes_in_at_a_game_that_it_does_not_know():
    board = board_of(Game(MODES["aces-up"].deal(deck_of("new")), "off"))
    assert Expert("freecell")(board) == "finish"
