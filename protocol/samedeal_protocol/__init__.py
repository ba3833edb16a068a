"""What the server and its clients agree on: cards, games, settings and messages. No I/O."""

VERSION = 1
MAX_FRAME_BYTES = 4096
