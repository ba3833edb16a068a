"""Requests and pushes that the solver and the engine answer."""
