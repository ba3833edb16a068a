import pytest
from hypothesis import given

from samedeal_protocol.errors import IllegalMove
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.ranking import Showing, ranks
from samedeal_server.races.rules.table import Table
from tests.support.positions import modes, random_game, seeds
from tests.support.tables import close, play, running


def places(table):
    return {entrant.id: entrant.result.rank for entrant in close(table).race.entrants}


def first_discard(table):
    """The moves that make the first point."""
    game, moves = table.opening, []
    while not game.position.score:
        moves.append(max(move for move in game.legal if move[0] in "xd"))
        game = game.play(moves[-1])
    return moves


def test_score_then_a_win_then_time_and_equals_share_a_rank():
    showings = [
        Showing(moved=True, score=48, won=False, time=10),
        Showing(moved=True, score=48, won=True, time=99),
        Showing(moved=True, score=47, won=False, time=1),
        Showing(moved=True, score=48, won=False, time=10),
        Showing(moved=True, score=48, won=False, time=11),
    ]
    assert ranks(showings) == [2, 1, 5, 2, 4]


def test_the_first_time_at_the_final_score_counts():
    table = running("ana", "bo")
    *deals, discard = first_discard(table)
    play(table, "ana", *deals, discard, "undo", at=100)
    play(table, "bo", *deals, discard, at=200)
    play(table, "ana", discard, at=300)
    assert places(table) == {"ana": 1, "bo": 2}


def test_any_move_beats_none_and_finish_alone_is_none():
    table = running("ana", "bo", "cy", "di")
    play(table, "ana", "finish", at=1)
    play(table, "bo", "d", at=900)
    play(table, "di", "d", "finish", at=5)
    assert places(table) == {"bo": 1, "di": 1, "ana": 3, "cy": 3}


def test_undoing_a_move_that_showed_a_card_is_assistance():
    table = running("ana", "bo", undo="free")
    play(table, "ana", "d", "undo")
    play(table, "bo", *first_discard(table), "undo")
    assert [entrant.result.assisted for entrant in close(table).race.entrants] == [True, False]


def test_a_seat_cannot_store_moves_without_end(monkeypatch):
    monkeypatch.setattr("samedeal_server.races.rules.seat.MAX_MOVES", 2)
    table = running("ana")
    play(table, "ana", "d", "undo")
    assert table.seats[0].legal == ["finish"]
    with pytest.raises(IllegalMove, match="cash in"):
        play(table, "ana", "d")


@given(modes, seeds)
def test_any_node_rebuilds_the_same_seat_from_the_journal(mode, seed):
    table, steps = running("ana", mode=mode, seed=seed), list(random_game(mode, seed))
    for time, (_, move, _) in enumerate(steps):
        play(table, "ana", move, at=time)
    lines = [f"{entry.time} {entry.untimed()}" for entry in table.seats[0].journal]
    (rebuilt,), game = Table(table.race, map(JournalLine.parse, lines)).seats, steps[-1][2]
    assert rebuilt.journal == table.seats[0].journal
    assert (rebuilt.game.position, rebuilt.legal) == (game.position, game.legal)
    assert rebuilt.score == game.position.score
