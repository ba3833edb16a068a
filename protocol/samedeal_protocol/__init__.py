"""What the server and its clients agree on: cards, games, settings and messages. No I/O."""

__version__ = "0.2.0"
"""Of Same Deal as a whole. pyproject.toml reads it from here."""
VERSION = 2
"""The newest version of the protocol. A `hello` that names none gets version 1."""
MAX_FRAME_BYTES = 4096
