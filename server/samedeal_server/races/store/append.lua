#!lua
-- Append a node's waiting moves, each only if it is its seat's next and the seat is still open.
-- KEYS: clock, due, then each move's race and journal.
-- ARGV: this node, and a line for each move: code, the seat's tip before it, kind, journal line.
-- Returns each move's time, or -1 if it was refused, and last whether a race fell due.
local now = touch_clock(KEYS[1])
local stamp, node = string.format('%d', now), ARGV[1]
local answers, fell_due = {}, 0

for code, tip, kind, line in string.gmatch(ARGV[2], '(%w+),([%d:]*),(%a+),([^\n]+)') do
  local n = #answers + 1
  local race, journal = KEYS[2 * n + 1], KEYS[2 * n + 2]
  local seat, seq = string.match(line, '^(%d+) (%d+)')
  local gate = redis.call('HMGET', race, seat, 'opens', 'closes', 'idle', 'last', 'reader')
  local opens, last = gate[2] and tonumber(gate[2]), gate[5] and tonumber(gate[5])

  local open
  if opens then
    open = now < tonumber(gate[3]) and now < last + gate[4]
  else
    open = kind == 'leave' and redis.call('HEXISTS', race, 'playing') == 1
  end

  if open and (gate[1] or '') == tip then
    -- A step of the system clock must not make a record's times run backwards.
    local time = opens and math.max(now, last) - opens or 0
    local written = string.format('%d', time)
    redis.call('APPEND', journal, written .. ' ' .. line .. '\n')
    local new_tip = seq .. ':' .. written
    if opens and now > last then
      redis.call('HSET', race, seat, new_tip, 'last', stamp)
    else
      redis.call('HSET', race, seat, new_tip)
    end
    if kind ~= 'move' and redis.call('HINCRBY', race, 'playing', -1) == 0 then
      make_due(KEYS[2], 'race:' .. code, now)
      fell_due = 1
    end
    if gate[6] ~= node then
      redis.call('PUBLISH', race, 'move ' .. written .. ' ' .. line)
    end
    answers[n] = time
  else
    answers[n] = -1
  end
end
answers[#answers + 1] = fell_due
return answers
