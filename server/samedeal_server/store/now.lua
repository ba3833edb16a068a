#!lua flags=no-writes
-- The race clock: its time, the length of every outage so far, and their number.  KEYS: clock.
local now, lost, outages = read_clock(KEYS[1])
return {now, lost, outages}
