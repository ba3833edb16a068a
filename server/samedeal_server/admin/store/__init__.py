"""Walks over every key."""
