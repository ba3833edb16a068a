"""The rules' numbers that a client needs too, to show a deadline or a clock, or offer a skip."""

OFFLINE_PATIENCE = 3
"""How many idle limits a race waits while a racer who has moved is offline."""
LONGEST_PAUSE = 30_000
"""Milliseconds between two moves of a solo game, beyond which the player is taken to be away."""
MOST_SKIPPED_BOTS = 8
"""The house bots whose games can be played out at once. More would hold up the node."""
