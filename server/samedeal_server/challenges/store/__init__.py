"""The keys of challenges."""
