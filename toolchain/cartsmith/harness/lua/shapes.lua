-- cls, points, lines, boxes, circles and ovals.
local machine, api, host = ...
local queue, pixels = machine.queue, machine.pixels
local deferred, remembered, dip, dot, box = queue.deferred, queue.remembered, pixels.dip, pixels.dot, pixels.box
local flr, abs, band, poke, poke2, select = flr, abs, band, poke, poke2, select
local BYTE, drawing = machine.memory.BYTE, host.drawing

local PEN, LINE_ENDED, LINE_END = 0x5f25, 0x5f35, 0x5f3c

-- A colour given to any call becomes the pen's; a nil that is given counts as 0. With bit 0 of 0x5f34
-- set, it may carry a pattern.
local function pen(...)
  local colour = ...
  if BYTE[colour] then
    poke(PEN, colour)
    return colour
  end
  if not colour and select("#", ...) == 0 then return @PEN end
  if @0x5f34 & 1 == 1 and band(colour, 0x1000) ~= 0 then
    api.fillp(colour << 16 | (colour & 0x100) >> 9 | (colour & 0x200) >> 11 | (colour & 0x400) >> 13)
  end
  poke(PEN, colour)
  return @PEN
end

-- With bit 1 of 0x5f34 set, a colour with 0x1800 fills all but the shape.
local function is_inverted(colour)
  return @0x5f34 & 2 == 2 and band(colour, 0x1800) == 0x1800
end

local function on_screen(x, y)
  return flr(x) - %0x5f28, flr(y) - %0x5f2a
end

local function corners(x0, y0, x1, y1)
  x0, y0 = (BYTE[x0] or flr(x0)) - %0x5f28, (BYTE[y0] or flr(y0)) - %0x5f2a
  x1, y1 = (BYTE[x1] or flr(x1)) - %0x5f28, (BYTE[y1] or flr(y1)) - %0x5f2a
  if x0 > x1 then x0, x1 = x1, x0 end
  if y0 > y1 then y0, y1 = y1, y0 end
  return x0, y0, x1, y1
end

local function rows_of_corners(_, y0, _, y1) return flr(y0), flr(y1) end

local clear = deferred(function(colour)
  memset(@0x5f55 << 8, band(colour, 15) * 17, 0x2000)
end)

function api.cls(colour)
  queue.discard()
  machine.text.forget()
  poke4(0x5f20, 0x8080.0000) -- the clip
  poke(0x5f24, 0, @PEN, 0, 0) -- the cursor
  clear(colour)
end

local point = deferred(function(x, y, colour)
  pixels.point((BYTE[x] or flr(x)) - %0x5f28, (BYTE[y] or flr(y)) - %0x5f2a, colour)
end)

-- Calling is dear, so the commonest built-ins leave out the calls that would do nothing.
function api.pset(x, y, ...)
  local colour = ... == @PEN and ... or pen(...)
  if drawing then point(x, y, colour) end
end

function api.pget(x, y)
  if not drawing then machine.sandbox.abort("pget() needs the picture, but drawing is off") end
  x, y = on_screen(x, y)
  if (x | y) & -128 ~= 0 then return @0x5f36 & 0x10 == 0 and 0 or @0x5f5b end
  queue.flush()
  return pixels.get(@0x5f55 << 8, x, y)
end

-- Lines -------------------------------------------------------------------------------------------

-- Calls visit(x, y) along a line. Lengths are kept as raw bits, since they may pass 32767.
local function walk(x0, y0, x1, y1, visit)
  local long, short = abs((x1 >> 16) - (x0 >> 16)), abs((y1 >> 16) - (y0 >> 16))
  local step_x, step_y = x0 < x1 and 1 or -1, y0 < y1 and 1 or -1
  local steep = short > long
  if steep then long, short = short, long end
  local drift = -long
  for _ = 0, long, 0x.0001 do
    visit(x0, y0)
    drift += short * 2
    if drift >= 0 then
      x0, y0, drift = x0 + step_x, y0 + step_y, drift - long * 2
    elseif steep then
      y0 += step_y
    else
      x0 += step_x
    end
  end
end
pixels.walk = walk

local segment = remembered(1, function(x0, y0, x1, y1, colour)
  dip(colour)
  local left, top, right, bottom = corners(x0, y0, x1, y1)
  if left == right or top == bottom then return box(left, top, right, bottom) end
  if right < 0 or left > 127 or bottom < 0 or top > 127 then return end
  x0, y0 = on_screen(x0, y0)
  x1, y1 = on_screen(x1, y1)
  walk(x0, y0, x1, y1, dot)
end, rows_of_corners)

function api.line(...)
  local count, x0, y0, x1, y1, colour = select("#", ...), ...
  if count <= 1 then
    pen(...)
    poke(LINE_ENDED, 1)
    return
  end
  if count <= 3 then x0, y0, x1, y1, colour = %LINE_END, %(LINE_END + 2), x0, y0, x1 end
  colour = (count == 2 or count == 4) and @PEN or pen(colour)
  if count > 3 or @LINE_ENDED == 0 then segment(x0, y0, x1, y1, colour) end
  if @LINE_ENDED ~= 0 then poke(LINE_ENDED, 0) end
  poke2(LINE_END, BYTE[x1] or flr(x1), BYTE[y1] or flr(y1))
end

-- Boxes -------------------------------------------------------------------------------------------

local frame = remembered(0.75, function(x0, y0, x1, y1, colour)
  dip(colour)
  x0, y0, x1, y1 = corners(x0, y0, x1, y1)
  box(x0, y0, x1, y0)
  box(x0, y1, x1, y1)
  box(x0, y0, x0, y1)
  box(x1, y0, x1, y1)
end, rows_of_corners)

local function fill_around(x0, y0, x1, y1)
  box(0, 0, 127, y0 - 1)
  box(0, y1 + 1, 127, 127)
  box(0, y0, x0 - 1, y1)
  box(x1 + 1, y0, 127, y1)
end

local slab = remembered(0.5, function(x0, y0, x1, y1, colour)
  dip(colour)
  box(corners(x0, y0, x1, y1))
end, rows_of_corners)

local inverted_slab = deferred(function(x0, y0, x1, y1, colour)
  dip(colour)
  fill_around(corners(x0, y0, x1, y1))
end)

function api.rect(x0, y0, x1, y1, ...) frame(x0, y0, x1, y1, pen(...)) end

function api.rectfill(x0, y0, x1, y1, ...)
  local colour = ... == @PEN and ... or pen(...)
  if not drawing then return end
  local fill = @0x5f34 > 1 and is_inverted(...) and inverted_slab or slab
  fill(x0, y0, x1, y1, colour)
end

-- Round shapes ------------------------------------------------------------------------------------
-- Each is a box with a curve at each corner. A curve lists, for each row out from the centre, how
-- far out it reaches.

local function circle_curve(radius)
  local reach, x, y, drift = {}, radius, 0, 1 - radius
  while y <= x do
    reach[y], reach[x] = x, y
    y += 1
    if drift >= 0 then
      x -= 1
      drift -= 2 * x
    end
    drift += 2 * y + 1
  end
  return reach
end

-- A pixel is in when the middle of its inner edge, on either axis, is inside the ellipse.
local function oval_curve(radius_x, radius_y)
  local function extent(offset, radius, other_radius)
    local part = offset / radius
    return sqrt(1 - part * part) * other_radius
  end
  local reach = { [0] = radius_x }
  for y = 1, radius_y do
    reach[y] = flr(max(extent(y, radius_y, radius_x) + 0.5, extent(y - 0.5, radius_y, radius_x)))
  end
  return reach
end

local OUTLINE, FILLED, INVERTED = 1, 2, 3

-- (x0, y0) to (x1, y1) are the centres of the four curves.
local function rounded(x0, y0, x1, y1, reach, style)
  local top, bottom = y0 - #reach, y1 + #reach
  if style == INVERTED then fill_around(0, top, 127, bottom) end
  for y = max(top, 0), min(bottom, 127) do
    local row = y < y0 and y0 - y or y > y1 and y - y1 or 0
    local left, right = x0 - reach[row], x1 + reach[row]
    if style == INVERTED then
      box(0, y, left - 1, y)
      box(right + 1, y, 127, y)
    elseif style == FILLED or y == top or y == bottom then
      box(left, y, right, y)
    else
      local thickness = y > y0 and y < y1 and 0 or reach[row] - reach[row + 1] - 1
      if thickness <= 0 then
        dot(left, y)
        dot(right, y)
      else
        box(left, y, left + thickness, y)
        box(right - thickness, y, right, y)
      end
    end
  end
end

local circle = remembered(1, function(x, y, radius, colour, style)
  dip(colour)
  x, y = on_screen(x, y)
  radius = min(flr(radius), 0x3000)
  if radius >= 0 then
    rounded(x, y, x, y, circle_curve(radius), style)
  elseif style == INVERTED then
    box(0, 0, 127, 127)
  end
end)

local oval = remembered(1, function(x0, y0, x1, y1, colour, style)
  dip(colour)
  x0, y0, x1, y1 = corners(x0, y0, x1, y1)
  local radius_x, radius_y = flr(x1 / 2 - x0 / 2), flr(y1 / 2 - y0 / 2)
  rounded(x0 + radius_x, y0 + radius_y, x1 - radius_x, y1 - radius_y, oval_curve(radius_x, radius_y), style)
end)

local rounded_box = remembered(1, function(x, y, width, height, radius, colour, style)
  dip(colour)
  x, y = on_screen(x, y)
  width, height = flr(width), flr(height)
  if width <= 0 or height <= 0 then return end
  radius = flr(radius) > 0 and min(flr(radius) + 1, (min(width, height) - 1) \ 2) or 0
  rounded(x + radius, y + radius, x + width - 1 - radius, y + height - 1 - radius, circle_curve(radius), style)
end)

local function fill_style(colour) return is_inverted(colour) and INVERTED or FILLED end

function api.circ(x, y, radius, ...) circle(x, y, radius or not ... and 4, pen(...), OUTLINE) end
function api.circfill(x, y, radius, ...) circle(x, y, radius or not ... and 4, pen(...), fill_style(...)) end
function api.oval(x0, y0, x1, y1, ...) oval(x0, y0, x1, y1, pen(...), OUTLINE) end
function api.ovalfill(x0, y0, x1, y1, ...) oval(x0, y0, x1, y1, pen(...), fill_style(...)) end
function api.rrect(x, y, w, h, radius, ...) rounded_box(x, y, w, h, radius, pen(...), OUTLINE) end
function api.rrectfill(x, y, w, h, radius, ...) rounded_box(x, y, w, h, radius, pen(...), fill_style(...)) end
