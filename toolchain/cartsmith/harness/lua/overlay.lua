-- Draws a run of calls that keeps coming back, such as a map or an outlined sprite, in one go.
--
-- Whatever a run draws, it sets some bits of the screen and keeps the rest. Drawn once on black and once on
-- white, it shows which: that is its overlay. Runs are looked up in a tree, by each call's function and
-- arguments. A call joins the tree once it has stayed for two frames, so what moves costs little.
local machine, _, host = ...
local peek4, poke4, unpack = peek4, poke4, unpack

local SCREEN, WORDS, ALL = 0x6000, 2048, 0xffff.ffff
local WORTH_IT, LONG = 40, 4 -- an overlay pays after so many calls have been drawn, counting up to LONG a time
local ROOM = min(host.megabytes, 32) * 125 -- in calls, at about 1 KB each: an eighth of the memory limit
local NOWHERE = {}
local overlay = {}
machine.overlay = overlay

local tree, used, marked = {}, 0, nil -- `marked` is the list of calls, which point into the tree

-- To be called when anything changes that drawing reads, other than the state that the queue copies.
function overlay.forget()
  if used == 0 then return end
  tree, used = {}, 0
  for i = 1, #marked do marked[i][10], marked[i][11] = false, false end
end

local function draw_each(calls, first, last)
  for i = first, last do
    local call = calls[i]
    call[1](call[2], call[3], call[4], call[5], call[6], call[7], call[8], call[9])
  end
end

local function drawn_on(fill, calls, first, last)
  memset(SCREEN, fill, 0x2000)
  draw_each(calls, first, last)
  return { peek4(SCREEN, WORDS) }
end

-- Stretches of words that are replaced whole, and other words as address, bits kept, bits set.
local function trace(calls, first, last)
  local screen = { peek4(SCREEN, WORDS) }
  local on_black, on_white = drawn_on(0, calls, first, last), drawn_on(255, calls, first, last)
  poke4(SCREEN, unpack(screen))
  local stretches, words, stretch = {}, {}, nil
  for i = 1, WORDS do
    local kept = on_black[i] ^^ on_white[i]
    if kept == ALL then
      stretch = nil
    elseif kept == 0 and (stretch or on_black[i + 1] == on_white[i + 1]) then
      stretch = stretch or add(stretches, { SCREEN + i * 4 - 4 })
      stretch[#stretch + 1] = on_black[i]
    else
      local count = #words
      words[count + 1], words[count + 2], words[count + 3], stretch = SCREEN + i * 4 - 4, kept, on_black[i], nil
    end
  end
  used += 8 + #words \ 32 + #stretches \ 4 + (#stretches > 0 and 32 or 0)
  return stretches, words
end

local function learn(node, call)
  for field = 1, 9 do
    local key = call[field] or false
    node[key] = node[key] or {}
    node = node[key]
  end
  used += 1
  return node
end

local function follow(node, call)
  node = (((node[call[1]] or NOWHERE)[call[2] or false] or NOWHERE)[call[3] or false] or NOWHERE)[call[4] or false]
  node = ((node or NOWHERE)[call[5] or false] or NOWHERE)[call[6] or false] or NOWHERE
  return ((node[call[7] or false] or NOWHERE)[call[8] or false] or NOWHERE)[call[9] or false]
end

-- A node keeps what it knows under names, and the calls that may follow under their functions.
local function draw_known(calls, node, first, last)
  if not node.words then
    node.drawn = (node.drawn or 0) + min(last + 1 - first, LONG)
    if node.drawn < WORTH_IT then return draw_each(calls, first, last) end
    node.stretches, node.words = trace(calls, first, last)
  end
  local stretches, words = node.stretches, node.words
  for i = 1, #stretches do poke4(unpack(stretches[i])) end
  for i = 1, #words, 3 do
    local to = words[i]
    poke4(to, $to & words[i + 1] | words[i + 2])
  end
end

-- Draws some calls, under the draw state that the call `state` has set. call[10] is false in a call that
-- differs from the last frame's. Otherwise it may be the node that the call followed, and call[11] its own.
function overlay.draw(calls, state, first, last)
  local root = follow(tree, state) or learn(tree, state)
  local node = root
  marked = calls
  for i = first, last do
    local call = calls[i]
    if call[10] == node then
      node = call[11]
    else
      local found = follow(node, call) or call[10] and learn(node, call)
      call[10], call[11] = not found or node, found
      if not found then -- it moves, and so splits the run
        if first < i then draw_known(calls, node, first, i - 1) end
        draw_each(calls, i, i)
        first = i + 1
      end
      node = found or root
    end
  end
  if first <= last then draw_known(calls, node, first, last) end
  if used > ROOM then overlay.forget() end
end
