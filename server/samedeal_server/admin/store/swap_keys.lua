#!lua flags=allow-oom
-- Put the keys that a restore has written aside in the place of all the others.
-- KEYS: which restore began last.  ARGV: every key's prefix, that of those aside, the nodes' channel.
-- Returns how many keys there are, or -1 if a node or another restore has started.
local prefix, aside = ARGV[1], ARGV[2]
if redis.call('PUBSUB', 'NUMSUB', ARGV[3])[2] > 0 or redis.call('GET', KEYS[1]) ~= aside then
  return -1
end

local staged = {}
for _, key in ipairs(redis.call('KEYS', prefix .. '*')) do
  if string.sub(key, 1, #aside) == aside then
    staged[#staged + 1] = key
  else
    redis.call('UNLINK', key)
  end
end
for _, key in ipairs(staged) do
  redis.call('RENAME', key, string.sub(key, #aside + 1))
end
return #staged
