#include "Dialect/Reader/IreeWrappers.h"

#include "Dialect/Reader/Tokens.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringSet.h"

using llvm::StringRef;

namespace tileproof {
namespace {

class Unwrapper {
public:
  explicit Unwrapper(StringRef text) : kept(text), text(text), tokens(text) {
    for (char &each : kept)
      each = each == '\n' ? each : ' ';
  }

  /// Tells whether there is a device, with something of IREE's outside it.
  bool run();

  std::string kept;

private:
  void keep(StringRef first, StringRef last) {
    std::copy(first.begin(), last.end(),
              kept.data() + (first.data() - text.data()));
  }
  StringRef next();
  /// Passes the brace that closes the one just taken, and returns it.
  StringRef skipBraces();
  void readAlias(StringRef name);
  void readModule(StringRef keyword);
  void readDevice(StringRef keyword);

  StringRef text;
  Tokens tokens;
  /// For each open brace, whether it is kept.
  llvm::SmallVector<bool> braces;
  llvm::StringSet<> droppedAliases;
  /// Counts the names of IREE's dialects, and of the aliases that hold them.
  size_t foreignNames = 0;
  bool hasDevice = false;
};

} // namespace

StringRef Unwrapper::next() {
  StringRef token = tokens.next();
  StringRef name = token.ltrim("#!");
  foreignNames += name.starts_with("hal.") || name.starts_with("iree") ||
                  name.starts_with("amdaie.") || droppedAliases.contains(token);
  return token;
}

StringRef Unwrapper::skipBraces() {
  StringRef token;
  for (size_t depth = 1; depth > 0 && !(token = next()).empty();)
    depth += static_cast<size_t>(token == "{") - (token == "}");
  return token;
}

/// A definition ends with the line in which its brackets close, or at the next
/// alias or module.
void Unwrapper::readAlias(StringRef name) {
  size_t before = foreignNames;
  StringRef last = name;
  for (int depth = 0; !tokens.peek().empty();) {
    StringRef gap(last.end(), tokens.peek().begin() - last.end());
    bool isWhole = depth <= 0 && last != "=" && last != ":" && last != "->";
    if (isWhole && (gap.contains('\n') || tokens.peek() == "module" ||
                    StringRef("#!").contains(tokens.peek()[0])))
      break;
    last = next();
    if (last.size() == 1 && StringRef("([{<").contains(last))
      ++depth;
    else if (last.size() == 1 && StringRef(")]}>").contains(last))
      --depth;
  }
  if (foreignNames == before)
    keep(name, last);
  else
    droppedAliases.insert(name);
}

void Unwrapper::readModule(StringRef keyword) {
  StringRef token = next();
  if (token.starts_with("@"))
    token = next();
  if (token == "attributes" && next() == "{") {
    skipBraces();
    token = next();
  }
  if (token != "{")
    return;
  keep(keyword, keyword);
  keep(token, token);
  braces.push_back(true);
}

void Unwrapper::readDevice(StringRef keyword) {
  size_t outside = foreignNames;
  StringRef last = next();
  while (!last.empty() && last != "{")
    last = next();
  last = skipBraces();
  if (tokens.peek() == "{") {
    next();
    last = skipBraces();
  }
  keep(keyword, last.empty() ? text : last);
  foreignNames = outside;
  hasDevice = true;
}

bool Unwrapper::run() {
  for (StringRef token; !(token = next()).empty();) {
    if (braces.empty() && (token[0] == '#' || token[0] == '!') &&
        tokens.peek() == "=")
      readAlias(token);
    else if (token == "module" || token == "builtin.module")
      readModule(token);
    else if (token.equals_insensitive("aie.device"))
      readDevice(token);
    else if (token == "{")
      braces.push_back(false);
    else if (token == "}" && (braces.empty() || braces.pop_back_val()))
      keep(token, token);
  }
  return hasDevice && foreignNames > 0;
}

std::optional<std::string> withoutIreeWrappers(StringRef text) {
  if (std::string_view(text).find("hal.") == std::string_view::npos)
    return std::nullopt;
  // `opt` may read the parts of a file as designs of their own.
  llvm::SmallVector<StringRef> parts;
  text.split(parts, "\n// -----");
  std::string kept(text);
  for (StringRef part : parts)
    if (Unwrapper unwrapper(part); unwrapper.run())
      kept.replace(part.data() - text.data(), part.size(), unwrapper.kept);
  return kept;
}

} // namespace tileproof
