#!lua
-- Add new deals to the pool, then fill a reserve from the pool. One that wants none is given back.
-- KEYS: pool, reserve.  ARGV: wanted, how many the pool keeps, the reserve's life, new deals.
-- Returns the reserve's size.
local pool, reserve = KEYS[1], KEYS[2]
local wanted, kept = tonumber(ARGV[1]), tonumber(ARGV[2])

for index = 4, #ARGV do
  redis.call('RPUSH', pool, ARGV[index])
end
local size, pooled = redis.call('LLEN', reserve), redis.call('LLEN', pool)
-- One deal is enough to start a round, so the pool gives that even if it is its last.
while size < wanted and pooled > (size == 0 and 0 or kept) do
  redis.call('LMOVE', pool, reserve, 'LEFT', 'RIGHT')
  size, pooled = size + 1, pooled - 1
end
while wanted == 0 and size > 0 do
  redis.call('LMOVE', reserve, pool, 'RIGHT', 'RIGHT')
  size = size - 1
end
redis.call('PEXPIRE', reserve, ARGV[3])
return size
