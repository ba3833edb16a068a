"""Queueing announcements, sending them, and what an operator asks about them."""
