"""Lobbies, moves, house bots, watching and records."""
