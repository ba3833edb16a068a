"""Asking the solver, and keeping its answers."""
