#!lua flags=no-writes
-- The race time.  KEYS: clock.
return (read_clock(KEYS[1]))
