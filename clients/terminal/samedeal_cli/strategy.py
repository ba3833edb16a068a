"""What `--strategy` names, for `bot` and `evaluate`: a strength, or a function of the user's."""

import importlib
import inspect
import os
import runpy
import sys
import traceback
from functools import cache
from pathlib import Path
from typing import NoReturn

from samedeal import Board
from samedeal.bots import Chooser
from samedeal_cli.running import fail
from samedeal_protocol.games import Move
from samedeal_protocol.settings import Strength
from samedeal_protocol.strategies import STRENGTHS

HELP = (
    "`easy`, `medium`, `hard` or `expert`, or a function of yours from a board to a move: "
    "`FILE.py` for its `choose`, `FILE.py:NAME` or `MODULE:NAME`."
)


class StrategyFault(Exception):
    """What a strategy did wrong, in words that follow its name, and then its traceback if any."""

    def end_command(self, who: str) -> NoReturn:
        what, *trace = self.args
        sys.stderr.writelines(trace)
        fail(f"{who} {what}")


def strength_named(spec: str) -> Strength | None:
    return next((strength for strength in STRENGTHS if strength == spec), None)


@cache
def load(spec: str) -> Chooser:
    source, name = (spec, "choose") if spec.endswith(".py") else spec.rpartition(":")[::2]
    if not source:
        fail(f"--strategy: {spec} is not {', '.join(STRENGTHS)}, FILE.py or MODULE:NAME", 2)
    file = Path(source).expanduser() if source.endswith(".py") else None
    if file and not file.is_file():
        fail(f"there is no file {source}", 2)
    # As under `python FILE` and `python -m`, the user's other modules can be imported.
    sys.path.insert(0, os.fspath(file.absolute().parent if file else Path.cwd()))
    try:
        names = runpy.run_path(str(file)) if file else vars(importlib.import_module(source))
    except Exception as error:
        fail(f"cannot load {source}: {type(error).__name__}: {error}", 2)
    if not callable(names.get(name)):
        fail(f"{source} has no function {name}", 2)
    choose: Chooser = names[name]
    return choose


async def checked_move(choose: Chooser, board: Board) -> Move:
    legal, number = tuple(board.legal), board.seq + 1
    try:
        chosen = choose(board)
        move = await chosen if inspect.isawaitable(chosen) else chosen
    except (Exception, SystemExit) as error:
        theirs = error.__traceback__ and error.__traceback__.tb_next
        trace = traceback.format_exception(type(error), error, theirs)
        raise StrategyFault(f"failed at move {number}", *trace) from None
    if move not in legal:
        raise StrategyFault(
            f"chose {move!r}, but the legal moves are {', '.join(legal)} (move {number})"
        )
    return move
