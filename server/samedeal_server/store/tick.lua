#!lua
-- A node's heartbeat: read the clock, and claim the timers that are due by postponing them.
-- KEYS: clock, due.
-- ARGV: how many timers to claim, for how long, then each claim to renew: its timer and its end.
local now, lost, outages = touch_clock(KEYS[1])
local claimed_until = now + ARGV[2]

local renewed = {}
for n = 3, #ARGV, 2 do
  if tonumber(redis.call('ZSCORE', KEYS[2], ARGV[n]) or -1) == tonumber(ARGV[n + 1]) then
    redis.call('ZADD', KEYS[2], claimed_until, ARGV[n])
    renewed[#renewed + 1] = ARGV[n]
  end
end

local claimed = redis.call('ZRANGE', KEYS[2], '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[1])
for _, timer in ipairs(claimed) do
  redis.call('ZADD', KEYS[2], claimed_until, timer)
end
local soonest = redis.call('ZRANGE', KEYS[2], 0, 0, 'WITHSCORES')[2]
return {now, lost, outages, soonest and tonumber(soonest) or false, claimed_until, claimed, renewed}
