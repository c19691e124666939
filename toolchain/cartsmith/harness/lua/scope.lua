-- The names that a cart sees: its globals, its own top-level locals, and the built-ins that PICO-8 keeps in
-- locals. A local is reached as an upvalue of a function that does nothing but mention it (source.py).
local machine, api = ...
local getupvalue, setupvalue, upvaluejoin = debug.getupvalue, debug.setupvalue, debug.upvaluejoin

local globals = {}
local scope = { globals = globals }
machine.scope = scope

local builtins, own = {}, {} -- a name -> { function, index of the upvalue }

local function cells_of(holder)
  local cells = {}
  for index = 1, type(holder) == "function" and debug.getinfo(holder, "u").nups or 0 do
    cells[getupvalue(holder, index)] = { holder, index }
  end
  cells._ENV = nil
  return cells
end

-- The cart's top level, among fresh globals. `ending` returns the function that mentions its locals.
function scope.program(opening, code, ending, hits)
  for name in next, globals do globals[name] = nil end
  setmetatable(globals, nil)
  for name, value in next, api do globals[name] = value end
  builtins, own, globals._line_counts_ = {}, {}, hits -- coverage.py's counters, if any
  if string.find(code, "local _peeks_=", 1, true) == 1 then globals._peeks_ = machine.memory.operators end
  function globals._keep_builtins(holder)
    globals._keep_builtins, builtins = nil, cells_of(holder)
    if machine.profile then machine.profile.take() end -- that was not the cart's work
  end
  local chunk, message = load(opening .. code .. ending, "=cart", "t", globals)
  if not chunk then chunk, message = load(opening .. code, "=cart", "t", globals) end -- it may end in a return
  if not chunk then error(message, 0) end
  return function() own = cells_of(chunk()) end
end

-- More Lua, which shares the cart's globals and built-ins. `opening` declares those that it mentions.
function scope.compile(opening, source, name)
  if opening == "" then
    local chunk, message = load(source, "=" .. name, "t", globals)
    return chunk or error(message, 0)
  end
  local outer = load(opening .. "return function(...) " .. source .. "\nend", "=" .. name, "t", globals)
  if not outer then
    local _, message = load(source, "=" .. name, "t")
    error(message or name .. ":1: too many nested levels", 0)
  end
  local chunk = outer()
  for index = 1, 255 do
    local used = getupvalue(chunk, index)
    if not used then break end
    local cell = builtins[used]
    if cell then upvaluejoin(chunk, index, cell[1], cell[2]) end
  end
  return chunk
end

-- While the top level is still running, as in a loop with flip(), its locals are on the stack.
local function on_stack(name)
  local thread = machine.system.main()
  for level = 0, thread and 200 or -1 do
    local call = debug.getinfo(thread, level, "S")
    if not call then return end
    if call.what == "main" then
      for index = 200, 1, -1 do
        if debug.getlocal(thread, level, index) == name then return { thread, level, index } end
      end
    end
  end
end

-- A global wins over one of the cart's own locals.
local function cell_of(name)
  if builtins[name] then return own[name] or builtins[name] end
  return rawget(globals, name) == nil and (own[name] or on_stack(name))
end

-- An owner of nil stands for the cart's top level.
local function read(owner, key)
  local cell = not owner and cell_of(key)
  if not cell then return (owner or globals)[key] end
  return (select(2, (cell[3] and debug.getlocal or getupvalue)(unpack(cell))))
end

-- The value at the end of a path. Or, where it breaks off, what is there and how many keys led to it.
local function find(depth, owner, key, next_key, ...)
  local value = read(owner, key)
  if next_key == nil then return value, nil end
  if type(value) ~= "table" then return value, depth end
  return find(depth + 1, value, next_key, ...)
end

function scope.find(owner, key, ...)
  if key == nil then return owner, nil end
  return find(1, owner, key, ...)
end

function scope.set(owner, key, value)
  local cell = not owner and cell_of(key)
  if not cell then
    (owner or globals)[key] = value
  elseif cell[3] then
    debug.setlocal(cell[1], cell[2], cell[3], value)
  else
    setupvalue(cell[1], cell[2], value)
  end
end

function scope.names()
  local names = {}
  for _, holder in ipairs { globals, own } do
    for name in next, holder do names[name] = true end
  end
  return names
end

scope.metatable, scope.length = debug.getmetatable, function(list) return #list end

function scope.has(owner, key) return rawget(owner, key) ~= nil end

function scope.is_callable(value) return rawget(debug.getmetatable(value) or {}, "__call") ~= nil end

-- A Python function as a Lua one, which then calls `after` if there is one.
function scope.wrap(callback, after)
  return function(...)
    local results, count = callback(...)
    if not results then machine.sandbox.abort("a Python function failed") end
    if after then return after(...) end
    return unpack(results, 1, count)
  end
end
