"""Ratings, what counts on which board, and who is paired with whom. No I/O, no clock."""
