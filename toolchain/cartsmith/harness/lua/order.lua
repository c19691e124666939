-- pairs() and next() in an order that depends on the seed alone. Lua's own depends on addresses.
--
-- Whole numbers from 1 to twice the count of keys come first, rising, much as in Lua's array part. Other keys follow
-- by their rank, which is a hash. An "order" maps FIRST to a table's first key and each key to the next. It may hold
-- keys that have since gone.
local machine, api, host = ...
local next, pairs, type, rawget, byte = next, pairs, type, rawget, string.byte
local IS_OBJECT, serials = machine.identity.IS_OBJECT, machine.identity.serials

local FIRST, END, WALK = {}, {}, {}
local MOST_RANKS, MOST_SHAPES, LARGEST_SHAPE = 8000, 4000, 64

-- Ranks ------------------------------------------------------------------------------------------------

local function mix(hash, number)
  hash = (hash ^^ number) * 0x4e35 + 0x3779.79b9
  return (hash ^^ hash >>> 15) * 0x2c1b ^^ hash >>< 11
end

local salt = mix(mix(0, host.seed), 1)
local ranks, ranked, batches = {}, 0, 0
local object_ranks = setmetatable({}, { __mode = "k" })

local function hash_of(value, depth)
  local kind, hash = type(value), salt
  if kind == "string" then
    for i = 1, #value do hash = mix(hash, byte(value, i)) end
  elseif kind == "number" then
    hash = mix(hash, value)
  elseif kind == "function" then
    local about = debug.getinfo(value, "Su")
    hash = mix(hash, about.linedefined)
    for index = 1, depth > 0 and machine.sandbox.is_carts(about) and about.nups or 0 do
      local name, held = debug.getupvalue(value, index)
      hash = mix(hash, hash_of(held, name == "_ENV" and 0 or depth - 1))
    end
  elseif kind == "table" and depth > 0 then
    for key, entry in next, value do hash += mix(hash_of(key, 0) >>< 7, hash_of(entry, depth - 1)) end
  end
  return mix(hash, value == true and 1 or serials[value] or #kind)
end

-- A key that is an object is ranked by its contents when first met, and keeps that rank when they change.
local function rank_objects(owner)
  local hashes, taken, are_alike = {}, {}, false
  for key, entry in next, owner do
    if IS_OBJECT[type(key)] and not object_ranks[key] then
      local hash = mix(hash_of(key, 2), hash_of(entry, 1))
      hashes[key], taken[hash], are_alike = hash, true, are_alike or taken[hash]
    end
  end
  if are_alike then machine.identity.number_all(hashes) end
  if next(hashes) then batches += 0x.0001 end
  for key, hash in next, hashes do object_ranks[key] = mix(mix(hash, serials[key] or 0), batches) >>> 1 end
end

local function rank(key)
  local known = ranks[key] or object_ranks[key]
  if known then return known end
  if ranked == MOST_RANKS then ranks, ranked = {}, 0 end
  ranks[key], ranked = hash_of(key, 0) >>> 1, ranked + 1
  return ranks[key]
end

-- Orders -----------------------------------------------------------------------------------------------

local function sort(owner)
  rank_objects(owner)
  local keys, places, order, previous = {}, {}, {}, FIRST
  for key in next, owner do
    if #keys < 32000 then
      keys[#keys + 1] = key
    else -- more than a number can count, or PICO-8 can hold: these keep Lua's order
      order[previous], previous = key, key
    end
  end
  for i = 1, #keys do
    local key = keys[i]
    local is_index = type(key) == "number" and key & 0x7fff == key and key > 0 and key / 2 <= #keys
    places[key] = is_index and key - 0x7fff or rank(key)
  end
  table.sort(keys, function(a, b)
    if places[a] ~= places[b] then return places[a] < places[b] end
    return not IS_OBJECT[type(a)] and not IS_OBJECT[type(b)] and tostring(a) < tostring(b)
  end)
  for i = 1, #keys do order[previous], previous = keys[i], keys[i] end
  order[previous] = END
  return order
end

local latest -- a table -> its order

-- An order keeps the keys of a weak table alive.
function machine.forget_orders() latest = setmetatable({}, { __mode = "k" }) end
machine.forget_orders()

local function own_order(owner)
  local order = latest[owner]
  for key in next, owner do
    if not order or order[key] == nil then
      order = sort(owner)
      latest[owner] = order
      break
    end
  end
  return order
end

local function step_on(order, owner, previous)
  local key = order[previous]
  while key ~= END do
    local value = rawget(owner, key)
    if value ~= nil then return key, value end
    key = order[key]
  end
  return nil
end

local function walker(order)
  return function(owner, previous)
    local key = order[previous == nil and FIRST or previous]
    if key == END then return end
    local value = rawget(owner, key)
    if value ~= nil then return key, value end
    return step_on(order, owner, key)
  end
end

-- Records of one kind have the same keys in the same places, so they share a path in this tree, which
-- leads to the function that walks them.
local shapes, shape_count = {}, 0

local function learn_shape(owner)
  local size, is_list, is_plain = 0, true, true
  for key in next, owner do
    size += 1
    is_list, is_plain = is_list and key == size, is_plain and not IS_OBJECT[type(key)]
  end
  local is_in_order = is_list or size == 1
  if size > LARGEST_SHAPE or not is_plain then return is_in_order and next or walker(own_order(owner)) end
  if shape_count > MOST_SHAPES then shapes, shape_count = {}, 0 end
  local node = shapes
  for key in next, owner do
    if not node[key] then node[key], shape_count = {}, shape_count + 1 end
    node = node[key]
  end
  node[WALK], shape_count = is_in_order and next or walker(sort(owner)), shape_count + size \ 2
  return node[WALK]
end

local NO_SHAPE = {}

function api.pairs(owner)
  local step, state, start = pairs(owner)
  if step ~= next or start ~= nil then return step, state, start end -- nil, or __pairs
  local node = shapes
  for key in next, state do node = node[key] or NO_SHAPE end
  return node[WALK] or learn_shape(state), state, nil
end

-- Most calls only ask whether a table is empty, so a list is not sorted until the step after its first.
function api.next(owner, previous)
  if previous == nil and next(owner) == nil then return nil end
  if previous == nil and rawget(owner, 1) ~= nil then return 1, rawget(owner, 1) end
  local order = previous ~= 1 and latest[owner]
  if not order or order[previous] == nil then order = own_order(owner) or { [FIRST] = END } end
  return step_on(order, owner, order[previous] == nil and FIRST or previous)
end
