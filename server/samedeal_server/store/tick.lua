#!lua
-- A node's heartbeat: read the clock, and claim what is due by postponing it.
-- KEYS: clock, due.  ARGV: how many entries to claim, and for how long.
local now, lost, outages = touch_clock(KEYS[1])
local claimed_until = now + ARGV[2]
local claimed = redis.call('ZRANGE', KEYS[2], '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[1])
for _, entry in ipairs(claimed) do
  redis.call('ZADD', KEYS[2], claimed_until, entry)
end
local soonest = redis.call('ZRANGE', KEYS[2], 0, 0, 'WITHSCORES')[2]
return {now, lost, outages, soonest and tonumber(soonest) or false, claimed_until, claimed}
