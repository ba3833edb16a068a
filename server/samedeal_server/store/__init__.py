"""The way to Redis: commits, the clock, timers, news and the embedded server."""
