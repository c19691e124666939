-- The mouse and the keyboard, which a cart sees once it has set bit 0 of 0x5f2d.
local machine = ...

local MODE = 0x5f2d
local devkit = {}
machine.devkit = devkit

local x, y, buttons, wheel, moved_x, moved_y = 0, 0, 0, 0, 0, 0
local typed, keys, coming = {}, {}, nil -- `coming` is what only the next frame will see

function devkit.mouse(new_x, new_y, new_buttons)
  coming = coming or { wheel = 0, x = x, y = y }
  x, y, buttons = new_x, new_y, new_buttons
end

function devkit.wheel(turn)
  devkit.mouse(x, y, buttons)
  coming.wheel += turn
end

function devkit.type(text)
  for i = 1, #text do add(typed, text[i]) end
end

function devkit.keys(...)
  keys = {}
  for _, scancode in ipairs { ... } do keys[scancode] = true end
end

-- Begins a frame. Returns the buttons of btn() that the mouse holds, given bit 1 of the mode.
function devkit.frame()
  wheel, moved_x, moved_y = 0, 0, 0
  if coming then wheel, moved_x, moved_y, coming = coming.wheel, x - coming.x, y - coming.y, nil end
  return @MODE & 3 == 3 and buttons << 4 & 0x70 or 0
end

-- stat(28) and stat(30) to stat(39).
function devkit.stat(id, scancode)
  local on = @MODE & 1 == 1
  if id == 28 then return on and keys[flr(scancode)] or false end
  if id == 30 then return on and #typed > 0 end
  if id == 31 then return on and deli(typed, 1) or "" end
  if id >= 38 then return @MODE & 5 == 5 and (id == 38 and moved_x or moved_y) or 0 end
  return on and (id == 32 and x or id == 33 and y or id == 34 and buttons or id == 36 and wheel) or 0
end
