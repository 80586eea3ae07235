-- A plugin for lua-language-server. It changes what the server sees of a config, never the file.
--
-- The server checks no assignment to a global, and all games in a folder share its globals. So it
-- is shown `wrap = true` as `_config.wrap = true`, where `_config` has the type of that file's game.

local filesystem = require "bee.filesystem"
local file_uri = require "file-uri"
local parser = require "parser"
local guide = require "parser.guide"

---@class AnnotatedGame
---@field class string The class whose fields are its globals.
---@field globals table<string, true>

---@class Diff
---@field start integer
---@field finish integer
---@field text string

local OWN_FOLDER <const> = filesystem.path(debug.getinfo(1, "S").source:sub(2)):parent_path()
-- A global may be given a function twice, which the server would not allow a field.
local PRELUDE <const> = "---@diagnostic disable: duplicate-set-field\n---@type %s\nlocal _config\n"

---@param path string
---@return AnnotatedGame?
local function read_game(path)
  local file <close> = io.open(path)
  local text = file and file:read("a") or ""
  local class = text:match("\n%-%-%-@class (%S+%.Globals)%s")
  if not class then return nil end
  local globals = {}
  for name in text:gmatch("\n([%w_]+) = ") do globals[name] = true end
  return { class = class, globals = globals }
end

-- They are read each time, so that a new game or a new setting needs no restart.
---@return table<string, AnnotatedGame> by_name
local function read_games()
  local games = {}
  for path in filesystem.pairs(OWN_FOLDER / "types") do
    local name = path:filename():string():match("^(.*)%.d%.lua$")
    if name then games[name] = read_game(path:string()) end
  end
  return games
end

-- The game that a folder on the path is named for, or else the file, or else the only game.
---@param path string Relative to the folder of the configs.
---@param games table<string, AnnotatedGame>
---@return AnnotatedGame?
local function game_of(path, games)
  for name in path:gsub("%.lua$", ""):gsub("^mods/", ""):gmatch("[^/]+") do
    if games[name] then return games[name] end
  end
  local first, game = next(games)
  if next(games, first) == nil then return game end
  return nil
end

-- The game to look this file's globals up in, and which of them.
---@param path string
---@return AnnotatedGame?, table<string, true>
local function scope_of(path)
  local games = read_games()
  local game = game_of(path, games)
  if not game then
    local _, any_game = next(games)
    return any_game, { host = true }
  end
  -- Another game's setting is a mistake here.
  local names = {}
  for _, other in pairs(games) do
    for name in pairs(other.globals) do names[name] = true end
  end
  return game, names
end

---@param uri string
---@param text string
---@return Diff[]?
function OnSetText(uri, text)
  local path = filesystem.relative(filesystem.path(file_uri.decode(uri)), OWN_FOLDER:parent_path())
  local relative = path:string():gsub("\\", "/")
  if relative:find("^%.%./") or relative:find("^%.pixelhost/") then return nil end
  local game, names = scope_of(relative)
  if not game then return nil end

  local state = parser.compile(text, "Lua", "Lua 5.4")
  local top = #(text:match("^#[^\n]*\n") or "")
  local insertions = {}
  guide.eachSourceTypes(state.ast, { "getglobal", "setglobal" }, function(global)
    if names[global[1]] then
      local offset = guide.positionToOffset(state, global.start)
      insertions[offset] = "_config."
    end
  end)
  if next(insertions) == nil then return nil end
  -- Of two insertions at one place, the server might put either first.
  insertions[top] = PRELUDE:format(game.class) .. (insertions[top] or "")

  local diffs = {}
  for offset, inserted in pairs(insertions) do
    diffs[#diffs + 1] = { start = offset + 1, finish = offset, text = inserted }
  end
  return diffs
end
