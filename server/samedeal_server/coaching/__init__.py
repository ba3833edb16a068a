"""What the solver tells a player: hints and analysis."""
