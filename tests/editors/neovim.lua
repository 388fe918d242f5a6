-- Edits files in Neovim, with `vlk lsp` and the tree-sitter grammar. It runs in an empty folder.

local client_id, exit_code
local servers_started = 0

local function expect(found, expected)
  if not vim.deep_equal(found, expected) then
    error("expected " .. vim.inspect(expected) .. ", found " .. vim.inspect(found), 2)
  end
end

local function await(what, condition)
  assert(vim.wait(10000, condition, 10), "timed out waiting for " .. what)
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function request(method, params)
  params = params or { textDocument = vim.lsp.util.make_text_document_params() }
  local responses = assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 10000))
  local response = responses[client_id]
  return assert(response.result, vim.inspect(response))
end

local function encoding()
  return vim.lsp.get_client_by_id(client_id).offset_encoding
end

-- The position at the start of `text` in a line, as Neovim itself counts it.
local function at(row, text)
  vim.api.nvim_win_set_cursor(0, { row, lines()[row]:find(text, 1, true) - 1 })
  return vim.lsp.util.make_position_params(0, encoding())
end

local function apply(edits)
  vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), encoding())
end

local function await_finding(code, underlined)
  await(code, function()
    local first = vim.diagnostic.get(0)[1]
    return first and first.code == code
  end)
  local first = vim.diagnostic.get(0)[1]
  expect(lines()[first.lnum + 1]:sub(first.col + 1, first.end_col), underlined)
end

local function write_project()
  vim.fn.mkdir("уровни 100%")
  vim.fn.writefile({ '{:Schemas: {:*.vlk: "schema.vlk"}}' }, ".valkor")
  vim.fn.writefile({
    "{:Schema: 1 :Root: {",
    '  :名前: "string"',
    '  :Größe: "int(0..9)" // in Metern 📏',
    '  :Holz?: "enum(Eiche, Föhre)"',
    "}}",
  }, "schema.vlk")
  vim.fn.writefile({ '\239\187\191{:名前: "😀🐉" :Größe: 12 }\r' }, "уровни 100%/é.vlk")
end

-- Runs the manual's example. Debian 12's Neovim is too old for three of its shorthands.
local function configure()
  vim.g.do_filetype_lua = 1
  vim.cmd("filetype off | filetype on")
  vim.treesitter.start = vim.treesitter.start or function()
    vim.treesitter.highlighter.new(vim.treesitter.get_parser(0))
  end
  local start = vim.lsp.start or function(config, options)
    local running = client_id and vim.lsp.get_client_by_id(client_id)
    local id = running and options.reuse_client(running, config) and client_id
      or vim.lsp.start_client(config)
    vim.lsp.buf_attach_client(0, id)
    return id
  end
  vim.lsp.start = function(config, options)
    config.on_exit = function(code) exit_code = code end
    local id = start(config, options)
    servers_started = servers_started + (id == client_id and 0 or 1)
    client_id = id
  end
  local manual = table.concat(vim.fn.readfile(vim.env.MANUAL), "\n")
  assert(loadstring(manual:match("```lua\n(.-)```")))()
end

local function use_language_server()
  await_finding("out-of-range", "12")

  local hover = request("hover", at(1, ":Größe")).contents.value
  assert(hover:find("in Metern 📏", 1, true), hover)

  vim.cmd([[s/12 }/7 :Ho}/]])
  await("a syntax error", function()
    local first = vim.diagnostic.get(0)[1]
    return first and first.code ~= "out-of-range"
  end)
  local keys = request("completion", at(1, "}"))
  expect(#keys, 1)
  apply({ keys[1].textEdit })
  apply({ request("completion", at(1, "}"))[2].textEdit })
  expect(lines(), { '{:名前: "😀🐉" :Größe: 7 :Holz: "Föhre"}' })
  await("no findings", function() return #vim.diagnostic.get(0) == 0 end)

  apply(request("formatting"))
  vim.cmd("silent write")
  expect(vim.fn.readfile(vim.fn.expand("%"), "b"),
    { "\239\187\191{\r", '  :名前: "😀🐉"\r', "  :Größe: 7\r", '  :Holz: "Föhre"\r', "}\r", "" })

  expect(vim.tbl_map(function(symbol) return symbol.name end, request("documentSymbol")),
    { "名前", "Größe", "Holz" })
  expect(request("foldingRange"), { { startLine = 0, endLine = 3 } })

  vim.fn.writefile({ '{:Schema: 1 :Root: {:名前: "int" :$other: "any"}}' }, "schema.vlk")
  vim.cmd("silent write")
  await_finding("wrong-type", '"😀🐉"')

  vim.cmd("silent split schema.vlk")
  expect(vim.lsp.buf_is_attached(0, client_id), true)
  expect(servers_started, 1)
  vim.cmd("close")
end

local function write_game()
  vim.fn.mkdir("game/ü", "p")
  vim.fn.writefile({ '{:Schemas: {:*.vlk: "schema.vlk"}}' }, "game/.valkor")
  vim.fn.writefile({
    '{:Schema: 1 :Shared: ["Item"] :Root: {',
    '  :Note?: "string" :Id?: "id(Item)" :Loot?: "ref(Item)[]" :Tint?: "color" :Icon?: "file"',
    "}}",
  }, "game/schema.vlk")
  vim.fn.writefile({ '{:Note: "🐉" :Id: "меч" :Tint: "#FF0000" :Icon: "icon.png"}' }, "game/item.vlk")
  vim.fn.writefile({}, "game/icon.png")
  vim.fn.writefile({ '{:Loot: ["мечь"]}' }, "game/cave.vlk")
  vim.fn.writefile({ '\239\187\191{:Note: "😀" :Loot: ["меч"]}\r' }, "game/ü/closed.vlk")
end

local function count_findings(file)
  local buffer = vim.fn.bufnr(file)
  return buffer > 0 and #vim.diagnostic.get(buffer) or 0
end

local function use_project()
  vim.cmd("silent split game/cave.vlk")
  await_finding("dangling-reference", '"мечь"')
  local fix = request("codeAction", vim.lsp.util.make_range_params(0, encoding()))[1]
  vim.lsp.util.apply_workspace_edit(fix.edit, encoding())
  expect(lines(), { '{:Loot: ["меч"]}' })
  await("no findings", function() return #vim.diagnostic.get(0) == 0 end)
  expect(request("completion", at(1, "меч"))[1].label, '"меч"')

  vim.lsp.util.jump_to_location(request("definition", at(1, "меч"))[1], encoding())
  expect(vim.fn.expand("%:t"), "item.vlk")
  expect(lines()[1]:sub(vim.fn.col(".")):match('^[^"]*'), "меч")
  expect(#request("references", at(1, "меч")), 2)
  expect(request("documentColor")[1].color, { red = 1, green = 0, blue = 0, alpha = 1 })
  expect(vim.uri_to_fname(request("documentLink")[1].target), vim.fn.getcwd() .. "/game/icon.png")
  local symbols = vim.lsp.buf_request_sync(0, "workspace/symbol", { query = "ме" }, 10000)
  expect(symbols[client_id].result[1].name, "меч")

  vim.cmd("s/меч/щит/")
  await("findings in the files that refer to it", function()
    return count_findings("game/cave.vlk") == 1 and count_findings("closed.vlk") == 1
  end)
  vim.cmd("s/щит/меч/")
  await("those findings to go", function()
    return count_findings("game/cave.vlk") + count_findings("closed.vlk") == 0
  end)

  local renaming = vim.tbl_extend("error", at(1, "меч"), { newName = "сабля" })
  vim.lsp.util.apply_workspace_edit(request("rename", renaming), encoding())
  vim.cmd("silent wall")
  expect(vim.fn.readfile("game/cave.vlk"), { '{:Loot: ["сабля"]}' })
  expect(vim.fn.readfile("game/ü/closed.vlk", "b"),
    { '\239\187\191{:Note: "😀" :Loot: ["сабля"]}\r', "" })
  expect(vim.fn.system({ "vlkcheck", "game" }), "")
  vim.cmd("close")
end

local function stop_language_server()
  vim.lsp.stop_client(client_id)
  await("the server to exit", function() return exit_code ~= nil end)
  expect(exit_code, 0)
end

local function use_tree_sitter()
  local root = vim.treesitter.get_parser(0, "valkor"):parse()[1]:root()
  local get_query = vim.treesitter.query.get or vim.treesitter.query.get_query
  local function captured(name, first_row, last_row)
    local query, found = get_query("valkor", name), {}
    for id, node in query:iter_captures(root, 0, first_row, last_row) do
      table.insert(found, query.captures[id] .. " " .. node:type())
    end
    return found
  end
  expect(root:has_error(), false)
  expect(captured("highlights", 1, 3),
    { "property key", "string string", "property key", "number number" })
  expect(captured("folds", 0, 5), { "fold pair_array" })
end

local passed, failure = xpcall(function()
  write_project()
  configure()
  vim.cmd("silent edit " .. vim.fn.fnameescape("уровни 100%/é.vlk"))
  use_language_server()
  write_game()
  use_project()
  stop_language_server()
  use_tree_sitter()
end, debug.traceback)
io.stderr:write("\n", passed and "Neovim passed" or failure, "\n")
vim.cmd(passed and "qall!" or "cquit")
