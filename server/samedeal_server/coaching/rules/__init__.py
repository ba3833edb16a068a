"""What to ask the engine about a race."""
