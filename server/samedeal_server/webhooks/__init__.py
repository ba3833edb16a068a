"""Telling other programs, and chat channels, what has started or ended."""
