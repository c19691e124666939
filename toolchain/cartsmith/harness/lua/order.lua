-- pairs() and next() in an order that depends on the seed alone. Lua's own depends on addresses.
--
-- Whole numbers from 1 come first, rising. Other keys follow by their rank, which is a hash. An "order"
-- maps FIRST to a table's first key and each key to the next. It may hold keys that have since gone.
local machine, api, host = ...
local next, pairs, type, rawget, byte = next, pairs, type, rawget, string.byte

local FIRST, END, WALK = {}, {}, {}
local MOST_RANKS, MOST_SHAPES, LARGEST_SHAPE = 8000, 4000, 64

-- Ranks ------------------------------------------------------------------------------------------------

local function mix(hash, number)
  hash = (hash ^^ number) * 0x4e35 + 0x3779.79b9
  return (hash ^^ hash >>> 15) * 0x2c1b ^^ hash >>< 11
end

local salt = mix(mix(0, host.seed), 1)
local ranks, ranked = {}, 0
local object_ranks = setmetatable({}, { __mode = "k" })

-- A table has nothing but its contents to tell it from another, and a function its line.
local function hash_of(value, depth)
  local kind, hash = type(value), salt
  if kind == "string" then
    for i = 1, #value do hash = mix(hash, byte(value, i)) end
  elseif kind == "number" then
    hash = mix(hash, value)
  elseif kind == "function" then
    hash = mix(hash, debug.getinfo(value, "S").linedefined)
  elseif kind == "table" and depth > 0 then
    for key, entry in next, value do hash += mix(hash_of(key, 0) >>< 7, hash_of(entry, depth - 1)) end
  end
  return mix(hash, value == true and 1 or #kind)
end

local IS_PLAIN = { string = true, number = true, boolean = true }

local function rank(key, owner)
  local known = ranks[key] or object_ranks[key]
  if known then return known end
  if not IS_PLAIN[type(key)] then -- it keeps this rank when its contents change
    object_ranks[key] = mix(hash_of(key, 2), hash_of(rawget(owner, key), 1))
    return object_ranks[key]
  end
  if ranked == MOST_RANKS then ranks, ranked = {}, 0 end
  local is_index = type(key) == "number" and key & 0x7fff == key and key > 0
  ranks[key], ranked = is_index and key - 0x7fff or hash_of(key, 0) >>> 1, ranked + 1
  return ranks[key]
end

local function before(a, b, owner)
  local rank_a, rank_b = rank(a, owner), rank(b, owner)
  if rank_a ~= rank_b then return rank_a < rank_b end
  return tostring(a) < tostring(b)
end

-- Orders -----------------------------------------------------------------------------------------------

local function sort(owner)
  local keys, order, previous = {}, {}, FIRST
  for key in next, owner do
    if #keys < 32000 then
      keys[#keys + 1] = key
    else -- more than a number can count, or PICO-8 can hold: these keep Lua's order
      order[previous], previous = key, key
    end
  end
  table.sort(keys, function(a, b) return not rawequal(a, b) and before(a, b, owner) end)
  for i = 1, #keys do order[previous], previous = keys[i], keys[i] end
  order[previous] = END
  return order
end

local latest = setmetatable({}, { __mode = "kv" }) -- a table -> its order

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

local function walker(order)
  return function(owner, previous)
    local key = order[previous == nil and FIRST or previous]
    while key ~= END do
      local value = rawget(owner, key)
      if value ~= nil then return key, value end
      key = order[key]
    end
  end
end

-- Records of one kind have the same keys in the same places, so they share a path in this tree, which
-- leads to the function that walks them.
local shapes, shape_count = {}, 0

local function learn_shape(owner)
  local size, is_list, is_plain = 0, true, true
  for key in next, owner do
    size += 1
    is_list, is_plain = is_list and key == size, is_plain and IS_PLAIN[type(key)]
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

-- The key after `previous`, which need not be in the table any more.
local function least_after(owner, previous)
  local least
  for key in next, owner do
    local is_later = previous == nil or not rawequal(key, previous) and before(previous, key, owner)
    if is_later and (least == nil or before(key, least, owner)) then least = key end
  end
  return least
end

function api.next(owner, previous)
  local key
  if previous == nil then
    if next(owner) == nil then return nil end
    latest[owner] = nil -- it may have gained keys. Most calls only ask whether it is empty, so don't sort yet
    key = rawget(owner, 1) ~= nil and 1 or least_after(owner)
  else
    local order = latest[owner] or own_order(owner)
    key = order and order[previous]
    if key == nil then key = least_after(owner, previous) end
    while key ~= nil and key ~= END and rawget(owner, key) == nil do key = order[key] end
  end
  if key == nil or key == END then return nil end
  return key, rawget(owner, key)
end
