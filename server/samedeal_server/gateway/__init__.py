"""WebSockets, HTTP, limits and fan-out."""
