"""Positions drawn as text, and games played at random."""

from random import Random

from hypothesis import strategies as st

from samedeal_protocol.cards import SUITS
from samedeal_protocol.games import MODES, Game
from samedeal_protocol.games.aces_up import AcesUp
from samedeal_protocol.games.vegas import Vegas
from samedeal_protocol.games.vegas_tableau import Tableau
from samedeal_protocol.shuffle import deck_of

modes = st.sampled_from(list(MODES))
seeds = st.integers(0, 10**6).map(str)


def aces_up(columns, stock="", strict=False):
    """`"3H KS | 9H | 5D | "`, each column from bottom to top."""
    return AcesUp(tuple(tuple(c.split()) for c in columns.split("|")), tuple(stock.split()), strict)


def vegas(columns, stock="", waste="", home="", pass_=1, passes=3, draws=3):
    """`"4C 7D / KS QH | 5D"`: face-down cards come before a slash. `home` is like `"S2 H13"`."""
    parts = [column.rpartition("/") for column in columns.split("|")]
    parts += [("", "", "")] * (7 - len(parts))
    heights = {word[0]: int(word[1:]) for word in home.split()}
    tableau = Tableau(
        down=tuple(tuple(down.split()) for down, _, _ in parts),
        up=tuple(tuple(up.split()) for _, _, up in parts),
        foundations=tuple(heights.get(suit, 0) for suit in SUITS),
    )
    return Vegas(tableau, tuple(stock.split()), tuple(waste.split()), pass_, passes, draws)


def eager_move(legal, random):
    """A random move that leans toward scoring, so that games get somewhere."""
    moves = [move for move in legal if move != "finish"]
    weights = [8 if move[0] == "x" or move.endswith(">f") else 1 for move in moves]
    return random.choices(moves, weights)[0] if moves else "finish"


def random_game(mode, seed, undo="free", length=150):
    """Each step of a game, as (game before, move, game after)."""
    random, game = Random(seed), Game(MODES[mode].deal(deck_of(seed)), undo)
    for _ in range(length):
        if game.status != "playing":
            return
        move = eager_move(game.legal, random)
        before, game = game, game.play(move)
        yield before, move, game
