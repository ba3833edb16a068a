#!lua
-- Append a node's waiting moves, each only if it is its seat's next and the seat is still open.
-- KEYS: clock, due. A race's keys are made here from its code, which costs less than sending them.
-- ARGV: this node, and a line for each move: code, the seat's tip before it, journal line.
-- Returns each move's time, or -1 if it was refused, and last whether a race fell due.
local ORDER = '([^,]+),([^,]*),(([^ ]+) ([^ ]+) ([^ ]+) [^ ]+ ([^ \n]+)[^\n]*)\n?'
local call, tonumber, format = redis.call, tonumber, string.format

local now = touch_clock(KEYS[1])
local stamp, node = format('%d', now), ARGV[1]
local answers, count, fell_due = {}, 0, 0

for code, tip, line, seat, seq, move, mark in string.gmatch(ARGV[2], ORDER) do
  local race = 'sd:race:{' .. code .. '}'
  local gate = call('HMGET', race, seat, 'opens', 'closes', 'idle', 'last', 'reader')
  local opens, last = gate[2] and tonumber(gate[2]), gate[5] and tonumber(gate[5])

  local open
  if opens then
    open = now < tonumber(gate[3])
      and (now < last + gate[4] or now < tonumber(call('HGET', race, 'grace') or 0))
  else
    open = move == 'leave' and call('HEXISTS', race, 'playing') == 1
  end

  count = count + 1
  if open and (gate[1] or '') == tip then
    -- A step of the system clock must not make a record's times run backwards.
    local time = opens and math.max(now, last) - opens or 0
    local written = format('%d', time)
    call('APPEND', race .. ':journal', written .. ' ' .. line .. '\n')
    if opens and now > last then
      call('HSET', race, seat, seq .. ':' .. written, 'last', stamp)
    else
      call('HSET', race, seat, seq .. ':' .. written)
    end
    local stops = mark == 'won' or move == 'finish' or move == 'leave'
    if stops and call('HINCRBY', race, 'playing', -1) == 0 then
      make_due(KEYS[2], 'race:' .. code, now)
      fell_due = 1
    end
    if gate[6] ~= node then
      call('PUBLISH', race, 'move ' .. written .. ' ' .. line)
    end
    answers[count] = time
  else
    answers[count] = -1
  end
end
answers[count + 1] = fell_due
return answers
