-- Draw calls wait here until someone needs the pixels. cls() throws them away undrawn.
--
-- This is exact because of two rules. A change to the palette, clip, camera or pattern sets `stale`,
-- and the next call takes a copy of them. Anything that reads the screen calls flush() first, and anything
-- that writes other memory that drawing reads, before_change(). The operators @ % $ cannot be seen, so
-- `eager` turns waiting off.
local machine, _, host = ...
local overlay, set_state = machine.overlay, machine.overlay.set_state

local LONGEST, USUAL, FEW = 4000, 400, 8
local queue = { stale = true }
machine.queue = queue

-- A call is its function, eight arguments, and three places for overlay.lua. The tables are reused,
-- and are made at full size so that they stay arrays.
local calls, length, eager = {}, 0, false

local function new_call() return { nil, nil, nil, nil, nil, nil, nil, nil, nil, false, false, false } end

local function replay(count)
  if count >= FEW and %0x5f54 == 0x6000 then return overlay.draw(calls, count) end
  for i = 1, count do
    local call = calls[i]
    call[1](call[2], call[3], call[4], call[5], call[6], call[7], call[8], call[9])
  end
end

-- profile.lua replaces this, to draw without counting.
function queue.paint(draw, ...) return draw(...) end

function queue.flush()
  if length == 0 then return end
  local count = length
  length, queue.stale = 0, true
  local a, b, c, d, clip, camera, pattern = $0x5f00, $0x5f04, $0x5f08, $0x5f0c, $0x5f20, $0x5f28, $0x5f31
  queue.paint(replay, count)
  set_state(a, b, c, d, clip, camera, pattern)
end

-- A queue of the usual length cannot take long, so it goes unwatched by the limits, which is quicker.
function queue.flush_for_python()
  if length <= USUAL then debug.sethook() end
  queue.flush()
  machine.sandbox.watch((coroutine.running()))
end

function queue.before_change()
  queue.flush()
  overlay.forget()
end

function queue.discard()
  length, queue.stale = 0, true
end

function queue.stop_waiting()
  queue.flush()
  eager = true
end

-- The next free call, when the state must be copied first or `calls` must grow.
local function make_room()
  if length >= LONGEST then queue.flush() end
  if not calls[length + 2] then calls[length + 1], calls[length + 2] = calls[length + 1] or new_call(), new_call() end
  if queue.stale then
    length, queue.stale = length + 1, false
    local call = calls[length]
    if call[2] ~= $0x5f00 or call[3] ~= $0x5f04 or call[4] ~= $0x5f08 or call[5] ~= $0x5f0c
      or call[6] ~= $0x5f20 or call[7] ~= $0x5f28 or call[8] ~= $0x5f31 or call[1] ~= set_state then
      call[1] = set_state call[2] = $0x5f00 call[3] = $0x5f04 call[4] = $0x5f08
      call[5] = $0x5f0c call[6] = $0x5f20 call[7] = $0x5f28 call[8] = $0x5f31 call[9] = nil
      call[10] = true call[12] = false
    end
  end
  return calls[length + 1]
end

-- For a call that changes nothing but pixels.
function queue.if_drawing(call)
  return host.drawing and call or function() end
end

-- `draw`, made to wait. It takes up to eight arguments, returns nothing and must not fail.
function queue.deferred(draw)
  return queue.if_drawing(function(a, b, c, d, e, f, g, h)
    if eager then return queue.paint(draw, a, b, c, d, e, f, g, h) end
    local call = not queue.stale and calls[length + 1] or make_room()
    length += 1
    call[1] = draw call[2] = a call[3] = b call[4] = c call[5] = d
    call[6] = e call[7] = f call[8] = g call[9] = h call[10] = false
  end)
end

-- The same for a call that overlay.lua may remember, and so needs to know when it changes. `effort` is what
-- that saves, where a sprite is 1. `extent`, if given, takes the same arguments and returns two rows that
-- enclose the drawing.
function queue.remembered(effort, draw, extent)
  overlay.efforts[draw], overlay.extents[draw] = effort, extent
  return queue.if_drawing(function(a, b, c, d, e, f, g, h)
    if eager then return queue.paint(draw, a, b, c, d, e, f, g, h) end
    local call = not queue.stale and calls[length + 1] or make_room()
    length += 1
    if call[2] == a and call[3] == b and call[4] == c and call[5] == d and call[6] == e and call[7] == f
      and call[8] == g and call[9] == h and call[1] == draw then return end
    call[1] = draw call[2] = a call[3] = b call[4] = c call[5] = d
    call[6] = e call[7] = f call[8] = g call[9] = h call[10] = false
  end)
end
