-- What outlasts a cart's run: its ROM, the other carts, and the saves. Python holds the carts (shelf.py).
local machine, api, host = ...
local memory, abort = machine.memory, machine.sandbox.abort

local ROM_SIZE, CARTDATA, MOST_IDS, LONGEST_PARAMETER = 0x4300, 0x5e00, 4, 1024
local carts = { parameter = "" }
machine.carts = carts

local function ask(service, ...)
  local answer, refusal = service(...)
  if refusal then abort(refusal) end
  return answer
end

local function named(file) return file and file ~= "" and tostr(file) or nil end

-- From a cart that is not there, nothing is copied.
function api.reload(to, from, size, file)
  from = flr(from)
  size = flr(min(size or ROM_SIZE, ROM_SIZE - from))
  local bytes = from >= 0 and size > 0 and ask(host.read_rom, named(file), from, size)
  if not bytes then return 0 end
  memory.write(flr(to), bytes)
  return size
end

-- Changes what reload() and load() see. No file is written.
function api.cstore(to, from, size, file)
  to = flr(to)
  size = flr(min(size or ROM_SIZE, ROM_SIZE - to))
  if to < 0 or size <= 0 then return 0 end
  ask(host.write_rom, named(file), to, memory.read(flr(from), size))
  return size
end

function api.ls(folder)
  local names = host.list_carts(named(folder) or "")
  return names == "" and {} or split(names, "\n", false)
end
api.dir = api.ls

-- Other carts ----------------------------------------------------------------------------------------

local trail = {} -- of breadcrumbs: { label, parameter }

function api.run(parameter)
  carts.parameter = sub(parameter and tostr(parameter) or "", 1, LONGEST_PARAMETER)
  machine.system.restart()
end

function api.load(file, label, parameter)
  label = named(label)
  if not (named(file) and ask(host.insert, named(file), label ~= nil)) then return false, "could not load" end
  if label then add(trail, { label = label, parameter = carts.parameter }) end
  api.run(parameter)
  return true -- only in a function that Python called
end

function carts.breadcrumb() return trail[1] and trail[#trail].label end

function carts.go_back()
  local crumb = deli(trail)
  if not crumb then return end
  host.go_back()
  api.run(crumb.parameter)
end

-- Saves ------------------------------------------------------------------------------------------------

local saves = host.saves -- 256 bytes for each id; those under "" go to the first id that is opened
local first_id, open_id, ids_used

local function put_away()
  if open_id then saves[open_id] = memory.read(CARTDATA, 256) end
end

function api.cartdata(id)
  if type(id) ~= "string" or #id > 64 or not string.find(id, "^[%w_-]+$") then
    error("a cartdata() id is 1 to 64 of a-z, 0-9 and _", 0)
  end
  if count(ids_used, id) == 0 then
    if #ids_used == MOST_IDS then error("cartdata() can only be given " .. MOST_IDS .. " ids in one run", 0) end
    add(ids_used, id)
  end
  put_away()
  if not first_id then first_id, saves[id], saves[""] = id, saves[id] or saves[""], nil end
  open_id = id
  memory.write(CARTDATA, saves[id] or string.rep("\0", 256))
  return saves[id] ~= nil
end

function api.dget(index)
  index = flr(index)
  return index & 63 == index and $(CARTDATA + index * 4) or 0
end

function api.dset(index, value)
  if not open_id then error("dset() called before cartdata()", 0) end
  index = flr(index)
  if index & 63 == index then poke4(CARTDATA + index * 4, value) end
end

function carts.saves()
  put_away()
  return saves, first_id or ""
end

function carts.start()
  put_away()
  open_id, ids_used = nil, {}
  memory.start()
  api.reload()
end
