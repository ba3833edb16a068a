"""Saying hello, and reaching a player's connections."""
