"""The ladder's keys."""
