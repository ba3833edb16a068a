"""Ratings, what counts on which leaderboard, and who is paired with whom. No I/O, no clock."""
