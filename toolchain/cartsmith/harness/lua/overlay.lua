-- Draws a run of calls that keeps coming back, such as a map or an outlined sprite, in one go.
--
-- Whatever a run draws, it sets some bits of the screen and keeps the rest. Drawn once on black and once on
-- white, it shows which: that is its overlay. Runs are looked up in a tree, by the draw state and then each
-- call's function and arguments. A call joins the tree once it has stayed for two frames, so what moves
-- costs little. A run ends where it has been seen to go on in two ways, so runs settle into the things
-- that change together.
local machine, _, host = ...
local peek4, poke4, unpack = peek4, poke4, unpack

local SCREEN, FAR, ALL = 0x6000, 1000, 0xffff.ffff
local WORTH_IT, LONG = 12, 4 -- an overlay pays after this much effort, counting up to LONG a time
local ROOM = min(host.megabytes, 32) * 333 -- in calls, at about 1 KB each: a third of the memory limit
local NOWHERE = {}

local function set_state(pal_a, pal_b, pal_c, pal_d, clip, camera, pattern)
  poke4(0x5f00, pal_a, pal_b, pal_c, pal_d)
  poke4(0x5f20, clip)
  poke4(0x5f28, camera)
  poke4(0x5f31, pattern)
end

local efforts = { [set_state] = 0 } -- of the functions that may be in a run, in sprites
local extents = {} -- of some of them: a function from the arguments to two rows that enclose what is drawn
local overlay = { efforts = efforts, extents = extents, set_state = set_state }
machine.overlay = overlay

local tree, used, turn = {}, 0, 0
local calls, in_force -- the queue, whose calls point into the tree, and the call that last set the state

-- To be called when anything changes that drawing reads, other than the state that the queue copies.
function overlay.forget()
  if used == 0 then return end
  tree, used = {}, 0
  for i = 1, #calls do calls[i][10], calls[i][11], calls[i][12] = false, false, false end
end

-- Drawing ------------------------------------------------------------------------------------------

local function put_in_force(state)
  set_state(state[2], state[3], state[4], state[5], state[6], state[7], state[8])
  in_force = state
end

local function draw_each(state, first, last)
  if state ~= in_force then put_in_force(state) end
  for i = first, last do
    local call = calls[i]
    local draw = call[1]
    if draw == set_state then state = call end
    draw(call[2], call[3], call[4], call[5], call[6], call[7], call[8], call[9])
  end
  in_force = state
end

-- The first and last row of the screen that a run may draw on.
local function rows_of(state, first, last)
  local top, bottom = FAR, -FAR
  for i = first, last do
    local call = calls[i]
    if call[1] == set_state then
      state = call
    else
      local extent, camera_y = extents[call[1]], flr(state[7])
      if not extent then return 0, 127 end
      local a, b = extent(unpack(call, 2, 9))
      a, b = a - camera_y, b - camera_y
      if a ~= mid(a, -FAR, FAR) or b ~= mid(b, -FAR, FAR) then return 0, 127 end -- it may have overflowed
      top, bottom = min(top, min(a, b)), max(bottom, max(a, b))
    end
  end
  return mid(top, 0, 127), mid(bottom, 0, 127)
end

-- Stretches of words that are replaced whole, and for other words, two side by side at a time, the
-- place and the bits that each keeps and sets.
local function trace(state, first, last)
  local top, bottom = rows_of(state, first, last)
  local start, words = SCREEN + top * 64, (bottom + 1 - top) * 16
  local screen = { peek4(start, words) }
  memset(start, 0, words * 4)
  draw_each(state, first, last)
  local on_black = { peek4(start, words) }
  memset(start, 255, words * 4)
  draw_each(state, first, last)
  local stretches, places, kept, set, next_kept, next_set, count = {}, {}, {}, {}, {}, {}, 0
  local i, at = 1, start
  while i <= words do
    if on_black[i] ^^ $at == ALL then
      i += 1
      at += 4
    elseif on_black[i] == $at and on_black[i + 1] == $(at + 4) then
      local stretch = add(stretches, { at })
      while on_black[i] == $at do
        stretch[#stretch + 1] = $at
        i += 1
        at += 4
      end
    else
      count += 1
      places[count], kept[count], set[count] = at, on_black[i] ^^ $at, on_black[i]
      next_kept[count], next_set[count] = i < words and on_black[i + 1] ^^ $(at + 4) or ALL, on_black[i + 1] or 0
      i += 2
      at += 8
    end
  end
  poke4(start, unpack(screen))
  used += 1 + count \ 8 + #stretches \ 4 + (#stretches > 0 and 8 or 0)
  return { stretches, places, kept, set, next_kept, next_set }
end

local function draw_run(node, state, first, last)
  local traced = node.overlay
  if not traced then
    node.spent += node.effort
    if node.spent < WORTH_IT then return draw_each(state, first, last) end
    traced = trace(state, first, last)
    node.overlay = traced
  end
  local poke4, stretches, places, kept, set, next_kept, next_set = poke4, unpack(traced)
  for i = 1, #stretches do poke4(unpack(stretches[i])) end
  for i = 1, #places do
    local to = places[i]
    poke4(to, $to & kept[i] | set[i], $(to + 4) & next_kept[i] | next_set[i])
  end
end

-- The tree -----------------------------------------------------------------------------------------
-- A node keeps what it knows under names, and the calls that may follow under their functions.

local function learn(node, call)
  local effort = min((node.effort or 0) + efforts[call[1]], LONG)
  for field = 1, 9 do
    local key = call[field] or false
    node[key] = node[key] or {}
    node = node[key]
  end
  node.effort, node.spent, node.born, used = effort, 0, turn, used + 1
  return node
end

local function follow(node, call)
  node = (((node[call[1]] or NOWHERE)[call[2] or false] or NOWHERE)[call[3] or false] or NOWHERE)[call[4] or false]
  if not node then return end
  node = (node[call[5] or false] or NOWHERE)[call[6] or false] or NOWHERE
  return ((node[call[7] or false] or NOWHERE)[call[8] or false] or NOWHERE)[call[9] or false]
end

-- The node for a run that goes on with `call`, unless it ends before it.
local function go_on(node, call, state)
  local found = follow(node, call)
  if found or not call[10] then return found end
  node.is_last = node.is_followed or follow(follow(tree, state) or NOWHERE, call)
  node.is_followed = true
  return not node.is_last and learn(node, call)
end

-- The node for a run that begins with `call`, unless that moves.
local function begin(call, state)
  local root = state[12] or follow(tree, state) or learn(tree, state)
  local found = call[10] == root and call[11] or follow(root, call)
    or call[10] and root.born ~= turn and learn(root, call) -- not under a moving camera
  state[12], call[10], call[11] = root, not found or root, found
  return found
end

-- call[10] is false in a call that differs from the last frame's. Otherwise it may be the node that the
-- call followed, and call[11] its own. call[12] of a state may be the root of the runs that start under it.
function overlay.draw(queued, count)
  calls, in_force, turn = queued, nil, turn + 1
  local state
  local node, opening, first -- of the run under way: how far it has come, its first state and its start
  for i = 1, count do
    local call = queued[i]
    local draw = call[1]
    if call[10] == node and not node.is_last then -- as in the last frame
      node = call[11]
    else
      local found = node and efforts[draw] and not node.is_last and go_on(node, call, state)
      if found then
        call[10], call[11] = node, found
      else
        if node then draw_run(node, opening, first, i - 1) end
        if draw ~= set_state then found, opening, first = efforts[draw] and begin(call, state), state, i end
        if not found and draw ~= set_state then
          if state ~= in_force then put_in_force(state) end
          draw(call[2], call[3], call[4], call[5], call[6], call[7], call[8], call[9])
        end
      end
      node = found or nil
    end
    if draw == set_state then state = call end
  end
  if node then draw_run(node, opening, first, count) end
  if used > ROOM then overlay.forget() end
end
