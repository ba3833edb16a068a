#!lua flags=no-writes
-- One page of a leaderboard, and one player's own place on it, as of one moment.
-- KEYS: board.  ARGV: offset, limit, player, "1" for the page around that player.
local board, offset, limit = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])
local total = redis.call('ZCARD', board)

local function rank_of(merit)
  return redis.call('ZCOUNT', board, '(' .. merit, '+inf') + 1
end

local own = redis.call('ZSCORE', board, ARGV[3])
if own and ARGV[4] == '1' then
  local place = redis.call('ZREVRANK', board, ARGV[3])
  offset = math.max(0, math.min(place - math.floor(limit / 2), total - limit))
end

local rows = {}
if limit > 0 and offset < total then
  rows = redis.call('ZRANGE', board, offset, offset + limit - 1, 'REV', 'WITHSCORES')
end
return {total, offset, rows, rows[2] and rank_of(rows[2]) or 0, own, own and rank_of(own) or 0}
