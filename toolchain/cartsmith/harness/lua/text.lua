-- print() for ordinary text, and the record of what was printed. Control codes are in p8scii.lua.
local machine, api, host = ...
local queue, pixels = machine.queue, machine.pixels
local bounds, between, SOLID, SPREAD = pixels.bounds, pixels.between, pixels.SOLID, pixels.SPREAD
local BYTE, drawing = machine.memory.BYTE, host.drawing
local flr, poke, poke4, tostr, find, byte = flr, poke, poke4, tostr, string.find, string.byte

local HOME_X, PEN, CURSOR_X, CURSOR_Y = 0x5f24, 0x5f25, 0x5f26, 0x5f27
local LINE_HEIGHT, MOST_RECORDED, MOST_REMEMBERED, LONGEST_REMEMBERED = 6, 4000, 2000, 128
local FONT = host.font -- eight bytes a character, as a custom font is laid out in RAM

local text = { FONT = FONT }
machine.text = text

-- What was printed ---------------------------------------------------------------------------------

local strings, xs, ys, colours, recorded = {}, {}, {}, {}, 0

local NEAR = { [-2] = true, [-1] = true, [0] = true, true, true }

function text.forget() recorded = 0 end

-- Outlines and shadows print the same words again, a pixel or two away: the last one stands for all.
local function record(words, x, y, colour)
  local last = recorded
  x -= %0x5f28
  y -= %0x5f2a
  if strings[last] ~= words or not (NEAR[x - xs[last]] and NEAR[y - ys[last]]) then
    if last == MOST_RECORDED then return end
    last += 1
    recorded, strings[last] = last, words
  end
  xs[last] = x ys[last] = y colours[last] = colour
end
text.record = record

-- One string for Python, which is quicker than a call for each field. Recorded text holds no \0.
-- Text wholly off the screen, as when a cart measures it, is left out.
function text.printed()
  local fields = {}
  for i = 1, recorded do
    if ys[i] > -LINE_HEIGHT and ys[i] < 128 and xs[i] < 128 and xs[i] > -8 * min(#strings[i], 4000) then
      fields[#fields + 1] = strings[i] .. "\0" .. xs[i] .. "\0" .. ys[i] .. "\0" .. (colours[i] & 15)
    end
  end
  return table.concat(fields, "\0")
end

-- Ordinary text: the built-in font, no control codes ------------------------------------------------

-- What is known of each string, and of each number its string, since tostr is slow.
local widths, strips, numerals, remembered = {}, { [0] = {}, {} }, {}, 0

-- The width in pixels, or false for text that is not ordinary.
local function measure(words)
  if #words > LONGEST_REMEMBERED or #words < 0 then return false end
  if remembered == MOST_REMEMBERED then widths, strips, numerals, remembered = {}, { [0] = {}, {} }, {}, 0 end
  local _, wide = string.gsub(words, "[\128-\255]", "")
  local width = not find(words, "[%z\1-\15]") and (#words + wide) * 4
  widths[words], remembered = width, remembered + 1
  return width
end

-- The text's five rows of masks for each strip of eight pixels, starting `x` pixels in.
local function cut_into_strips(words, x)
  local masks = {}
  for i = 1, #words do
    local code = byte(words, i)
    local first, shift, advance = x \ 8 * 5, x % 8 * 4, code < 128 and 4 or 8
    for row = 1, 5 do
      local mask = SPREAD[byte(FONT, code * 8 + row)]
      masks[first + row] = (masks[first + row] or 0) | mask << shift
      if x % 8 + advance > 8 then masks[first + row + 5] = mask >>> 32 - shift end
    end
    x += advance
  end
  return masks
end

text.draw_plain = queue.remembered(0.75, function(words, x, y, colour)
  local left, top, right, bottom = bounds()
  x, y = x - %0x5f28, y - %0x5f2a
  if y > bottom or y < top - 4 then return end
  local odd = x & 1
  local masks = strips[odd][words] or cut_into_strips(words, odd)
  if widths[words] then strips[odd][words] = masks end
  local written, read = SOLID[@0x5f5e & 15], SOLID[@0x5f5e \ 16] -- the bit planes
  local ink = SOLID[@(0x5f00 + (colour & 15)) & 15] & read
  local first_row, last_row = top > y and top - y or 0, bottom < y + 4 and bottom - y or 4
  x -= odd
  local first = (@0x5f55 << 8) + (y + first_row) * 64 + x / 2
  for strip = 1, #masks, 5 do
    local to, visible = first, (x < left or x + 7 > right) and between(x, left, right) & written or written
    for row = strip + first_row, strip + last_row do
      local under = $to
      poke4(to, under ^^ (under ^^ ink) & masks[row] & visible)
      to += 64
    end
    x, first = x + 8, first + 4
  end
end, function(_, _, y) return y, y + 4 end)
local draw_plain = text.draw_plain

function text.plain_width(words)
  local width = widths[words]
  if width == nil then return measure(words) end
  return width
end

-- print ----------------------------------------------------------------------------------------------

-- Printing at the cursor scrolls the screen, unless bit 6 of 0x5f36 is set.
local function scroll_to_fit(y)
  local rows = y + LINE_HEIGHT - 128
  if rows <= 0 or @0x5f36 & 0x40 ~= 0 then return y end
  local screen, size = 0x6000, min(rows, 128) * 64
  api.memcpy(screen, screen + size, 0x2000 - size)
  api.memset(screen + 0x2000 - size, 0, size)
  for i = 1, recorded do ys[i] -= rows end
  return y - rows
end

local function print_anything(words, x, y, ...)
  local colour = ... or select("#", ...) > 0 and 0
  local at_cursor = y == nil and not ...
  if at_cursor then
    x, y, colour = @CURSOR_X, scroll_to_fit(@CURSOR_Y), x
  elseif not (BYTE[x] and BYTE[y]) then
    x, y = flr(x), flr(y)
  end
  if colour and colour ~= @PEN then poke(PEN, colour) end
  if widths[words] == nil then
    local given = words
    words = tostr(given)
    if type(given) == "number" and not numerals[given] then
      measure(words) -- which also keeps `numerals` from growing for ever
      numerals[given] = words
    end
  end
  local width = widths[words] ~= false and text.plain_width(words)
  local home_x, right, next_x, next_y = at_cursor and @HOME_X or x
  if width and $0x5f58 == 0 and @0x5f36 < 0x80 then
    right, next_x, next_y, colour = x + width, home_x, y + LINE_HEIGHT, @PEN
    draw_plain(words, x, y, colour)
    record(words, x, y, colour)
  else
    right, next_x, next_y = machine.typeset(words, x, y, home_x)
  end
  if at_cursor then next_y = scroll_to_fit(next_y) end
  poke(HOME_X, home_x, @PEN, next_x, next_y)
  return right, next_y
end

-- The same, with a short cut for the usual call: ordinary text seen before, with a place and a colour.
function api.print(...)
  local words, x, y, colour = ...
  if not (BYTE[colour] and y) or $0x5f58 ~= 0 or @0x5f36 >= 0x80 then
    if select("#", ...) == 0 then return end
    return print_anything(...)
  end
  local width = widths[words]
  if not width then
    words = numerals[words] or words
    width = widths[words]
    if not width then return print_anything(words, x, y, colour) end
  end
  if not (BYTE[x] and BYTE[y]) then x, y = flr(x), flr(y) end
  if drawing then draw_plain(words, x, y, colour) end
  record(words, x, y, colour)
  y += LINE_HEIGHT
  poke4(HOME_X, (x & 255) * 0x1.0001 | colour >> 8 | y << 8) -- home, pen and cursor
  return x + width, y
end
