#include "lsp/Definitions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace tileproof::lsp {

/// Tells by the text on both sides of a name whether it is defined there.
using Test = llvm::function_ref<bool(StringRef before, StringRef after)>;

/// A whole design may be on one line, and a regular expression reads it all.
constexpr size_t mostBeside = 256;

static std::optional<Word> findIn(const Document &document, uint32_t number,
                                  StringRef name, Test defines) {
  StringRef line = document.code(number);
  for (size_t at = line.find(name); at != StringRef::npos;
       at = line.find(name, at + 1)) {
    StringRef before = line.take_front(at);
    StringRef after = line.drop_front(at + name.size());
    if ((after.empty() || !isWordCharacter(after.front())) &&
        defines(before.trim(), after.trim()))
      return Word{{number, static_cast<uint32_t>(at + 1)},
                  line.substr(at, name.size())};
  }
  return std::nullopt;
}

/// Looks from a line on to the end, and then from the start.
static std::optional<Word> findAfter(const Document &document, uint32_t first,
                                     StringRef name, Test defines) {
  uint32_t count = document.lineCount();
  for (uint32_t i = 0; i < count; ++i)
    if (auto found = findIn(document, (std::max(first, 1U) - 1 + i) % count + 1,
                            name, defines))
      return found;
  return std::nullopt;
}

/// No region may hide a name of its parents, so the nearest one is right.
static std::optional<Word> findBefore(const Document &document, Word name,
                                      Test defines) {
  for (uint32_t line = name.at.line; line > 0; --line)
    if (auto found = findIn(document, line, name.text, defines))
      return found;
  return findAfter(document, name.at.line, name.text, defines);
}

uint32_t lineBefore(const Document &document, uint32_t from, StringRef text) {
  while (from > 0 && !document.code(from).contains_insensitive(text))
    --from;
  return from;
}

static bool definesValue(StringRef before, StringRef after) {
  static const llvm::Regex results("^(:[0-9]+)?( *, *%[^ ,=]+)* *=");
  static const llvm::Regex header(
      R"(^(\^|(func\.func|aiex?\.runtime_sequence|aie\.bd_chain)[ (]))");
  if (after.empty() || !StringRef(":,=").contains(after.front()))
    return false;
  return results.match(after.take_front(mostBeside)) ||
         (after.starts_with(":") &&
          header.match(before.take_front(mostBeside)));
}

static bool definesSymbol(StringRef before, StringRef) {
  static const llvm::Regex definer(
      "^(module|func\\.func( [a-z]+)?|memref\\.global[^@]*|aie\\.device *\\(.*"
      "\\)|aiex?\\.(objectfifo(\\.(pool|segment|(core|dma)_endpoint)|"
      "_rearm_binding)?|shim_?dma_?allocation|trace(\\.config)?|"
      "runtime_sequence|bd_chain|route_endpoint|scratchpad_parameter))$",
      llvm::Regex::IgnoreCase);
  return before.size() <= mostBeside && definer.match(before);
}

/// The line that opens the region which holds a line.
static uint32_t regionStart(const Document &document, uint32_t line) {
  for (size_t closed = 0; line > 1;) {
    StringRef code = document.code(--line);
    closed += code.count('}');
    if (code.count('{') > closed)
      break;
    closed -= code.count('{');
  }
  return line;
}

std::optional<Word> findDefinition(const Document &document, Word name) {
  auto isLabel = [](StringRef before, StringRef after) {
    return before.empty() && (after.starts_with(":") || after.starts_with("("));
  };
  if (name.text.empty())
    return std::nullopt;
  if (document.isVisa()) {
    name.text = name.text.split('.').first;
    return name.text.empty()
               ? std::nullopt
               : findBefore(document, name,
                            [](StringRef before, StringRef after) {
                              return before == ".decl" ||
                                     (before.empty() && after.starts_with(":"));
                            });
  }
  if (name.text.starts_with("%"))
    return findBefore(document, name, definesValue);
  if (name.text.starts_with("^"))
    return findAfter(document, regionStart(document, name.at.line), name.text,
                     isLabel);
  if (!name.text.starts_with("@"))
    return std::nullopt;
  uint32_t device = lineBefore(document, name.at.line, "aie.device");
  if (auto found = findAfter(document, device, name.text, definesSymbol))
    return found;
  return findAfter(document, device,
                   ("\"" + name.text.drop_front() + "\"").str(),
                   [](StringRef before, StringRef) {
                     return before.rtrim("= ").ends_with("sym_name");
                   });
}

} // namespace tileproof::lsp
