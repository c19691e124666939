-- The built-ins that lupaz8 lacks or gets wrong, and the glyph constants.
local machine, api = ...
local add, all, sub, sin, cos, poke4, band, type = add, all, sub, sin, cos, poke4, band, type

function api.add(list, value, index)
  if index then return add(list, value, index) end
  return add(list, value)
end

function api.sub(text, first, last)
  if last and type(last) ~= "number" then last = type(last) == "string" and tonum(last) or first end -- one character
  return sub(text, first or 0, last or -1)
end

-- lupaz8's cannot yield, and never ends when given nil.
function api.foreach(list, visit)
  for value in all(list) do visit(value) end
end

-- At the very peak of the wave, lupaz8 reads past the end of its table.
function api.sin(angle)
  local turn = band(angle, 0x.ffff) + 0x.0002
  if turn & 0x.7ffc == 0x.4000 then return turn < 0.5 and -1 or 1 end
  return sin(angle)
end

function api.cos(angle)
  local turn = band(angle, 0x.ffff) + 0x.0002 & 0x.ffff
  if turn & 0x.7ffc == 0 then return turn < 0.5 and 1 or -1 end
  return cos(angle)
end

local RANDOM_HIGH, RANDOM_LOW = 0x5f44, 0x5f48

local function next_random()
  local high = ($RANDOM_HIGH >>< 16) + $RANDOM_LOW
  poke4(RANDOM_HIGH, high, $RANDOM_LOW + high)
  return high
end

function api.srand(seed)
  local low = band(seed, 0x7fff.ffff)
  if low == 0 then low = 0xdead.beef end
  poke4(RANDOM_HIGH, low ^^ 0xbead.29ba, low)
  for _ = 1, 32 do next_random() end
end

-- bits modulo range, both read as unsigned 32-bit integers.
local function unsigned_modulo(bits, range)
  if range == 0 then return 0 end
  if range > 0 then
    if bits >= 0 then return bits % range end
    bits = ((bits >>> 1) % range << 1) + (bits & 0x.0001)
  end
  return bits ^^ 0x8000 >= range ^^ 0x8000 and bits - range or bits
end

function api.rnd(range)
  local bits = next_random()
  if type(range) == "table" then return range[unsigned_modulo(bits, #range) \ 1 + 1] end
  return unsigned_modulo(bits, range == nil and 1 or band(range, 0xffff.ffff))
end

-- Glyphs 128 to 153 are globals: the six buttons' numbers, and fill patterns.
for offset, value in ipairs {
  0, 0x5a5a.8, 0x511f.8, 3, 0x7d7d.8, 0xb81d.8, 0xf99f.8, 0x51bf.8, 0xb5bf.8, 0x999f.8, 0xb11f.8, 0, 0xa0e0.8,
  0x9b3f.8, 4, 0xb1bf.8, 0xf5ff.8, 1, 0xb15f.8, 0x1b1f.8, 2, 0xf5bf.8, 0x7adf.8, 5, 0x0f0f.8, 0x5555.8,
} do
  api[chr(127 + offset)] = value
end
