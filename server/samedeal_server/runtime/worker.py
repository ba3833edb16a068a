"""A worker process: it takes calls on standard input and answers on standard output.

It ends when its input does, so it cannot outlive its node by more than one call. Its
arguments are its niceness, and the modules to load first.
"""

import os
import pickle
import sys
from contextlib import suppress
from importlib import import_module


def main() -> None:
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    # Loaded before the priority drops, or a busy machine would take seconds over it.
    for module in sys.argv[2:]:
        import_module(module)
    os.nice(int(sys.argv[1]))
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
