"""Pairing, counting results, and reading leaderboards and profiles."""
