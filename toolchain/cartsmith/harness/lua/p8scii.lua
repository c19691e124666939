-- print() with control codes, custom fonts and the defaults at 0x5f58.
--
-- A "job" is one print under way: its string, how far it has been read, the cursor and the style.
local machine, api = ...
local text, pixels = machine.text, machine.pixels
local byte, sub, stamp = string.byte, string.sub, pixels.stamp

local PEN, CUSTOM_FONT, MOST_STEPS_REMEMBERED = 0x5f25, 0x5600, 5000
local PADDED, WIDE, TALL, SOLID, INVERTED, STRIPEY, CUSTOM, UNDERLINED = 2, 4, 8, 16, 32, 64, 128, 256
local MODES = {
  b = PADDED, w = WIDE, t = TALL, ["#"] = SOLID, i = INVERTED, ["="] = STRIPEY, p = WIDE | TALL | STRIPEY,
  u = UNDERLINED,
}
local NEIGHBOURS = { { -1, -1 }, { 0, -1 }, { 1, -1 }, { -1, 0 }, { 1, 0 }, { -1, 1 }, { 0, 1 }, { 1, 1 } }

-- Drawing --------------------------------------------------------------------------------------------

-- Four bits of a glyph at twice the width, as a mask.
local function widened(bits, stripey)
  local doubled = bits & 1 | bits << 1 & 4 | bits << 2 & 16 | bits << 3 & 64
  return pixels.SPREAD[stripey and doubled or doubled * 3]
end

local draw_glyph = machine.queue.remembered(1, function(rows, x, y, width, height, mode, colour)
  x, y = x - %0x5f28, y - %0x5f2a
  pixels.dip(colour, true)
  local stripey, tall, within = mode & STRIPEY ~= 0, mode & TALL ~= 0, (1 << mid(0, width, 8)) - 1
  for row = 0, min(height, 8) - 1 do
    local bits = byte(rows, row + 1) or 0
    if mode & INVERTED ~= 0 then bits = ~bits end
    bits &= within
    local top = tall and y + row * 2 or y + row
    for line = top, tall and not stripey and top + 1 or top do
      if mode & WIDE == 0 then
        stamp(x, line, pixels.SPREAD[bits])
      else
        stamp(x, line, widened(bits & 15, stripey))
        stamp(x + 8, line, widened(bits \ 16, stripey))
      end
    end
  end
end, function(_, _, y) return y, y + 15 end)

-- Unlike rectfill, this ignores the pattern and leaves the pen alone.
local draw_block = machine.queue.remembered(0.25, function(colour, left, top, width, height)
  left, top = left - %0x5f28, top - %0x5f2a
  pixels.dip(colour, true)
  pixels.box(left, top, left + width - 1, top + height - 1)
end, function(_, _, top, _, height) return top, top + height end)

-- Everything that a job draws or records passes through here, so that it can be done again elsewhere.
local function emit(job, action, what, x, y, ...)
  if job.steps then add(job.steps, { action, what, x - job.start_x, y - job.start_y, ... }) end
  action(what, x, y, ...)
end

-- Layout ---------------------------------------------------------------------------------------------

local function scales(job)
  return job.mode & WIDE == 0 and 1 or 2, job.mode & TALL == 0 and 1 or 2
end

-- A character's rows, its width and height before scaling, and how far it is drawn from the cursor.
local function glyph_of(job, code)
  local rows, narrow, wide, height = sub(text.FONT, code * 8 + 1, code * 8 + 8), 4, 8, 6
  local across, down, adjustment = job.across, job.down, 0
  if job.mode & CUSTOM ~= 0 then
    rows, narrow, wide, height = machine.memory.read(CUSTOM_FONT + code * 8, 8), peek(CUSTOM_FONT, 3)
    across, down = across + @(CUSTOM_FONT + 3), down + @(CUSTOM_FONT + 4)
    if @(CUSTOM_FONT + 5) & 1 == 1 then
      local nibble = @(CUSTOM_FONT + code \ 2) >> code % 2 * 4 & 15
      adjustment, down = (nibble & 3) - (nibble & 4), down - nibble \ 8
    end
  end
  local width = job.width or narrow
  if code >= 128 then width = job.wide_width or width + wide - narrow end
  return rows, width + adjustment, job.height or height, across, down
end

-- The visible words so far become one entry in the record of printed text.
local function end_phrase(job)
  if job.phrase then emit(job, text.record, job.phrase, job.phrase_x, job.phrase_y, job.phrase_colour) end
  job.phrase = nil
end

local function extend_phrase(job, words)
  if not job.phrase then job.phrase, job.phrase_x, job.phrase_y, job.phrase_colour = "", job.x, job.y, @PEN end
  job.phrase ..= words
end

local function new_line(job)
  end_phrase(job)
  local _, _, height = glyph_of(job, 32)
  local _, scale_y = scales(job)
  job.x, job.y, job.line_height = job.home_x, job.y + (job.line_height or height * scale_y), nil
end

local function advance(job, width, height)
  job.x += width
  job.last_width, job.right, job.line_height = width, max(job.right, job.x), max(job.line_height, height)
end

local function wait(frames)
  for _ = 1, frames do api.flip() end
end

local function place(job, rows, width, height, across, down, padded)
  local scale_x, scale_y = scales(job)
  local x, y, mode = job.x + across, job.y + down, job.mode
  local wide, high, pad = width * scale_x, height * scale_y, padded and 1 or 0
  if mode & SOLID ~= 0 then emit(job, draw_block, job.background, x - pad, y - pad, wide + pad, high + pad) end
  if mode & INVERTED ~= 0 and padded then
    emit(job, draw_block, @PEN, x - 1, y - 1, wide + 1, 1)
    emit(job, draw_block, @PEN, x - 1, y, 1, high)
  end
  for bit, offset in ipairs(NEIGHBOURS) do
    if job.outline_sides >> bit - 1 & 1 == 1 then
      emit(job, draw_glyph, rows, x + offset[1], y + offset[2], width, height, mode, job.outline or @PEN)
    end
  end
  if not job.hollow then emit(job, draw_glyph, rows, x, y, width, height, mode, @PEN) end
  if mode & UNDERLINED ~= 0 then emit(job, draw_block, @PEN, x - 1, y + high, wide + 1, 1) end
  job.last_x, job.last_y = job.x, job.y
  advance(job, wide, high)
  wait(job.delay)
end

local function character(job, code)
  local rows, width, height, across, down = glyph_of(job, code)
  if job.wrap and job.x + width * scales(job) > job.wrap then new_line(job) end
  extend_phrase(job, chr(code))
  place(job, rows, width, height, across, down, job.mode & PADDED ~= 0)
end

-- Control codes ----------------------------------------------------------------------------------------

local function take(job, count)
  job.at += count
  return sub(job.source, job.at - count, job.at - 1)
end

-- A parameter is one character: 0-9, then a-z for 10 to 35, and so on up.
local function number_of(character)
  local code = byte(character) or 48
  return code >= 97 and code - 87 or code >= 48 and code <= 57 and code - 48 or 0
end

local function parameter(job) return number_of(take(job, 1)) end
local function hexadecimal(job, digits) return tonum(take(job, digits), 1) or 0 end

local function one_off(hex, padded)
  return function(job)
    local rows = ""
    for _ = 1, 8 do rows ..= hex and chr(hexadecimal(job, 2)) or take(job, 1) end
    place(job, rows, 8, 8, 0, 0, padded and job.mode & PADDED ~= 0)
  end
end

-- After these, a string is not drawn again from memory: it does more than draw, or depends on where it is.
local UNREPEATABLE = "[cdjr@!1-9]"

-- What follows \^
local COMMANDS = {
  c = function(job)
    api.cls(parameter(job))
    job.x, job.y, job.home_x, job.home_y, job.phrase = 0, 0, 0, 0, nil
  end,
  d = function(job) job.delay = parameter(job) end,
  g = function(job) end_phrase(job) job.x, job.y = job.home_x, job.home_y end,
  h = function(job) job.home_x, job.home_y = job.x, job.y end,
  j = function(job) end_phrase(job) job.x = parameter(job) * 4 job.y = parameter(job) * 4 end,
  r = function(job) job.wrap = parameter(job) * 4 end,
  s = function(job) job.tab = parameter(job) * 4 end,
  x = function(job) job.width = parameter(job) end,
  y = function(job) job.height = parameter(job) end,
  o = function(job)
    local colour = take(job, 1) -- $ is the pen's colour, and ! the same without the letter itself
    job.outline, job.hollow = colour ~= "$" and colour ~= "!" and number_of(colour), colour == "!"
    job.outline_sides = hexadecimal(job, 2)
  end,
  ["-"] = function(job) job.mode &= ~(MODES[take(job, 1)] or 0) end,
  ["."] = one_off(false, false), [":"] = one_off(true, false),
  [","] = one_off(false, true), [";"] = one_off(true, true),
  ["@"] = function(job)
    local address = hexadecimal(job, 4)
    machine.memory.write(address, take(job, mid(0, hexadecimal(job, 4), #job.source)))
  end,
  ["!"] = function(job)
    local address = hexadecimal(job, 4)
    machine.memory.write(address, sub(job.source, job.at))
    job.finished = true
  end,
}

local CODES = {}

local function perform(job, code)
  if code >= 16 then character(job, code) else CODES[code](job) end
end

CODES[0] = function(job) job.finished = true end
CODES[1] = function(job) -- \*
  local times, code = parameter(job), byte(take(job, 1)) or 0
  for _ = 1, times do perform(job, code) end
end
CODES[2] = function(job) job.background, job.mode = parameter(job), job.mode | SOLID end -- \#
CODES[3] = function(job) job.x += parameter(job) - 16 end -- \-
CODES[4] = function(job) job.y += parameter(job) - 16 end -- \|
CODES[5] = function(job) CODES[3](job) CODES[4](job) end -- \+
CODES[6] = function(job) -- \^
  local command = take(job, 1)
  if string.find(command, UNREPEATABLE) then job.steps = nil end
  if MODES[command] then
    job.mode |= MODES[command]
  elseif COMMANDS[command] then
    COMMANDS[command](job)
  elseif command >= "1" and command <= "9" then
    wait(1 << number_of(command) - 1)
  end
end
CODES[7] = function(job) -- \a, up to the next space
  local notes = string.match(job.source, "^[^ ]*", job.at) or ""
  job.at, job.steps = job.at + #notes + 1, nil
  machine.sound.printed(notes)
end
CODES[8] = function(job) job.x -= job.last_width end -- \b
CODES[9] = function(job) -- \t
  extend_phrase(job, " ")
  local own = job.mode & CUSTOM ~= 0 and @(CUSTOM_FONT + 6) or 0
  local tab = own > 0 and own or job.tab
  job.x += tab - (job.x - job.home_x) % tab
end
CODES[10] = new_line
CODES[11] = function(job) -- \v draws a character over the previous one
  local offset, code = parameter(job), byte(take(job, 1)) or 32
  local rows, width, height = glyph_of(job, code)
  emit(job, draw_glyph, rows, job.last_x + offset % 4 - 2, job.last_y + offset \ 4 - 8, width, height, job.mode, @PEN)
end
CODES[12] = function(job) poke(PEN, parameter(job)) end -- \f
CODES[13] = function(job) end_phrase(job) job.x = job.home_x end -- \r
CODES[14] = function(job) job.mode, job.steps = job.mode | CUSTOM, nil end
CODES[15] = function(job) job.mode &= ~CUSTOM end

local function new_job(source, x, y, home_x)
  local function unless_zero(value) return value > 0 and value or nil end
  local mode, size, spacing, offset = peek(0x5f58, 4)
  if @0x5f36 & 0x10 ~= 0 then size, spacing, offset = 0, 0, 0 end -- these bytes then mean something else
  return {
    source = source, at = 1, x = x, y = y, home_x = home_x, home_y = y, start_x = x, start_y = y, right = x,
    last_x = x, last_y = y, last_width = 4, delay = 0, background = 0, outline_sides = 0,
    mode = mode & 1 == 1 and mode - 1 or PADDED,
    width = unless_zero(size & 15), height = unless_zero(size \ 16), wide_width = unless_zero(spacing & 15),
    tab = (unless_zero(spacing \ 16) or 4) * 4, across = offset & 15, down = offset \ 16,
    wrap = @0x5f36 >= 0x80 and 128 or nil,
  }
end

local function has_no_style(job)
  return job.mode | PADDED == PADDED and job.delay | job.outline_sides | job.across | job.down == 0
    and not (job.width or job.height or job.wide_width or job.wrap or job.hollow)
end

local function lay_out(job)
  local source = job.source
  while job.at <= #source and not job.finished do
    local run = has_no_style(job) and string.match(source, "^[\16-\255]+", job.at)
    local width = run and text.plain_width(run)
    if width then
      extend_phrase(job, take(job, #run))
      emit(job, text.draw_plain, run, job.x, job.y, @PEN)
      advance(job, width, 6)
      job.last_width = byte(run, -1) < 128 and 4 or 8
      job.last_x, job.last_y = job.x - job.last_width, job.y
    else
      perform(job, byte(take(job, 1)))
    end
  end
  if job.finished then end_phrase(job) else new_line(job) end
end

local layouts, remembered = {}, 0 -- a string -> a pen colour -> the job that printed it

local function remember(job, colour)
  if remembered > MOST_STEPS_REMEMBERED then layouts, remembered = {}, 0 end
  layouts[job.source] = layouts[job.source] or {}
  layouts[job.source][colour], job.last_pen = job, @PEN
  remembered += #job.steps + 10
end

-- Prints `source`. Returns the rightmost x, and where the cursor ends.
function machine.typeset(source, x, y, home_x)
  local colour, is_usual = @PEN, x == home_x and $0x5f58 == 0 and @0x5f36 < 0x80
  local job = is_usual and layouts[source] and layouts[source][colour]
  if job then
    local steps = job.steps
    for i = 1, #steps do
      local step = steps[i]
      step[1](step[2], step[3] + x, step[4] + y, step[5], step[6], step[7], step[8])
    end
    if job.last_pen ~= colour then poke(PEN, job.last_pen) end
  else
    job = new_job(source, x, y, home_x)
    job.steps = is_usual and #source & 511 == #source and {}
    lay_out(job)
    if job.steps then remember(job, colour) end
  end
  return job.right - job.start_x + x, job.x - job.start_x + x, job.y - job.start_y + y
end
