"""Formats, rounds, organising and exports."""
