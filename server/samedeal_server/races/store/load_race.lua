#!lua flags=allow-oom
-- A race as of one moment.  KEYS: clock, race, journal.
-- ARGV: the node that will follow it, if any. Only a follower is sent the journal.
local race = redis.call('HMGET', KEYS[2], 'state', 'last', 'playing', 'reader')
if not race[1] then
  return false
end
local node, reader = ARGV[1], race[4]
if node and reader ~= node and reader ~= '*' then
  -- While one node alone has ever followed a race, its own moves need no publishing.
  redis.call('HSET', KEYS[2], 'reader', reader and '*' or node)
end
local now = read_clock(KEYS[1])
return {now, race[1], race[2], race[3], node and redis.call('GET', KEYS[3]) or ''}
