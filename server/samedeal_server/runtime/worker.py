"""The solver's own process: it takes calls on standard input and answers on standard output.

It ends when its input does, so it cannot outlive its node by more than one search.
"""

import os
import pickle
import sys
from contextlib import suppress
from importlib import import_module

NICENESS = 10


def main() -> None:
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    # Loaded before the priority drops, or a busy machine would take seconds over it.
    import_module("samedeal_server.solver.dealing")
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            call = pickle.load(calls)
            try:
                answer = call()
            except Exception as error:
                answer = error
            answers.write(pickle.dumps(answer))


if __name__ == "__main__":
    main()
