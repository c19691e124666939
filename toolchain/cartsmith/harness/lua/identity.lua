-- Tells tables, functions and coroutines apart without their addresses, which change from run to run.
local machine, api = ...
local next, type, tostr, tostring = next, type, tostr, tostring
local create, is_carts = machine.sandbox.create, machine.sandbox.is_carts
local getinfo, getlocal, getupvalue = debug.getinfo, debug.getlocal, debug.getupvalue

local IS_OBJECT = { table = true, ["function"] = true, thread = true }
local serials, last = setmetatable({}, { __mode = "k" }), 0
local identity = { IS_OBJECT = IS_OBJECT, serials = serials }
machine.identity = identity

local function number(object)
  if not serials[object] then serials[object], last = last + 0x.0001, last + 0x.0001 end
  return object
end

function api.cocreate(body) return number(create(body)) end

function api.tostring(value)
  local text = tostring(value)
  if not IS_OBJECT[type(value)] then return text end
  return (string.gsub(text, "^(" .. type(value) .. ": )0?x?%x+$", "%1" .. tostr(serials[number(value)], 3)))
end

function api.tostr(...)
  local value, flags = ...
  if flags and IS_OBJECT[type(value)] then return api.tostring(value) end
  return tostr(...)
end

local function by_name(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  return a < b
end

-- Calls meet() with what an object holds, in an order that is the same in every run.
local function look_inside(object, meet)
  if type(object) == "table" then
    local keys = {}
    for key, value in next, object do
      local is_name = type(key) == "string" or type(key) == "number"
      if is_name and IS_OBJECT[type(value)] and #keys < 32000 then keys[#keys + 1] = key end
    end
    table.sort(keys, by_name)
    for i = 1, #keys do meet(rawget(object, keys[i])) end
    meet(debug.getmetatable(object))
  elseif type(object) == "function" then
    local about = getinfo(object, "Su")
    for index = 1, is_carts(about) and about.nups or 0 do meet((select(2, getupvalue(object, index)))) end
  else
    for level = 0, 200 do
      local call = getinfo(object, level, "Sf")
      if not call then break end
      for index = 1, is_carts(call) and 200 or 0 do
        local name, value = getlocal(object, level, index)
        if not name or name == "(*temporary)" then break end
        meet(value)
      end
      meet(call.func)
    end
  end
end

-- Gives the keys of `wanted` serial numbers, in the order in which a walk over the cart's data comes to them.
function identity.number_all(wanted)
  local left, seen, link = 0, {}, {} -- a linked list: an array's length would overflow
  local tail = link
  for _ in next, wanted do left += 0x.0001 end
  local function meet(value)
    if not IS_OBJECT[type(value)] or seen[value] then return end
    if wanted[value] then number(value) left -= 0x.0001 end
    seen[value], tail.next = true, { value }
    tail = tail.next
  end
  meet((coroutine.running()))
  meet(machine.scope.globals)
  meet(machine.system.main())
  while link.next and left > 0 do
    link = link.next
    look_inside(link[1], meet)
  end
end
