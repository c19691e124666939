-- The draw state. It lives in RAM from 0x5f00, where a cart may also poke it.
local machine, api = ...
local queue = machine.queue
local flr, band, mid, poke, poke2, poke4, type = flr, band, mid, poke, poke2, poke4, type

local DRAW_PALETTE, SCREEN_PALETTE, SECOND_PALETTE = 0x5f00, 0x5f10, 0x5f60
local CLIP, HOME_X, PEN, CURSOR, CAMERA, PATTERN = 0x5f20, 0x5f24, 0x5f25, 0x5f26, 0x5f28, 0x5f31

local function reset_second_palette()
  if $0x5f60 == 0x1312.0100 and $0x5f64 == 0x67d6.1524 and $0x5f68 == 0x3b9a.4948 and $0x5f6c == 0xef8e.5ddc then
    return -- the usual case, which must not cost a flush
  end
  queue.before_change()
  poke4(SECOND_PALETTE, 0x1312.0100, 0x67d6.1524, 0x3b9a.4948, 0xef8e.5ddc)
end

local RESETS = {
  [0] = function() poke4(DRAW_PALETTE, 0x0302.0110, 0x0706.0504, 0x0b0a.0908, 0x0f0e.0d0c) end,
  function() poke4(SCREEN_PALETTE, 0x0302.0100, 0x0706.0504, 0x0b0a.0908, 0x0f0e.0d0c) end,
  reset_second_palette,
}

local function reset_palettes() -- the first two lie side by side
  poke4(DRAW_PALETTE, 0x0302.0110, 0x0706.0504, 0x0b0a.0908, 0x0f0e.0d0c,
    0x0302.0100, 0x0706.0504, 0x0b0a.0908, 0x0f0e.0d0c)
  reset_second_palette()
end

local function swap_colour(from, to, which)
  from = band(from, 15)
  if which == 1 then
    local before = @(SCREEN_PALETTE + from)
    poke(SCREEN_PALETTE + from, to)
    return before
  elseif which == 2 then
    local before = @(SECOND_PALETTE + from)
    queue.before_change()
    poke(SECOND_PALETTE + from, to)
    return before
  end
  local before = @(DRAW_PALETTE + from)
  poke(DRAW_PALETTE + from, before & 0x10 | band(to, 15)) -- bit 4 is transparency
  return before & 15
end

local ENTRY = {} -- a colour -> its address in the draw palette
for colour = 0, 15 do ENTRY[colour] = DRAW_PALETTE + colour end

function api.pal(from, to, which)
  local entry = ENTRY[from]
  if entry and ENTRY[to] and not which then -- outlined sprites do this hundreds of times a frame
    local before = @entry & 15
    if before ~= to then
      poke(entry, @entry & 0x10 | to)
      queue.stale = true
    end
    return before
  end
  queue.stale = true
  if not (from or to or which) then
    reset_palettes()
  elseif type(from) == "table" then
    which = flr(to)
    for key, colour in next, from do
      if type(key) == "number" then swap_colour(key, colour, which) end
    end
  elseif to == nil and which == nil then
    local reset = RESETS[flr(from)] or reset_palettes
    reset()
  else
    return swap_colour(from, to, which and flr(which))
  end
end

function api.palt(colour, ...)
  queue.stale = true
  if select("#", ...) > 0 then
    local address = DRAW_PALETTE + band(colour, 15)
    local before = @address
    poke(address, before & 15 | (... and 0x10 or 0))
    return before & 0x10 ~= 0
  end
  local bits, before = colour and flr(colour) or 0x8000, 0 -- the highest bit is colour 0
  for address = DRAW_PALETTE, DRAW_PALETTE + 15 do
    before = before << 1 | @address >> 4 & 1
    poke(address, @address & 15 | (bits < 0 and 0x10 or 0))
    bits <<= 1
  end
  return before
end

function api.color(colour)
  local before = @PEN
  poke(PEN, colour or 6)
  return before
end

function api.cursor(x, y, colour)
  local old_x, old_y, old_colour = @CURSOR, @(CURSOR + 1), @PEN
  poke(CURSOR, x, y)
  poke(HOME_X, x)
  if colour then poke(PEN, colour) end
  return old_x, old_y, old_colour
end

function api.camera(x, y)
  local old_x, old_y = %CAMERA, %(CAMERA + 2)
  queue.stale = true
  poke2(CAMERA, flr(x), flr(y))
  return old_x, old_y
end

function api.clip(x, y, width, height, within_previous)
  local old_left, old_top, old_right, old_bottom = peek(CLIP, 4)
  local left, top, right, bottom = 0, 0, 128, 128
  if height then
    if within_previous then left, top, right, bottom = old_left, old_top, old_right, old_bottom end
    x, y = flr(x), flr(y)
    left, right = mid(left, x, right), mid(left, x + flr(width), right)
    top, bottom = mid(top, y, bottom), mid(top, y + flr(height), bottom)
  end
  queue.stale = true
  poke(CLIP, left, top, right, bottom)
  return old_left, old_top, old_right - old_left, old_bottom - old_top
end

-- The fraction's first three bits are flags, which RAM holds in the opposite order.
local function reversed(flags) return flags << 2 & 4 | flags & 2 | flags >> 2 & 1 end

function api.fillp(pattern)
  local before = %PATTERN | reversed(@(PATTERN + 2)) >> 3
  queue.stale = true
  poke2(PATTERN, flr(pattern))
  poke(PATTERN + 2, reversed(band(pattern, 0x.e) << 3))
  return before
end

function api.reset()
  queue.before_change()
  memset(0x5f00, 0, 0x44)
  memset(0x5f54, 0, 0x2c) -- the random state and the buttons lie between
  poke(0x5f35, 1) -- no line to continue
  poke(0x5f55, 0x60, 0x20, 128) -- where the screen and the map are, and the map's width
  poke(0x5f5e, 0xff) -- all bit planes
  api.pal()
  api.clip()
  api.color()
end
