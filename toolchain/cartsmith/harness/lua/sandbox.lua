-- What a cart may touch, how long it may run, and where it went wrong.
--
-- Every file here is PICO-8 Lua (16.16 numbers; @ % $ read 1, 2 and 4 bytes of RAM) and is given:
--   machine  the parts made by earlier files
--   api      the globals that a cart starts with
--   host     Python's side (host.py), which a cart must never reach
local machine, api, host = ...
local create, resume, running, yield = coroutine.create, coroutine.resume, coroutine.running, coroutine.yield
local getinfo, sethook, tick = debug.getinfo, debug.sethook, host.tick
local type, rawget, setmetatable = type, rawget, setmetatable

local DEEPEST_TRACE = 12
local sandbox = {}
machine.sandbox = sandbox

for name in string.gmatch([[
abs all assert atan2 band bnot bor bxor ceil chr costatus count del deli flr getmetatable inext ipairs lshr
max mid min next ord pack pairs rawequal rawget rawlen rawset rotl rotr select sgn shl shr split sqrt
tonum tostr tostring type unpack yield]], "%w+") do
  api[name] = _G[name]
end
debug.setmetatable("", nil) -- it leads to the string library

-- A finaliser would run with the instruction limit off. Lua only looks for one at this moment.
function api.setmetatable(object, meta)
  local finaliser = type(meta) == "table" and rawget(meta, "__gc")
  if not finaliser then return setmetatable(object, meta) end
  rawset(meta, "__gc", nil)
  setmetatable(object, meta)
  rawset(meta, "__gc", finaliser)
  return object
end

-- Errors -----------------------------------------------------------------------------------------

local fatal -- set while an error that coresume must not swallow is on its way out
local caught_message, caught_stack -- the last error that ended a coroutine
local spare_memory = string.rep(" ", 30000) -- let go when memory runs out, to leave room for saying where

function sandbox.abort(message)
  fatal = true
  error(message, 0)
end

function sandbox.unsupported(what)
  sandbox.abort(what .. " is not supported by the headless console")
end

local function is_carts(call)
  return call and sub(call.source, 1, 1) == "=" and call.what ~= "C"
end
sandbox.is_carts = is_carts

local function stack_of(thread)
  local stack = {}
  for level = 0, 200 do
    local readable, call = pcall(getinfo, thread, level, "Sln") -- a stack that overflowed is not
    if not readable or not call or #stack == DEEPEST_TRACE then break end
    if is_carts(call) then
      local name = is_carts(getinfo(thread, level + 1, "S")) and call.name or "" -- the caller names it
      add(stack, call.short_src .. ":" .. call.currentline .. ": " .. name)
    end
  end
  return stack
end

-- The message as "chunk:line: what", at the cart's own line, and the calls that led there.
local function locate(thread, message)
  local stack = stack_of(thread)
  if caught_message and string.find(message, caught_message, 1, true) then -- assert(coresume(c))
    for i, call in ipairs(caught_stack) do add(stack, call, i) end
    return caught_message, stack
  end
  message = string.gsub(message, "^console/[%w_]+:%d+: ", "")
  if stack[1] and not string.find(message, "^[^\n:]+:%d+: ") then
    message = string.match(stack[1], "^.-:%d+: ") .. message
  end
  return message, stack
end

-- lupa passes every error that reaches Python through this. crash.py reads the result.
function debug.traceback(message)
  fatal = false
  if type(message) ~= "string" then return message end
  local located, stack = locate(running(), message)
  caught_message = nil
  return located .. "\n-- calls --\n" .. table.concat(stack, "\n")
end

function api.trace(thread, message)
  if type(thread) ~= "thread" then thread, message = running(), thread end
  return (message and tostr(message) .. "\n" or "") .. "stack traceback:\n" .. table.concat(stack_of(thread), "\n")
end

-- Limits -----------------------------------------------------------------------------------------

-- Collecting less often is a tenth faster. Lua still collects before it calls memory full.
collectgarbage("setpause", 400)

function sandbox.check_limits()
  local exceeded = tick(is_carts(getinfo(2, "S"))) -- a sample of whose code runs, for stat(1)
  if exceeded then sandbox.abort(exceeded) end
end

-- A coroutine does not inherit its maker's hook. profile.lua replaces this function.
function sandbox.watch(thread)
  sethook(thread, sandbox.check_limits, "", host.instructions_per_tick)
end

-- Coroutines -------------------------------------------------------------------------------------

local made = 0
function sandbox.create(body)
  if type(body) ~= "function" then error("bad argument #1 to 'cocreate' (function expected)", 0) end
  local thread = create(body)
  sandbox.watch(thread)
  made += 1
  if made % 64 == 0 then sandbox.check_limits() end -- short-lived coroutines never reach their own hook
  return thread
end
api.cocreate = sandbox.create

local leaving -- set while flip() is passing up through the cart's coroutines

-- Hands control back to Python, from however many coroutines deep.
function sandbox.leave()
  local _, is_main = running()
  leaving = not is_main
  if leaving then yield() end
end

local stamps = setmetatable({}, { __mode = "k" }) -- heap.lua stamps a coroutine, and resuming it rubs that out
sandbox.stamps = stamps

local function resumed(thread, ok, ...)
  if ok then
    if not leaving then return ok, ... end
    sandbox.leave()
    stamps[thread] = nil
    return resumed(thread, resume(thread))
  end
  local message = ...
  leaving = false
  if type(message) ~= "string" then sandbox.abort(message) end -- Python's own, such as Ctrl-C
  if message == "not enough memory" then fatal, message, spare_memory = true, host.out_of_memory, nil end
  caught_message, caught_stack = locate(thread, message)
  if fatal then error(caught_message, 0) end
  if not string.find(message, "^cannot resume") then
    local caller = getinfo(2, "Sl")
    if not is_carts(caller) or caller.source == "=cart" then -- a tool's own Lua looks after itself
      local calls = table.concat(caught_stack, "\n")
      host.coroutine_failed(caught_message .. "\n-- calls --\n" .. calls, is_carts(caller) and caller.currentline or nil)
    end
  end
  return false, caught_message
end

function api.coresume(thread, ...)
  if type(thread) ~= "thread" then error("bad argument #1 to 'coresume' (coroutine expected)", 0) end
  stamps[thread] = nil
  return resumed(thread, resume(thread, ...))
end

-- Runs the cart's outermost coroutine until it next leaves.
function sandbox.enter(thread)
  stamps[thread] = nil
  local ok, message = resume(thread)
  leaving = false
  if ok then return end
  spare_memory = nil -- even one more call may need some
  fatal = true
  resumed(thread, ok, message)
end
