-- Sets Neovim up with the manual's own lines, and then works through its own client as a user would.

local function await(what, is_done)
  assert(vim.wait(20000, is_done, 5), 'waited in vain for ' .. what)
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local function await_text(buffer, part)
  await(part, function() return text_of(buffer):find(part, 1, true) ~= nil end)
end

-- As "rule text".
local function await_problems(buffer, expected)
  await('the problems "' .. expected .. '"', function()
    local found = {}
    for _, problem in ipairs(vim.diagnostic.get(buffer)) do
      local line = vim.api.nvim_buf_get_lines(buffer, problem.lnum, problem.lnum + 1, false)[1] or ''
      table.insert(found, (problem.code or problem.user_data.lsp.code) .. ' ' .. line:sub(problem.col + 1, problem.end_col))
    end
    return table.concat(found, ', ') == expected
  end)
end

local function open(name)
  vim.cmd('edit ' .. vim.fn.fnameescape(name))
  local clients = vim.lsp.get_clients or vim.lsp.buf_get_clients
  await('the server', function() return next(clients()) ~= nil and vim.lsp.buf_is_attached(0, 1) end)
  return vim.api.nvim_get_current_buf()
end

local function move_to(pattern)
  assert(vim.fn.search(pattern, 'cw') ~= 0, 'there is no ' .. pattern)
end

local function run()
  local setups = {}
  for lines in table.concat(vim.fn.readfile(vim.env.MANUAL), '\n'):gmatch('```lua\n(.-)```') do
    table.insert(setups, lines)
  end
  assert(loadstring(setups[vim.fn.has('nvim-0.11') == 1 and 1 or 2]))()
  vim.ui.select = function(items, _, choose) choose(items[1]) end

  vim.fn.writefile({ '{"version": 1}' }, 'rootsig-project.json')
  vim.fn.writefile({ '/* é🙂 */ #define RS "CBV(b0), DescriptorTable(SRV(t0))"\r' }, 'common é.hlsli')
  vim.fn.writefile({
    '#include "common é.hlsli"',
    '/* 🙂 */ Buffer<float4> albedo : register(t0);',
    '[RootSignature(RS)]',
    'float4 main() : SV_Target { return albedo[0]; }',
  }, 'a.hlsl')
  local shader = open('a.hlsl')

  move_to('albedo\\[')
  vim.lsp.buf.hover()
  await('the hover', function() return #vim.api.nvim_list_wins() == 2 end)
  await_text(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 'root parameter #1 at table offset +0')
  vim.api.nvim_win_close(vim.api.nvim_list_wins()[2], true)

  vim.lsp.buf.definition()
  await('the definition', function() return vim.fn.expand('<cword>') == 'SRV' end)
  local header = open('common é.hlsli')

  -- An unsaved edit breaks the other file.
  vim.cmd('normal! f0r3')
  await_problems(shader, 'unbound-resource albedo')
  vim.cmd('normal! r0hru')
  await_problems(header, 'register-letter u0')
  vim.lsp.buf.code_action()
  await_text(header, '/* é🙂 */ #define RS "CBV(b0), DescriptorTable(SRV(t0))"')
  await_problems(header, '')
  await_problems(shader, '')

  local format = vim.lsp.buf.format or vim.lsp.buf.formatting
  format()
  await_text(header, '"CBV(b0), " \\\n')
  assert(not text_of(header):find('\r'), 'formatting left a carriage return')

  move_to('SRV')
  vim.lsp.buf.references()
  await('the references', function() return #vim.fn.getqflist() == 3 end)
end

local has_passed, failure = xpcall(run, debug.traceback)
io.stdout:write('\n', has_passed and 'Neovim: passed' or failure, '\n')
vim.cmd(has_passed and 'qall!' or 'cquit')
