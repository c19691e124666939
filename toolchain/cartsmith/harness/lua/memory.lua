-- RAM.
local machine, api = ...
local queue = machine.queue
local flush, flr, select, peek, poke, memcpy, memset = queue.flush, flr, select, peek, poke, memcpy, memset

local CARTDATA = 0x5e00
local BYTE = {} -- BYTE[n] is n, if it is whole and from 0 to 255: far quicker than asking type() and flr()
for number = 0, 255 do BYTE[number] = number end

local memory = { BYTE = BYTE }
machine.memory = memory

-- Addresses from 0x8000 up are negative numbers, so "the screen or above" is two tests.
local function before_read(address, size)
  if address < 0 or size > 0x6000 - address or @0x5f55 ~= 0x60 then flush() end
end

local function before_write(address, size)
  if address >= 0x3100 and size <= 0x5600 - address and %0x5f54 == 0x6000 then return end -- sound, user data
  if address >= CARTDATA and size <= 0x5f36 - address then queue.stale = true else flush() end
end

-- At least one value's bytes, and too many rather than an overflow.
local function size_of(count, width)
  return count & 0x1fff ~= count and 0x7fff or count == 0 and width or count * width
end

for width, suffix in pairs { [1] = "", [2] = "2", [4] = "4" } do
  local read, write = _G["peek" .. suffix], _G["poke" .. suffix]
  api["peek" .. suffix] = function(address, count)
    if not count then
      before_read(flr(address), width)
      return read(address)
    end
    before_read(flr(address), size_of(flr(count), width))
    return read(address, count)
  end
  api["poke" .. suffix] = function(address, ...)
    before_write(flr(address), size_of(select("#", ...), width))
    write(address, ...)
  end
end

function api.memcpy(to, from, size)
  before_read(flr(from), flr(size))
  before_write(flr(to), flr(size))
  memcpy(to, from, size)
end

function api.memset(to, value, size)
  before_write(flr(to), BYTE[size] or flr(size))
  memset(to, value, size)
end

function memory.read(address, size)
  before_read(address, size)
  return chr(peek(address, size))
end

function memory.write(address, bytes)
  if bytes ~= "" then api.poke(address, ord(bytes, 1, #bytes)) end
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
