"""Sockets, HTTP, limits, dispatch and fan-out. It knows no feature."""
