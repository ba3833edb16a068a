"""Changing a tournament, and running its rounds."""
