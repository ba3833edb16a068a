"""The server's own deals, and the pool of those that are proven winnable."""
