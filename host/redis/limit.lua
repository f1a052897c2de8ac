-- Records one replica's report on one tool, and grants what it can of the calls
-- that the replica wants to start. Times are microseconds on Redis's clock.
-- Returns the calls granted, the least delay of the next, and 1 if parents hold every slot.
local key, channel, tool, replica = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local serial, held, parents, wanted = tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6]), tonumber(ARGV[7])
local waiting = ARGV[8] == '1'
local concurrency, qps, burst = tonumber(ARGV[9]), tonumber(ARGV[10]), tonumber(ARGV[11])
local lease, patience = tonumber(ARGV[12]), tonumber(ARGV[13])

local longest = 1e15 -- keeps a delay within a Go Duration
local time = redis.call('TIME')
local now = time[1] * 1e6 + time[2]

local tokens = burst
local allHeld, allParents = held, parents
local heldBefore, parentsBefore, place, placeEnds = 0, 0, 0, 0
local line = {} -- the places of the other replicas that wait

local fields = redis.call('HGETALL', key)
for i = 1, #fields, 2 do
  local name, value = fields[i], cmsgpack.unpack(fields[i + 1])
  if name == 'rate' then
    tokens = math.min(burst, value[1] + math.max(now - value[2], 0) * qps / 1e6)
  else
    local itsSerial, itsHeld, itsParents, leaseEnds, itsPlace, itsPlaceEnds = unpack(value)
    if itsPlaceEnds <= now then itsPlace = 0 end
    if name == replica then
      if itsSerial > serial then return {0, 0, 0} end -- it timed out, and a newer one overtook it
      heldBefore, parentsBefore, place, placeEnds = itsHeld, itsParents, itsPlace, itsPlaceEnds
    elseif leaseEnds <= now then
      redis.call('HDEL', key, name)
    else
      allHeld, allParents = allHeld + itsHeld, allParents + itsParents
      if itsPlace > 0 then line[#line + 1] = itsPlace end
    end
  end
end

-- Each replica that is ahead in the line has a call's worth of room set aside.
local ahead = 0
for _, other in ipairs(line) do
  if place == 0 or other < place then ahead = ahead + 1 end
end
local granted = wanted
if concurrency > 0 then granted = math.min(granted, concurrency - allHeld - ahead) end
if qps > 0 then granted = math.min(granted, math.floor(tokens) - ahead) end
granted = math.max(granted, 0)

local left = place > 0 and not waiting
if granted > 0 or left then place, ahead = 0, #line end
if granted < wanted then
  if place == 0 then place = now end
  placeEnds = now + patience
end

local delay, keep = 0, lease
if qps > 0 then
  tokens = tokens - granted
  delay = math.min(math.max(ahead + 1 - tokens, 0) / qps * 1e6, longest)
  keep = math.max(keep, math.min((burst - tokens) / qps * 1e6, longest))
  if granted > 0 then redis.call('HSET', key, 'rate', cmsgpack.pack({tokens, now})) end
end

local taken = concurrency > 0 and granted or 0
redis.call('HSET', key, replica, cmsgpack.pack({serial, held + taken, parents, now + lease, place, placeEnds}))
keep = math.ceil(keep / 1000)
if redis.call('PTTL', key) < keep then redis.call('PEXPIRE', key, keep) end

if (#line > 0 or place > 0) and (held < heldBefore or parents > parentsBefore or left) then
  redis.call('PUBLISH', channel, tool)
end
return {granted, math.ceil(delay), (concurrency > 0 and allParents >= concurrency) and 1 or 0}
