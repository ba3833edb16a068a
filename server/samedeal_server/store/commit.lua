#!lua
-- All of a commit or none of it. Redis never rolls back, so every check comes before any write.
-- KEYS: due.  ARGV: the commit, as JSON.
local commit = cjson.decode(ARGV[1])

for _, check in ipairs(commit.checks) do
  if tostring(redis.call(unpack(check, 2)) or '') ~= check[1] then
    return 0
  end
end

for _, write in ipairs(commit.writes) do
  redis.call(unpack(write))
end
for _, claim in ipairs(commit.releases) do
  if tonumber(redis.call('ZSCORE', KEYS[1], claim[1]) or -1) == claim[2] then
    redis.call('ZREM', KEYS[1], claim[1])
  end
end
for _, due in ipairs(commit.dues) do
  make_due(KEYS[1], due[1], due[2])
end
return 1
