-- Runs in Neovim, with Tinted.shader in the current buffer. It exits with status 1 at the first surprise.
local kPatience = 60000

local function lineAt(row) return vim.api.nvim_buf_get_lines(0, row, row + 1, true)[1] end

-- Puts the cursor on the first byte of the text, and gives its row and column.
local function moveTo(text)
  for row = 0, vim.api.nvim_buf_line_count(0) - 1 do
    local column = lineAt(row):find(text, 1, true)
    if column then
      vim.api.nvim_win_set_cursor(0, { row + 1, column - 1 })
      return row, column - 1
    end
  end
  error("no " .. text)
end

local function ask(client, method, params)
  local response = vim.lsp.buf_request_sync(0, method, params or vim.lsp.util.make_position_params(0, "utf-16"), kPatience)[client]
  assert(response.error == nil, vim.inspect(response))
  return response.result
end

local function waitForDiagnostics(count)
  assert(vim.wait(kPatience, function() return #vim.diagnostic.get(0) == count end), vim.inspect(vim.diagnostic.get(0)))
  return vim.diagnostic.get(0)
end

local function labels(client)
  return vim.tbl_map(function(item) return item.label end, ask(client, "textDocument/completion").items)
end

local function run()
  vim.bo.filetype = "shaderlab"
  local root = vim.fn.getcwd()
  local client = vim.lsp.start_client({ name = "shaderlabc", cmd = { os.getenv("SHADERLABC"), "lsp" }, root_dir = root, cmd_cwd = root })
  vim.lsp.buf_attach_client(0, client)

  local found = waitForDiagnostics(1)[1]
  assert(lineAt(found.lnum):sub(found.col + 1, found.end_col) == "_Tnit", vim.inspect(found))
  print("diagnostic: " .. found.message:gsub("\n", "; ") .. "\n")

  moveTo("_Tnit")
  local params = vim.lsp.util.make_range_params(0, "utf-16")
  params.context = { diagnostics = {} }
  vim.lsp.util.apply_workspace_edit(ask(client, "textDocument/codeAction", params)[1].edit, "utf-16")
  waitForDiagnostics(0)

  moveTo("TransformObjectToHClip")
  local target = ask(client, "textDocument/definition")[1]
  local path = vim.uri_to_fname(target.uri)
  assert(path:find("/PackageCache/com.unity.render-pipelines.", 1, true), path)
  assert(vim.fn.readfile(path)[target.range.start.line + 1]:find("^float4 TransformObjectToHClip"))
  print("definition: " .. path:match("com%.unity.*") .. ":" .. target.range.start.line + 1 .. "\n")

  local row = moveTo("return Transform")
  vim.api.nvim_buf_set_lines(0, row, row, true, { "if (input. " })
  vim.api.nvim_win_set_cursor(0, { row + 1, 10 })
  assert(vim.deep_equal(labels(client), { "position", "uv" }), vim.inspect(labels(client)))
  vim.api.nvim_buf_set_lines(0, row, row + 1, true, { "TransformObjectToH " })
  vim.api.nvim_win_set_cursor(0, { row + 1, 18 })
  assert(labels(client)[1] == "TransformObjectToHClip", vim.inspect(labels(client)))
  print("completions: " .. table.concat(labels(client), " ") .. "\n")
end

local passed, fault = pcall(run)
if not passed then print(fault .. "\n") end
vim.cmd(passed and "qall!" or "cquit")
