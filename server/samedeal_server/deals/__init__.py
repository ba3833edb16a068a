"""The server's own deals, and the pools of those that are proven winnable or playable."""
