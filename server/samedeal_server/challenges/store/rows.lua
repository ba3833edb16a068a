#!lua flags=no-writes
-- Some finished attempts of a challenge, with their places, as of one moment.
-- KEYS: standings, runs.  ARGV: JSON with `positions` from 0, `ids`, and an id to look `around`.
local standings, wanted = KEYS[1], cjson.decode(ARGV[1])
local rows, found = {}, {}

local function add(id)
  local run = id and not found[id] and redis.call('HGET', KEYS[2], id)
  if run then
    found[id] = true
    local merit = redis.call('ZSCORE', standings, id)
    local rank = merit and redis.call('ZCOUNT', standings, '(' .. merit, '+inf') + 1
    rows[#rows + 1] = {id, run, redis.call('ZREVRANK', standings, id) or 0, rank or 0}
  end
end

local function add_at(position)
  if position >= 0 then
    add(redis.call('ZRANGE', standings, position, position, 'REV')[1])
  end
end

for _, position in ipairs(wanted.positions) do add_at(position) end
for _, id in ipairs(wanted.ids) do add(id) end
local own = redis.call('ZREVRANK', standings, wanted.around)
if own then
  add_at(own - 1)
  add_at(own + 1)
end
return rows
