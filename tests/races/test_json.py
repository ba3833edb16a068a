"""The JSON that is written directly for each move is exactly what the models would write."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from samedeal_protocol.events.races import Score, Scores
from samedeal_server.net.picture import reply_frame, text_frame
from samedeal_server.races.rules.pictures import scores_json
from samedeal_server.races.rules.sight import board_of, own_board_json
from tests.support.positions import modes, random_game, seeds
from tests.support.tables import close, play, running


def assert_both_agree(table, idle_at):
    ana = table.seats[0]
    assert own_board_json(table, ana) == board_of(table, ana, "own").model_dump_json()
    rows = [
        Score(id=player, seq=seat.seq, score=seat.score, status=table.status(seat))
        for player, seat in zip(("ana", "bo"), table.seats, strict=True)
    ]
    scores = Scores(race="K7M2QX", players=rows, idle_at=idle_at)
    assert scores_json(table, 7) == scores.model_dump_json()


@given(modes, seeds, st.sampled_from(["free", "off"]), st.none() | st.integers(-500, 500))
def test_a_board_and_the_scores_are_written_as_their_models_would(mode, seed, undo, carried):
    table = running("ana", "bo", mode=mode, seed=seed, undo=undo)
    table.adopt(table.race.but(carried=carried))
    for time, (_, move, _) in enumerate(random_game(mode, seed, undo)):
        play(table, "ana", move, at=time)
        assert_both_agree(table, time + 60_007)
    assert_both_agree(close(table), None)


@pytest.mark.parametrize("size", [0, 125, 126, 65535, 65536])
def test_a_frame_is_what_the_library_would_send(size):
    assert text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)


@pytest.mark.parametrize("re", [0, -7, 10**30, 1.5, 'a "b" é'])
def test_a_reply_carries_any_id_as_it_came(re):
    assert json.loads(reply_frame(b'{"type":"pong"}', re)[2:]) == {"type": "pong", "re": re}
