-- A pandoc filter: from Markdown that reads well on a web page to the habits of a man page.

-- Hyphens and quotes must stay ASCII, so that commands can be copied from the page.
local function literal(text)
  local escaped = text:gsub("\\", "\\e"):gsub("%-", "\\-"):gsub("'", "\\(aq"):gsub("`", "\\(ga")
  return (escaped:gsub("\n%.", "\n\\&."):gsub("^%.", "\\&."))
end

local function as_definitions(list) -- "- `term`: text" is a tagged paragraph
  local items = {}
  for _, item in ipairs(list.content) do
    local words, colon = item[1].content, nil
    for n, word in ipairs(words) do
      if not colon and word.t == "Str" and word.text == ":" then colon = n end
    end
    if not colon then return nil end
    item[1] = pandoc.Para({ table.unpack(words, colon + 2) })
    table.insert(items, { { table.unpack(words, 1, colon - 1) }, { item } })
  end
  return pandoc.DefinitionList(items)
end

local function as_manual(document) -- the title and the line under it make the section NAME
  local title, summary = document.blocks:remove(1), document.blocks:remove(1)
  local line = pandoc.utils.stringify(summary):gsub("%.$", ""):gsub("^%u%l", string.lower)
  document.blocks:insert(1, pandoc.RawBlock("man", ".SH NAME\n" .. literal(pandoc.utils.stringify(title) .. " - " .. line)))
  return document
end

return {
  { Pandoc = as_manual },
  { BulletList = as_definitions },
  {
    Header = function(header)
      local text = pandoc.utils.stringify(header)
      return pandoc.Header(header.level - 1, header.level == 2 and pandoc.text.upper(text) or text)
    end,
    Link = function(link) return pandoc.Strong(link.content) end,
    Image = function() return {} end,
    Str = function(word)
      if word.text:find("%-%-") then return pandoc.RawInline("man", literal(word.text)) end
    end,
    Code = function(code) return pandoc.RawInline("man", "\\fB" .. literal(code.text) .. "\\fR") end,
    CodeBlock = function(code) return pandoc.RawBlock("man", ".PP\n.EX\n" .. literal(code.text) .. "\n.EE") end,
  },
}
