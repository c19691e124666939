-- Sound calls are recorded, and their timing followed for stat(). host.play tells a synthesiser, if any.
local machine, api, host = ...

local PATTERNS, EFFECTS, EFFECT_SIZE = 0x3100, 0x3200, 68
local TICKS_PER_SECOND = 22050 / 183 -- a note lasts `speed` ticks
local sound = {}
machine.sound = sound

local channels = {} -- 0 to 3: { effect, first, length, started }
local song -- { pattern, started, played, reserved }

local function ticks_since(moment) return min(api.time() - moment, 250) * TICKS_PER_SECOND end

-- An effect's speed, its length in notes, and the start and end of its loop, if it has one.
local function shape_of(effect)
  local speed, from, to = peek(EFFECTS + effect * EFFECT_SIZE + 65, 3)
  if to > from then return max(speed, 1), 32, from, to end
  return max(speed, 1), to == 0 and from > 0 and from or 32
end

-- The note that an effect has reached, or nil once it is over.
local function note_of(effect, ticks, first, released)
  local speed, length, from, to = shape_of(effect)
  local note = first + ticks \ speed
  if to and note >= to and not released then return from + (note - from) % (to - from) end
  return note < length and note or nil
end

local function effect_in(pattern, channel)
  local entry = @(PATTERNS + pattern * 4 + channel)
  return entry & 0x40 == 0 and entry & 63 or nil
end

-- In ticks: that of the first channel that does not loop, or else of the slowest.
local function duration_of(pattern)
  local longest = 0
  for channel = 0, 3 do
    local effect = effect_in(pattern, channel)
    if effect then
      local speed, length, loops = shape_of(effect)
      if not loops then return speed * length end
      longest = max(longest, speed * length)
    end
  end
  return longest
end

local function pattern_after(pattern)
  local function flagged(which, channel) return @(PATTERNS + which * 4 + channel) >= 0x80 end
  if flagged(pattern, 2) then return end
  if not flagged(pattern, 1) then return pattern < 63 and pattern + 1 or nil end
  while pattern > 0 and not flagged(pattern, 0) do pattern -= 1 end
  return pattern
end

local function catch_up()
  while song do
    local duration = song.pattern and duration_of(song.pattern) or 0
    if duration == 0 then
      song = nil
    elseif ticks_since(song.started) >= duration then
      song.pattern, song.played = pattern_after(song.pattern), song.played + 1
      song.started += duration / TICKS_PER_SECOND
    else
      return
    end
  end
end

-- The effect and the note on a channel, or nil.
local function playing(channel)
  local own = channels[channel]
  if own then
    local ticks = ticks_since(own.started)
    local note = note_of(own.effect, ticks, own.first, own.released)
    if note and (own.length == 0 or ticks \ shape_of(own.effect) < own.length) then return own.effect, note end
    channels[channel] = nil
  end
  catch_up()
  local effect = song and effect_in(song.pattern, channel)
  local note = effect and note_of(effect, ticks_since(song.started), 0)
  if note then return effect, note end
end

-- Where the effect already plays, or else a silent channel, or else the last. Never one kept for the music.
local function free_channel(effect)
  catch_up()
  local silent, last
  for channel = 0, 3 do
    if not song or song.reserved >> channel & 1 == 0 then
      if channels[channel] and channels[channel].effect == effect then return channel end
      silent, last = silent or not playing(channel) and channel, channel
    end
  end
  return silent or last
end

function api.sfx(effect, channel, first, length)
  effect, channel = flr(effect), flr(channel or -1)
  host.sound("sfx", effect)
  for each = 0, 3 do
    local own, chosen = channels[each], channel == each or channel < 0
    if own and (effect == -1 and chosen or channel == -2 and own.effect == effect) then
      channels[each] = nil
      host.play("stop", each)
    elseif own and effect == -2 and chosen then
      own.released = true
      host.play("release", each)
    end
  end
  if effect & 63 ~= effect or channel < -1 or channel > 3 then return end
  if channel == -1 then channel = free_channel(effect) end
  if not channel then return end
  channels[channel] = { effect = effect, first = flr(first), length = max(flr(length), 0), started = api.time() }
  host.play("start", channel, effect, flr(first), channels[channel].length)
  return channel
end

function api.music(pattern, fade, mask)
  pattern = flr(pattern)
  host.sound("music", pattern)
  host.play("music", pattern, flr(fade))
  song = pattern & 63 == pattern and { pattern = pattern, started = api.time(), played = 0 } or nil
  if song then song.reserved = flr(mask) end
end

-- print("\a12") plays effect 12; anything else after \a is notes.
function sound.printed(notes)
  if string.find(notes, "^%d+$") then api.sfx(notes) else host.sound("notes", notes) end
end

-- stat(46) to stat(57).
function sound.stat(id)
  if id < 54 then
    local effect, note = playing((id - 46) % 4)
    return id < 50 and effect or note or -1
  end
  catch_up()
  if id == 54 then return song and song.pattern or -1 end
  if id == 55 then return song and song.played or -1 end
  if id == 56 then return song and flr(ticks_since(song.started)) or 0 end
  return song ~= nil
end

function sound.silence()
  channels, song = {}, nil
  host.play("silence")
end
