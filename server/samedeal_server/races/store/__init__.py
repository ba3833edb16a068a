"""A race's keys and scripts."""
