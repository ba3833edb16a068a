"""Entries, pairings and standings. No I/O and no clock."""
