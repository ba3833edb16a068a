#!lua
-- Store one node's count of a race's spectators, and publish the sum over the nodes that live.
-- KEYS: clock, watchers.  ARGV: node, its count, the lease, the race's channel.
local now = read_clock(KEYS[1])
redis.call('HSET', KEYS[2], ARGV[1], string.format('%d %d', ARGV[2], now + ARGV[3]))
redis.call('PEXPIRE', KEYS[2], ARGV[3])

local sum, reports = 0, redis.call('HGETALL', KEYS[2])
for n = 1, #reports, 2 do
  local count, lapses = string.match(reports[n + 1], '(%d+) (%d+)')
  if count == '0' or tonumber(lapses) <= now then
    redis.call('HDEL', KEYS[2], reports[n])
  else
    sum = sum + count
  end
end
redis.call('PUBLISH', ARGV[4], 'spectators ' .. sum)
return sum
