"""What a request or a due entry does: load, decide, commit."""
