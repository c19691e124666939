-- A copy of every table and upvalue that the cart or the console can reach, to be put back in place.
-- Nothing can copy a coroutine, so a copy is good only until one that it met has been resumed.
local machine, host = ...
local getupvalue, setupvalue, stamps = debug.getupvalue, debug.setupvalue, machine.sandbox.stamps
local next, type, rawset = next, type, rawset

local heap = {} -- not a part of `machine`, so that it does not copy itself

function heap.copy(held)
  machine.queue.before_change() -- and no overlays to copy
  machine.system.park()
  local copies, metatables, threads = {}, {}, {}
  local waiting = { machine, { held } } -- a linked list: an array's length would overflow
  local seen = { [_G] = true, [stamps] = true, [host.hits] = true }
  for _, counts in next, host.hits do seen[counts] = true end -- coverage goes on adding up
  local function meet(value)
    local kind = type(value)
    if seen[value] or kind ~= "table" and kind ~= "function" and kind ~= "thread" then return end
    seen[value], waiting = true, { value, waiting }
  end
  while waiting do
    local value, copy = waiting[1], {}
    waiting = waiting[2]
    if type(value) == "table" then
      for key, entry in next, value do
        copy[key] = entry
        meet(key)
        meet(entry)
      end
      copies[value], metatables[value] = copy, debug.getmetatable(value)
      meet(metatables[value])
    elseif type(value) == "function" then
      for index = 1, debug.getinfo(value, "u").nups do
        copy[index] = select(2, getupvalue(value, index))
        meet(copy[index])
      end
      copies[value] = copy
    else
      stamps[value] = stamps[value] or {}
      threads[value] = stamps[value]
    end
  end
  return { copies = copies, metatables = metatables, threads = threads }
end

-- Returns whether it could.
function heap.put_back(image)
  for thread, stamp in next, image.threads do
    if stamps[thread] ~= stamp then return false end
  end
  for value, copy in next, image.copies do
    if type(value) == "table" then
      for key in next, value do
        if copy[key] == nil then rawset(value, key, nil) end
      end
      for key, entry in next, copy do rawset(value, key, entry) end
      debug.setmetatable(value, image.metatables[value])
    else
      for index = 1, debug.getinfo(value, "u").nups do setupvalue(value, index, copy[index]) end
    end
  end
  return true
end

return heap
