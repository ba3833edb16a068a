#!lua flags=no-writes
-- Each key's type, its expiry, and the words that would write it again.  KEYS: any.
local rows = {}
for n, key in ipairs(KEYS) do
  local kind, words = redis.call('TYPE', key).ok, {}
  if kind == 'string' then
    words = {redis.call('GET', key)}
  elseif kind == 'hash' then
    words = redis.call('HGETALL', key)
  elseif kind == 'set' then
    words = redis.call('SMEMBERS', key)
  elseif kind == 'list' then
    words = redis.call('LRANGE', key, 0, -1)
  elseif kind == 'zset' then
    words = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
    for at = 1, #words, 2 do
      words[at], words[at + 1] = words[at + 1], words[at]
    end
  end
  rows[n] = {kind, redis.call('PEXPIRETIME', key), words}
end
return rows
