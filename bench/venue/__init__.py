"""A whole tournament in one room, whose phones share one downlink."""
