-- The race clock, put in front of each script that needs the time.
-- It is Redis's own time less every outage: a gap in which no node touched the store.
local OUTAGE, BEAT = 5000, 1000

local function read_clock(key)
  local time = redis.call('TIME')
  local wall = time[1] * 1000 + math.floor(time[2] / 1000)
  local kept = redis.call('HMGET', key, 'beat', 'lost', 'outages')
  local gap = kept[1] and wall - kept[1] or BEAT
  local lost, outages = tonumber(kept[2]) or 0, tonumber(kept[3]) or 0
  if gap > OUTAGE then
    -- The beat is up to BEAT old when the time is read, and race time must not run backwards.
    lost, outages = lost + gap - BEAT, outages + 1
  end
  return wall - lost, lost, outages, gap >= BEAT / 2 and wall
end

local function touch_clock(key)
  local now, lost, outages, beat = read_clock(key)
  if beat then
    redis.call('HSET', key, 'beat', beat, 'lost', lost, 'outages', outages)
  end
  return now, lost, outages
end

-- Make a timer due by `at`. Its score always changes, so a node that has claimed it can tell.
local function make_due(key, timer, at)
  local present = redis.call('ZSCORE', key, timer)
  redis.call('ZADD', key, present and math.min(at, present - 1) or at, timer)
end
