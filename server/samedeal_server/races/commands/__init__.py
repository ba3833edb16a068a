"""Changing a race, and this node's copies of races."""
