-- Reading and writing the sprite sheet, its flags and the map.
local machine, api = ...
local flush, before_change, get = machine.queue.flush, machine.queue.before_change, machine.pixels.get
local flr, band, poke, select = flr, band, poke, select

local FLAGS, SHEET_PAGE, MAP_PAGE, MAP_WIDTH = 0x3000, 0x5f54, 0x5f56, 0x5f57

-- With bit 4 of 0x5f36 set, a read out of bounds gives the byte at `address`.
local function outside(address) return @0x5f36 & 0x10 == 0 and 0 or @address end

function api.sget(x, y)
  x, y = flr(x), flr(y)
  if (x | y) & -128 ~= 0 then return outside(0x5f59) end
  if %SHEET_PAGE ~= 0x6000 then flush() end -- the sheet may be what is being drawn on
  return get(@SHEET_PAGE << 8, x, y)
end

function api.sset(x, y, colour)
  x, y, colour = flr(x), flr(y), band(colour or @0x5f25, 15)
  if (x | y) & -128 ~= 0 then return end
  before_change()
  local address = (@SHEET_PAGE << 8) + y * 64 + x \ 2
  poke(address, x & 1 == 0 and @address & 0xf0 | colour or @address & 15 | colour << 4)
end

-- A nil that is given counts as an argument: fget(n, nil) asks about flag 0.
function api.fget(sprite, ...)
  sprite = flr(sprite)
  local flags = sprite & 255 == sprite and @(FLAGS + sprite) or 0
  if select("#", ...) == 0 then return flags end
  return flags >> flr((...)) & 1 == 1
end

function api.fset(sprite, flag, ...)
  sprite = flr(sprite)
  if sprite & 255 ~= sprite then return end
  before_change()
  local flags, bit = @(FLAGS + sprite), 1 << flr(flag)
  poke(FLAGS + sprite, select("#", ...) == 0 and (flag or 0) or ... and flags | bit or flags & ~bit)
end

-- The map's width and height in cells.
local function map_size()
  local page, width = @MAP_PAGE, @MAP_WIDTH
  if width == 0 then width = 256 end
  local pages = page >= 0x80 and 256 - page or page >= 0x10 and page < 0x20 and 0x20 - page or 0x20
  return width, flr(pages / (width >> 8))
end

local function cell_address(x, y)
  if %MAP_PAGE == 0x8020 then -- the usual map, whose lower half lies in the sheet
    return x & 127 == x and y & 63 == y and (y < 32 and 0x2000 or 0) + y * 128 + x
  end
  local width, height = map_size()
  if x < 0 or y < 0 or x >= width or y >= height then return end
  local page = @MAP_PAGE
  local address = (page >= 0x10 and page < 0x40 or page >= 0x80) and page << 8 or 0x2000
  address += y * width + x
  return address >= 0x3000 and address - 0x2000 or address
end

function api.mget(x, y)
  local address = cell_address(flr(x), flr(y))
  if @0x5f55 ~= 0x60 then flush() end
  return address and @address or outside(0x5f5a)
end

function api.mset(x, y, sprite)
  local address = cell_address(flr(x), flr(y))
  if not address then return end
  before_change()
  poke(address, sprite)
end

-- Sprite 0 is a hole in the map, unless bit 3 of 0x5f36 is set.
local function shown_cell(x, y, layers)
  local address = cell_address(x, y)
  local sprite = address and @address or outside(0x5f5a)
  return (sprite ~= 0 or @0x5f36 & 8 ~= 0) and (layers == 0 or @(FLAGS + sprite) & layers ~= 0) and sprite
end

machine.sheet = { map_size = map_size, shown_cell = shown_cell }
