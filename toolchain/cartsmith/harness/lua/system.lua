-- Frames, time, buttons, the pause menu and stat(): the cart's life from start to stop.
local machine, api, host = ...
local sandbox, carts = machine.sandbox, machine.carts
local leave, unsupported = sandbox.leave, sandbox.unsupported
local flr, poke = flr, poke

local BUTTONS, REPEAT_DELAY, REPEAT_INTERVAL = 0x5f4c, 0x5f5c, 0x5f5d
local globals, devkit = machine.scope.globals, machine.devkit
local system = {}
machine.system = system

local main, restarting, stopped, menu, clipboard, chosen_rate
local sixtieths = 0 -- since the start, as raw bits: a count of whole numbers would overflow in nine minutes

local function frame_rate() return chosen_rate or rawget(globals, "_update60") and 60 or 30 end

function api.time() return sixtieths / 0x.003c end
api.t = api.time

-- Buttons ------------------------------------------------------------------------------------------

-- Player 0 in the low byte and player 1 in the high one, as btn() returns them.
local held, pressed, held_for = 0, 0, {}

local function read_buttons(now)
  pressed = now & ~held
  if now ~= 0 then
    local scale = frame_rate() / 30
    local delay = (@REPEAT_DELAY == 0 and 15 or @REPEAT_DELAY) * scale
    local interval = (@REPEAT_INTERVAL == 0 and 4 or @REPEAT_INTERVAL) * scale
    for bit = 0, 13 do
      if now >> bit & 1 == 1 then
        local frames = pressed >> bit & 1 == 1 and 0 or held_for[bit] + 1
        if frames >= delay + interval then frames = delay end
        if frames == delay and @REPEAT_DELAY ~= 255 then pressed |= 1 << bit end
        held_for[bit] = frames
      end
    end
  end
  held = now
  poke(BUTTONS, now, now >> 8)
end

function api.btn(button, player)
  if button == nil then return %BUTTONS end
  button, player = flr(button), player and flr(player) or 0
  return (button | player) & -8 == 0 and @(BUTTONS + player) >> button & 1 == 1
end

function api.btnp(button, player)
  if button == nil then return pressed end
  button, player = flr(button), player and flr(player) or 0
  return button & -8 | player & -2 == 0 and pressed >> button + player * 8 & 1 == 1
end

-- Starting and stopping ------------------------------------------------------------------------------

local function pass_time()
  sixtieths += frame_rate() == 60 and 0x.0001 or 0x.0002
end

-- Outside a frame, as in a function called from Python, there is nothing to wait for.
function api.flip()
  local before = sixtieths
  leave()
  if sixtieths == before then pass_time() end
end

-- These steer when PICO-8 shows a frame and reads the buttons. Here both happen once a frame.
function api.holdframe() end
function api._update_buttons() end

function api._set_fps(rate)
  if rate ~= 30 and rate ~= 60 then unsupported("_set_fps(" .. flr(rate) .. ")") end
  chosen_rate = rate
end

function api.stop(message, ...)
  if message ~= nil then
    api.print(message, ...)
    api.printh(message)
  end
  stopped = true
  leave()
end

-- The cart, or the one that load() has put in its place, starts as the next frame begins.
function system.restart()
  restarting = true
  leave()
end

-- Between frames, `main` holds nothing but its place, and a coroutine of `next_step` would do as well.
local next_step

local function loop()
  while true do
    local update = globals._update60 or globals._update
    if update then update() end
    if globals._draw then globals._draw() end
    next_step = loop
    leave()
  end
end

local function begin()
  sixtieths -= frame_rate() == 60 and 0x.0001 or 0x.0002 -- _init runs before the first frame's time has passed
  local began = sixtieths
  if globals._init then globals._init() end
  if sixtieths == began then pass_time() end
  return loop()
end

local function life(program)
  program()
  next_step = begin
  leave() -- Python may look at the cart before _init
  return begin()
end

function system.main() return main end

-- For heap.lua, which cannot copy a coroutine.
function system.park()
  if next_step then main = nil end
end

-- PICO-8 keeps showing the screen, and its clock keeps going, while a cart with no _update or _draw
-- loops without flip(). Here such a cart's frame ends when it has called one built-in this often.
local CALLS_IN_A_FRAME = 32000

local function flip_unasked()
  for name in all(split "time,t,btn,btnp,pset,line,rect,rectfill,circ,circfill,oval,ovalfill,spr,sspr,print") do
    local builtin, calls, counted_at = api[name], 0, nil
    globals[name] = function(...)
      calls, counted_at = counted_at == sixtieths and calls + 1 or 1, sixtieths
      if calls == CALLS_IN_A_FRAME then api.flip() end
      return builtin(...)
    end
  end
end

function system.power_on(seed)
  sandbox.watch((coroutine.running()))
  machine.memory.power_on()
  api.srand(seed)
end

-- Runs a cart's top level.
function system.start(opening, code, ending, hits)
  local program = machine.scope.program(opening, code, ending, hits)
  if not string.find(code, "_update") and not string.find(code, "_draw") then flip_unasked() end
  carts.start()
  machine.sound.silence()
  machine.text.forget()
  api.tline(13)
  sixtieths, chosen_rate, menu, restarting, next_step = 0, nil, {}, false, nil
  main = sandbox.create(function() life(program) end)
  sandbox.enter(main)
end

-- Returns true, having done nothing, if a cart is waiting to be started.
function system.frame(buttons)
  if stopped then return end
  if restarting then return true end
  if rawget(globals, "_draw") then machine.text.forget() end
  read_buttons(buttons | devkit.frame())
  pass_time()
  main, next_step = main or sandbox.create(next_step), nil
  sandbox.enter(main)
end

function system.stopped() return stopped end
system.frame_rate = frame_rate

-- The pause menu -------------------------------------------------------------------------------------

local chosen_slot

-- The index may carry a mask of buttons above its low byte. A callback may leave it out, for its own item.
function api.menuitem(index, label, callback)
  local slot = index and flr(index) & 0xff or chosen_slot
  if not slot or slot < 1 or slot > 5 then return end
  local old = menu[slot] or {}
  local ignored = index and flr(index) >> 8 & 0x7f or old.ignored
  menu[slot] = label and { label = tostr(label), callback = callback or old.callback, ignored = ignored }
end

local BREADCRUMB_SLOT = 6

function system.menu_label(slot)
  if slot == BREADCRUMB_SLOT then return carts.breadcrumb() end
  return menu[slot] and menu[slot].label or nil
end

-- Returns whether the menu stays open.
function system.choose(slot, buttons)
  if slot == BREADCRUMB_SLOT then return carts.go_back() end
  local item = menu[slot] or error("the pause menu has no item " .. slot, 0)
  if item.ignored & buttons ~= 0 then return true end
  chosen_slot = slot
  local stays_open = item.callback and item.callback(buttons)
  chosen_slot = nil
  return stays_open
end

-- The world outside ------------------------------------------------------------------------------------

-- A file name is ignored: every line goes to the log.
function api.printh(...)
  if select("#", ...) == 0 then return end
  local message, file = ...
  if file == "@clip" then
    clipboard = tostr(message)
    return
  end
  local refusal = host.printh(tostr(message))
  if refusal then sandbox.abort(refusal) end
end

-- The clock stands at 2000-01-01 00:00:00, so that runs repeat.
local FIXED_STATS = {
  [3] = 0, [5] = 42, [11] = 1, [29] = 0, [102] = 0, [108] = 0, [109] = 0, [110] = false, [111] = 0,
  [120] = false, [121] = false, [124] = "/",
}
for offset, value in ipairs { 2000, 1, 1, 0, 0, 0 } do
  FIXED_STATS[79 + offset], FIXED_STATS[89 + offset] = value, value
end

local own_memory = collectgarbage("count")

function api.stat(id, detail)
  id = flr(id)
  if FIXED_STATS[id] ~= nil then return FIXED_STATS[id] end
  if id == 0 then machine.overlay.forget() machine.forget_orders() collectgarbage() end
  if id == 0 or id == 99 then return mid(0, collectgarbage("count") - own_memory, 2048) end
  if id == 1 or id == 2 then return host.cpu_used(frame_rate()) end
  if id == 4 then return clipboard or "" end
  if id == 6 then return carts.parameter end
  if id >= 7 and id <= 9 then return frame_rate() end
  if id >= 16 and id <= 26 then return machine.sound.stat(id + 30) end
  if id >= 28 and id <= 39 then return devkit.stat(id, detail) end
  if id >= 46 and id <= 57 then return machine.sound.stat(id) end
  if id == 100 then return carts.breadcrumb() end
  if id == 101 then return nil end -- not on the BBS
  unsupported("stat(" .. id .. ")")
end

-- These only concern PICO-8's window and recorder: a cart cannot tell whether they happened.
local UNSEEN_COMMANDS = {}
for name in all(split "label,screen,rec,rec_frames,video,audio_rec,audio_end,set_title,set_filename,folder,pause") do
  UNSEEN_COMMANDS[name] = true
end

function api.extcmd(command)
  if command == "reset" then return api.run() end
  if command == "breadcrumb" or command == "go_back" then return carts.go_back() end
  if command == "shutdown" then return api.stop() end
  if not UNSEEN_COMMANDS[command] then unsupported('extcmd("' .. tostr(command) .. '")') end
end

for name in all(split "save,serial,cd,mkdir,folder,import,export,info,reboot,resume,_map_display") do
  api[name] = function() unsupported(name .. "()") end
end
