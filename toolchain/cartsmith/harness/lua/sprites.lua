-- Drawing from the sprite sheet: spr, sspr, map and tline.
local machine, api = ...
local queue, pixels = machine.queue, machine.pixels
local bounds, between, put, get = pixels.bounds, pixels.between, pixels.put, pixels.get
local map_size, shown_cell = machine.sheet.map_size, machine.sheet.shown_cell
local BYTE = machine.memory.BYTE
local flr, band, min, max, poke, poke4 = flr, band, min, max, poke, poke4

local SHEET_PAGE, MOST_WORDS_REMEMBERED = 0x5f54, 20000

-- The palette, a word at a time --------------------------------------------------------------------

-- For each draw palette seen: a word of the sheet -> its ink, and -> its mask. Like `stretched`, they
-- go by a word's value and not its place, so they stay true when the sheet changes.
local palettes, stretched, remembered = nil, nil, 32000
local inks, masks, pal_a, pal_b, pal_c, pal_d

local function choose_palette()
  if remembered > MOST_WORDS_REMEMBERED then
    palettes, stretched, remembered, pal_a = {}, { [0] = {}, [2] = {}, [4] = {}, [6] = {} }, 0, nil
  end
  if $0x5f00 == pal_a and $0x5f04 == pal_b and $0x5f08 == pal_c and $0x5f0c == pal_d then return end
  pal_a, pal_b, pal_c, pal_d = $0x5f00, $0x5f04, $0x5f08, $0x5f0c
  local key = chr(peek(0x5f00, 16))
  if not palettes[key] then palettes[key], remembered = { {}, {} }, remembered + 8 end
  inks, masks = palettes[key][1], palettes[key][2]
end

local function learn(word)
  local ink, mask = 0, 0
  for shift = 0, 28, 4 do
    local entry = @(0x5f00 + (word >>< shift << 16 & 15))
    if entry < 16 then ink, mask = ink | entry >> 16 << shift, mask | 0x.000f << shift end
  end
  inks[word], masks[word] = ink, mask
  if remembered < 32000 then remembered += 1 end
  return mask
end

-- With bit 1 of the pattern's flags, each colour stands for two in the second palette.
local function put_patterned(x, y, mask, ink)
  local set, patterned = pixels.pattern_on(y) >>< (x & 3) * 4, 0
  for shift = 0, 28, 4 do
    local pair = @(0x5f60 + (ink >>< shift << 16 & 15))
    patterned |= ((set >>< shift & 0x.000f == 0 and pair & 15 or pair \ 16) >> 16) << shift
  end
  put(x, y, @0x5f33 & 1 == 0 and mask or mask & ~set, patterned)
end

-- Draws the pixels in `wanted` of a word of the sheet.
local function put_word(x, y, word, wanted)
  local mask = (masks[word] or learn(word)) & wanted
  if mask == 0 then return end
  if @0x5f33 & 2 == 0 then put(x, y, mask, inks[word]) else put_patterned(x, y, mask, inks[word]) end
end

-- Drawing ------------------------------------------------------------------------------------------

-- For each screen pixel from `first` to `last`, the sheet's column or row that lies under its centre.
local function sources(first, last, start, size, source_start, source_size, flipped)
  local found, centre, step = {}, (first - start) * 2 + 1 >> 16, 0x.0002 -- in half pixels, as raw bits
  if flipped then centre, step = (size >> 15) - centre, -step end
  for at = first, last do
    found[at + 1] = source_start + centre * source_size \ (size >> 15)
    centre += step
  end
  return found
end

-- Each run of screen rows that show one row of the sheet: that row, and the run's first and last offset.
local function in_bands(rows, top, bottom)
  local bands, count, previous = {}, 0, nil
  for row = top, bottom do
    local from = rows[row + 1]
    if from & 127 == from then
      if from ~= previous then
        bands[count + 1] = from bands[count + 2] = row * 64
        count, previous = count + 3, from
      end
      bands[count] = row * 64
    end
  end
  return bands
end

local function gather(sheet, columns, start, row)
  local word = 0
  for at = start + 1, start + 8 do word = word >>> 4 | get(sheet, (columns[at] or 0) & 127, row) << 12 end
  return word
end

-- For the strip of the screen from `start`: a mask of the pixels that come from the sheet. If they all
-- come from one word of it, as in enlarging, also where that word is and what its values have become before.
local function plan_strip(columns, start)
  local wanted, order, lowest, highest = 0, 0, 127, 0
  for at = start + 1, start + 8 do
    local column = columns[at] or -1
    wanted, order = wanted >>> 4, order >>> 4
    if column & 127 == column then
      wanted, order = wanted | 0xf000, order | (column & 7 | 8) << 12
      if column < lowest then lowest = column end
      if column > highest then highest = column end
    end
  end
  if highest - (lowest & -2) > 7 then return wanted end
  local by_order = stretched[lowest & 6]
  if not by_order[order] then by_order[order], remembered = {}, min(remembered + 4, 32000) end
  return wanted, lowest \ 2, by_order[order]
end

-- Any part of the sheet at any size.
local function stretch(sx, sy, sw, sh, x, y, width, height, flip_x, flip_y)
  local left, top, right, bottom = bounds()
  left, top, right, bottom = max(left, x), max(top, y), min(right, x + width - 1), min(bottom, y + height - 1)
  if left > right or top > bottom or sw <= 0 or sh <= 0 then return end
  local columns = sources(left, right, x, width, sx, sw, flip_x)
  local bands = in_bands(sources(top, bottom, y, height, sy, sh, flip_y), top, bottom)
  local sheet, is_plain = @SHEET_PAGE << 8, @0x5f5e == 0xff and @0x5f33 & 2 == 0
  for start = left & -2, right, 8 do
    local wanted, offset, known = plan_strip(columns, start)
    local column = (@0x5f55 << 8) + start / 2
    for i = 1, #bands, 3 do
      local from = bands[i]
      local source = known and $(sheet + offset + from * 64)
      local word = known and known[source]
      if not word then
        word = gather(sheet, columns, start, from) & wanted
        if known then known[source], remembered = word, min(remembered + 1, 32000) end
      end
      local mask = (masks[word] or learn(word)) & wanted
      if mask ~= 0 then
        if is_plain then
          local ink, kept = inks[word] & mask, ~mask
          for to = column + bands[i + 1], column + bands[i + 2], 64 do poke4(to, $to & kept | ink) end
        else
          for row = bands[i + 1] / 64, bands[i + 2] / 64 do put_word(start, row, word, wanted) end
        end
      end
    end
  end
end

-- The same at its own size, quickly: down each strip of eight columns.
local function copy(sx, sy, width, height, x, y, flip_x, flip_y)
  local left, top, right, bottom = bounds()
  if x > right or y > bottom or y <= top - height or top > bottom or width <= 0 or height <= 0 then return end
  if sx < 0 or sy < 0 or width > 128 - sx or height > 128 - sy or @0x5f5e ~= 0xff or @0x5f33 & 2 ~= 0 then
    return stretch(sx, sy, width, height, x, y, width, height, flip_x, flip_y)
  end
  if top < y then top = y end
  if right >= x + width then right = x + width - 1 end
  if bottom >= y + height then bottom = y + height - 1 end
  local first_row = (@SHEET_PAGE << 8) + (flip_y and sy + height - 1 - (top - y) or sy + top - y) * 64
  local step, masks, inks, poke4 = flip_y and -64 or 64, masks, inks, poke4
  for strip = 0, right - x, 8 do
    local start, column = x + strip, flip_x and sx + width - 8 - strip or sx + strip
    local visible = between(start, left, right)
    if visible ~= 0 then
      local from, first = first_row + column \ 2, (@0x5f55 << 8) + top * 64 + start \ 2
      local odd_source, odd_target = column & 1 == 1, start & 1 == 1
      local rearranged = odd_source or flip_x
      for to = first, first + (bottom - top) * 64, 64 do
        local word = $from
        if rearranged then
          if odd_source then word = word >>> 4 | @(from + 4) << 12 end
          if flip_x then
            word = word >>< 8 & 0xff00.ff00 | word <<> 8 & 0x00ff.00ff
            word = word >>> 4 & 0x0f0f.0f0f | word << 4 & 0xf0f0.f0f0
          end
        end
        local mask = (masks[word] or learn(word)) & visible
        if mask ~= 0 then
          local ink = inks[word] & mask
          if not odd_target then
            poke4(to, $to & ~mask | ink)
          elseif mask >= 0 then
            poke4(to, $to & ~(mask << 4) | ink << 4)
          else -- the last pixel lies in the next word
            if mask & 0x.000f ~= 0 then poke(to, @to & 15 | ink << 20) end
            poke4(to + 1, $(to + 1) & ~(mask >>> 4) | ink >>> 4)
          end
        end
        from += step
      end
    end
  end
end

api.spr = queue.remembered(1, function(sprite, x, y, width, height, flip_x, flip_y)
  sprite = flr(sprite)
  if sprite & 255 ~= sprite then return end
  width, height = width and flr(shl(width, 3)) or 8, height and flr(shl(height, 3)) or 8
  choose_palette()
  copy(sprite % 16 * 8, sprite \ 16 * 8, width, height, flr(x) - %0x5f28, flr(y) - %0x5f2a, flip_x, flip_y)
end, function(_, _, y, _, height) return flr(y), flr(y) + flr(shl(height or 1, 3)) end)

-- A negative size flips.
local scaled = queue.remembered(1, function(sx, sy, sw, sh, x, y, width, height)
  sx, sy, sw, sh = BYTE[sx] or flr(sx), BYTE[sy] or flr(sy), BYTE[sw] or flr(sw), BYTE[sh] or flr(sh)
  x, y = flr(x) - %0x5f28, flr(y) - %0x5f2a
  width, height = BYTE[width] or flr(width or sw), BYTE[height] or flr(height or sh)
  local flip_x, flip_y = width < 0, height < 0
  if flip_x then x, width = x + width, -width end
  if flip_y then y, height = y + height, -height end
  choose_palette()
  if width == sw and height == sh then return copy(sx, sy, sw, sh, x, y, flip_x, flip_y) end
  stretch(sx, sy, sw, sh, x, y, width, height, flip_x, flip_y)
end, function(_, _, _, sh, _, y, _, height) return flr(y), flr(y) + flr(height or sh) end)

api.sspr = queue.if_drawing(function(sx, sy, sw, sh, x, y, width, height, flip_x, flip_y)
  if flip_x then x, width = flr(x) + flr(width or sw), -flr(width or sw) end
  if flip_y then y, height = flr(y) + flr(height or sh), -flr(height or sh) end
  scaled(sx, sy, sw, sh, x, y, width, height)
end)

api.map = queue.remembered(4, function(cell_x, cell_y, x, y, columns, rows, layers)
  local width, height = map_size()
  local left, top, right, bottom = bounds()
  cell_x, cell_y, x, y, layers = flr(cell_x), flr(cell_y), flr(x) - %0x5f28, flr(y) - %0x5f2a, flr(layers)
  choose_palette()
  for row = max((top - y) \ 8, 0), min((bottom - y) \ 8, flr(rows or height) - 1) do
    for column = max((left - x) \ 8, 0), min((right - x) \ 8, flr(columns or width) - 1) do
      local sprite = shown_cell(cell_x + column, cell_y + row, layers)
      if sprite then copy(sprite % 16 * 8, sprite \ 16 * 8, 8, 8, x + column * 8, y + row * 8) end
    end
  end
end)
api.mapdraw = api.map

local textured = queue.deferred(function(x0, y0, x1, y1, texture)
  local u, v, step_u, step_v, layers, precision = unpack(texture)
  local left, top, right, bottom = bounds()
  local wrap_u, wrap_v, sheet = @0x5f38 - 0x.0001, @0x5f39 - 0x.0001, @SHEET_PAGE << 8
  choose_palette()
  pixels.walk(flr(x0) - %0x5f28, flr(y0) - %0x5f2a, flr(x1) - %0x5f28, flr(y1) - %0x5f2a, function(x, y)
    if x >= left and x <= right and y >= top and y <= bottom then
      local map_x, map_y = u >> precision & wrap_u, v >> precision & wrap_v
      local sprite = shown_cell(map_x \ 1 + @0x5f3a, map_y \ 1 + @0x5f3b, layers)
      if sprite then
        local colour = get(sheet, sprite % 16 * 8 + (map_x << 3 & 7), sprite \ 16 * 8 + (map_y << 3 & 7))
        put_word(x, y, colour >> 16, 0x.000f)
      end
    end
    u += step_u
    v += step_v
  end)
end)

local fraction_bits = 13 -- of a pixel, in tline's map coordinates: 13 makes their unit a cell

function api.tline(x0, y0, x1, y1, u, v, step_u, step_v, layers)
  if y0 == nil then
    fraction_bits = flr(x0)
    return
  end
  local function number(value) return band(value, 0xffff.ffff) end
  step_u = number(step_u or 1 / 8)
  textured(x0, y0, x1, y1, { number(u), number(v), step_u, number(step_v), flr(layers), fraction_bits - 13 })
end
