-- RAM.
local machine, api = ...
local queue = machine.queue
local flush, before_change = queue.flush, queue.before_change
local flr, select, peek, poke, memcpy, memset = flr, select, peek, poke, memcpy, memset

local CARTDATA = 0x5e00
local BYTE = {} -- BYTE[n] is n, if it is whole and from 0 to 255: far quicker than asking type() and flr()
for number = 0, 255 do BYTE[number] = number end

local memory = { BYTE = BYTE, operators = {} } -- source.py writes @x as operators[1]^x
machine.memory = memory

-- Addresses from 0x8000 up are negative numbers, so "the screen or above" is two tests.
-- Both return whether the sheet or the screen has been moved.
local function before_read(address, size)
  local moved = %0x5f54 ~= 0x6000
  if moved or address < 0 or size > 0x6000 - address then flush() end
  return moved
end

local function before_write(address, size)
  local moved = %0x5f54 ~= 0x6000
  if address >= 0x3100 and size <= 0x5600 - address and not moved then return end -- sound, user data
  if address >= CARTDATA and size <= 0x5f36 - address then queue.stale = true else before_change() end
  return moved
end

-- The 8 KB from 0 and from 0x6000 are windows on wherever 0x5f54 and 0x5f55 point.
-- Calls visit(where in RAM, offset, length) for each part of a range that lies in one piece.
local function through_windows(address, size, visit)
  local done, sheet, screen = 0, @0x5f54 << 8, @0x5f55 << 8
  while done < size do
    local block, within = address + done & 0xe000, address + done & 0x1fff
    local length = min(0x2000 - within, size - done)
    visit((block == 0 and sheet or block == 0x6000 and screen or block) + within, done, length)
    done += length
  end
end

function memory.read_raw(address, size)
  queue.flush_for_python()
  return chr(peek(address, size))
end

function memory.write_raw(address, bytes) poke(address, ord(bytes, 1, #bytes)) end

local function read_moved(address, size)
  local bytes = ""
  through_windows(address, size, function(at, _, length) bytes ..= chr(peek(at, length)) end)
  return bytes
end

local function write_moved(address, bytes)
  through_windows(address, #bytes, function(at, done, length) poke(at, ord(bytes, done + 1, length)) end)
end

-- At least one value's bytes, and too many rather than an overflow.
local function size_of(count, width)
  return count & 0x1fff ~= count and 0x7fff or count == 0 and width or count * width
end

-- A value may straddle a window's edge, so these go a byte at a time. Its first byte is its lowest.
local function peek_moved(width, address, count)
  local bytes, values = read_moved(address, min(count, 0x1fff) * width), {}
  for i = 1, #bytes \ width do
    local a, b, c, d = ord(bytes, (i - 1) * width + 1, width)
    values[i] = width == 4 and a >> 16 | b >> 8 | c | d << 8 or a | (b or 0) << 8
  end
  return unpack(values)
end

local function poke_moved(width, address, values)
  local pieces = {}
  for i = 1, max(values.n, 1) do
    local value = band(values[i], 0xffff.ffff)
    pieces[i] = width == 4 and chr(value << 16, value << 8, value, value >> 8) or sub(chr(value, value >> 8), 1, width)
  end
  write_moved(address, table.concat(pieces))
end

for width, suffix in pairs { [1] = "", [2] = "2", [4] = "4" } do
  local read, write = _G["peek" .. suffix], _G["poke" .. suffix]
  api["peek" .. suffix] = function(address, count)
    if not count then
      if before_read(flr(address), width) then return peek_moved(width, flr(address), 1) end
      return read(address)
    end
    if before_read(flr(address), size_of(flr(count), width)) then
      return peek_moved(width, flr(address), flr(count))
    end
    return read(address, count)
  end
  local follow = api["peek" .. suffix]
  memory.operators[width] = setmetatable({}, { __pow = function(_, address) return follow(address) end })
  api["poke" .. suffix] = function(address, ...)
    if before_write(flr(address), size_of(select("#", ...), width)) then
      return poke_moved(width, flr(address), pack(...))
    end
    write(address, ...)
  end
end

function api.memcpy(to, from, size)
  before_read(flr(from), flr(size))
  if before_write(flr(to), flr(size)) then return write_moved(flr(to), read_moved(flr(from), flr(size))) end
  memcpy(to, from, size)
end

function api.memset(to, value, size)
  if before_write(flr(to), BYTE[size] or flr(size)) then
    return through_windows(flr(to), flr(size), function(at, _, length) memset(at, value, length) end)
  end
  memset(to, value, size)
end

function memory.read(address, size)
  return before_read(address, size) and read_moved(address, size) or chr(peek(address, size))
end

function memory.write(address, bytes)
  if bytes == "" then return end
  if before_write(address, #bytes) then write_moved(address, bytes) else memory.write_raw(address, bytes) end
end

function memory.power_on()
  for quarter = 0, 3 do memset(quarter << 14, 0, 0x4000) end -- lupaz8 leaves it dirty
end

-- As a cart finds it. User memory outlives run() and load().
function memory.start()
  queue.discard()
  memset(CARTDATA, 0, 0x100)
  memset(0x5f80, 0, 0x2080) -- the pins and the screen; reset() keeps the random state
  api.reset()
end
