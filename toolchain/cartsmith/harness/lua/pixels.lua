-- Writing to the screen, in screen coordinates, eight pixels at a time.
--
-- A "word" is 32 bits of RAM: eight pixels, the leftmost in the lowest four bits. A "mask" is a word
-- with 0xf for each pixel to write. FROM[n] covers pixels n to 7, and UPTO[n] pixels 0 to n.
local machine = ...
local poke, poke4, memset = poke, poke4, memset

local ALL = 0xffff.ffff
local FROM, UPTO, SOLID, SPREAD = {}, {}, {}, {}
for n = 0, 7 do FROM[n], UPTO[n] = ALL << n * 4, ALL >>> 28 - n * 4 end
for colour = 0, 15 do SOLID[colour] = 0x1111.1111 * colour end
SPREAD[0] = 0 -- a byte of a glyph, lowest bit leftmost, as a mask
for bits = 1, 255 do SPREAD[bits] = SPREAD[bits \ 2] << 4 | 0x.000f * (bits & 1) end

local pixels = { SOLID = SOLID, SPREAD = SPREAD }
machine.pixels = pixels

-- The first and last column and row that may be drawn on.
local function bounds()
  local right, bottom = @0x5f22, @0x5f23
  return @0x5f20, @0x5f21, right > 128 and 127 or right - 1, bottom > 128 and 127 or bottom - 1
end
pixels.bounds = bounds

-- The mask of those of the eight pixels from x that lie from left to right.
local function between(x, left, right)
  if x > right or x < left - 7 then return 0 end
  return (FROM[left - x] or ALL) & (UPTO[right - x] or ALL)
end
pixels.between = between

-- Masks of the bit planes that are written, and of those that are read from the colour.
local function planes()
  return SOLID[@0x5f5e & 15], SOLID[@0x5f5e \ 16]
end

-- The fill pattern's set pixels on row y, as a mask that starts at column 0.
local function pattern_on(y)
  local bits = %0x5f31 >> 12 - (y & 3) * 4 & 15
  bits = bits >> 3 & 1 | bits >> 1 & 2 | bits << 1 & 4 | bits << 3 & 8
  return SPREAD[bits * 17]
end
pixels.pattern_on = pattern_on

-- Writes the masked pixels of `ink` from (x, y), within the clip and the planes.
function pixels.put(x, y, mask, ink)
  local left, top, right, bottom = bounds()
  if y < top or y > bottom or mask == 0 then return end
  local written, read = planes()
  local to = (@0x5f55 << 8) + y * 64 + x \ 2
  mask &= between(x, left, right) & written
  ink &= mask & read
  if x & 1 == 0 then return poke4(to, $to & ~mask | ink) end
  poke4(to, $to & ~(mask << 4) | ink << 4)
  if mask < 0 or mask >= 0x1000 then poke(to + 4, @(to + 4) & ~(mask >>> 12) | ink >>> 12 & 15) end
end

function pixels.get(base, x, y)
  local pair = @(base + y * 64 + x \ 2)
  return x & 1 == 0 and pair & 15 or pair \ 16
end

-- The pen: what shapes are drawn with. For each of the pattern's rows, a word of ink and a mask.
local inks, masks = { [0] = 0, 0, 0, 0 }, { [0] = 0, 0, 0, 0 }
local clip, left, top, right, bottom, screen, plain

function pixels.dip(colour, unpatterned)
  if $0x5f20 ~= clip then
    clip = $0x5f20
    left, top, right, bottom = bounds()
  end
  screen = @0x5f55 << 8
  local first = @(0x5f00 + (colour & 15)) & 15
  unpatterned = unpatterned or $0x5f31 & 0x04.ffff == 0 -- nor a second palette
  plain = unpatterned and @0x5f5e == 0xff and SOLID[first]
  if plain then return end
  local flags, second = unpatterned and 0 or @0x5f33, @(0x5f00 + (colour >> 4 & 15)) & 15
  if flags & 4 ~= 0 then
    local pair = @(0x5f60 + first)
    first, second = pair & 15, pair \ 16
  end
  local written, read = planes()
  for row = 0, 3 do
    local set = unpatterned and 0 or pattern_on(row)
    inks[row] = (SOLID[first] & ~set | SOLID[second] & set) & read
    masks[row] = flags & 1 == 0 and written or written & ~set
  end
end

function pixels.dot(x, y)
  if x < left or x > right or y < top or y > bottom then return end
  local to, mask = screen + y * 64 + (x >> 1 & 60), 0x.000f << (x & 7) * 4
  if not plain then mask &= masks[y & 3] end
  poke4(to, $to & ~mask | (plain or inks[y & 3]) & mask)
end

-- dip() and dot() in one, with a short cut for a plain pen.
function pixels.point(x, y, colour)
  if $0x5f20 ~= clip or $0x5f31 & 0x04.ffff ~= 0 or @0x5f5e ~= 0xff then
    pixels.dip(colour)
    return pixels.dot(x, y)
  end
  if x < left or x > right or y < top or y > bottom then return end
  local to, ink = (@0x5f55 << 8) + y * 64 + x \ 2, @(0x5f00 + (colour & 15)) & 15
  poke(to, x & 1 == 0 and @to & 0xf0 | ink or @to & 15 | ink << 4)
end

-- The masked pixels of the eight from (x, y), with a pen that has no pattern.
function pixels.stamp(x, y, mask)
  if y < top or y > bottom then return end
  if x < left or x > right - 7 then mask &= between(x, left, right) end
  if not plain then mask &= masks[0] end
  local to, ink = screen + y * 64 + x \ 2, plain or inks[0]
  if x & 1 == 1 then
    local last = mask >>> 12 & 15 -- the pixel that lies in the next word
    if last ~= 0 then poke(to + 4, @(to + 4) & ~last | ink & last) end
    mask <<= 4
  end
  poke4(to, $to & ~mask | ink & mask)
end

local function fill_strip(first, length, step, mask, ink)
  ink, mask = ink & mask, ~mask
  for to = first, first + length, step do poke4(to, $to & mask | ink) end
end

-- Columns x0 to x1 of the rows that start `step` bytes apart, from `row` to `down` bytes further on.
local function fill_rows(x0, x1, row, down, step, mask, ink)
  local start = x0 & -2
  if x1 - start > 7 and mask == ALL and ink == ink >>< 8 then -- every byte is the same
    local from, to = row + (x0 + 1) \ 2, row + (x1 + 1) \ 2
    if x0 ~= start then fill_strip(from - 1, down, step, 0x.00f0, ink) end
    if x1 & 1 == 0 then fill_strip(to - 3, down, step, 0x0f00, ink) end
    local size = to - from
    if size == step then return memset(from, ink, down + size) end
    for first = from, from + down, step do memset(first, ink, size) end
    return
  end
  for x = x0 & -4, x1, 8 do -- a pattern starts again every four columns
    fill_strip(row + x / 2, down, step, (FROM[x0 - x] or ALL) & (UPTO[x1 - x] or ALL) & mask, ink)
  end
end

-- Fills a box whose corners are in order.
function pixels.box(x0, y0, x1, y1)
  if x0 < left then x0 = left end
  if y0 < top then y0 = top end
  if x1 > right then x1 = right end
  if y1 > bottom then y1 = bottom end
  if x0 > x1 or y0 > y1 then return end
  if plain then return fill_rows(x0, x1, screen + y0 * 64, (y1 - y0) * 64, 64, ALL, plain) end
  for y = y0, min(y1, y0 + 3) do -- and every four rows
    fill_rows(x0, x1, screen + y * 64, (y1 - y) * 64, 256, masks[y & 3], inks[y & 3])
  end
end
