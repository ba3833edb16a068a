"""Making, playing, closing and reading challenges."""
