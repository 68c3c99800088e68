#include "Driver/Fixes/OpText.h"

#include "Dialect/Reader/OpTable.h"
#include "Support/Wording.h"

using llvm::StringRef;

namespace tileproof::fix {
namespace {

/// The index of the bracket that closes the one at `open`, or of the last
/// token.
size_t closerOf(OpText::Tokens tokens, size_t open) {
  int depth = 0;
  for (size_t i = open; i < tokens.size(); ++i) {
    depth += nestingOf(tokens[i]);
    if (depth == 0)
      return i;
  }
  return tokens.size() - 1;
}

size_t indexOf(OpText::Tokens tokens, StringRef token, size_t from = 0) {
  return llvm::find(tokens.drop_front(from), token) - tokens.begin();
}

} // namespace

OpText::OpText(const SourceText &source, std::vector<Token> opTokens,
               bool hasRegion)
    : text(source.text()), tokens(std::move(opTokens)) {
  if (hasRegion)
    afterRegion = closerOf(tokens, indexOf(tokens, "{")) + 1;
  size_t before = text.rfind('\n', offsetOf(tokens.front().begin()));
  size_t end = text.find('\n', offsetOf(tokens.back().end()));
  lines = text.slice(before == StringRef::npos ? 0 : before + 1,
                     end == StringRef::npos ? end : end + 1);
}

std::vector<OpText::Tokens> OpText::itemsOf(Tokens tokens) {
  std::vector<Tokens> items;
  if (tokens.empty() || nestingOf(tokens.front()) != 1)
    return items;
  size_t close = closerOf(tokens, 0);
  for (size_t first = 1, i = 1; i <= close; ++i)
    if (i == close || tokens[i] == ",") {
      if (i > first)
        items.push_back(tokens.slice(first, i - first));
      first = i + 1;
    } else if (nestingOf(tokens[i]) == 1) {
      i = closerOf(tokens, i);
    }
  return items;
}

std::vector<OpText::Tokens> OpText::operands() const {
  return itemsOf(Tokens(tokens).drop_front(indexOf(tokens, "(")));
}

std::vector<OpText::Tokens> OpText::valuesOf(StringRef name) const {
  std::vector<Tokens> values;
  for (size_t i = afterRegion; i + 2 < tokens.size(); ++i)
    if (tokens[i] == name && tokens[i + 1] == "=")
      values.push_back(Tokens(tokens).drop_front(i + 2));
  return values;
}

Splice OpText::replace(Tokens tokens, std::string text) const {
  return {offsetOf(tokens.front().begin()), offsetOf(tokens.back().end()),
          std::move(text)};
}

Splice OpText::setAttribute(StringRef name, const std::string &value,
                            StringRef type) const {
  if (std::vector<Tokens> values = valuesOf(name); !values.empty())
    return replace(values.front().take_front(), value);
  std::string entry = cat(name, " = ", value, type);
  size_t open = indexOf(tokens, "{", afterRegion);
  bool hasOthers = open < tokens.size();
  size_t next =
      hasOthers ? closerOf(tokens, open) : indexOf(tokens, "loc", afterRegion);
  size_t place = offsetOf(tokens[next - 1].end());
  if (!hasOthers)
    return {place, place, cat(" {", entry, "}")};
  return {place, place, next == open + 1 ? entry : ", " + entry};
}

StringRef OpText::code() const {
  return text.slice(offsetOf(tokens.front().begin()),
                    offsetOf(tokens.back().end()));
}

std::string OpText::asLine(StringRef code) const {
  return cat(lines.take_front(lines.find_first_not_of(" \t")), code,
             lines.ends_with("\r\n") ? "\r\n" : "\n");
}

Splice OpText::removal() const {
  return {offsetOf(lines.begin()), offsetOf(lines.end())};
}

Splice OpText::addBefore(StringRef code) const {
  return {offsetOf(lines.begin()), offsetOf(lines.begin()), asLine(code)};
}

Splice OpText::addAfter(StringRef code) const {
  return {offsetOf(lines.end()), offsetOf(lines.end()), asLine(code)};
}

Splice OpText::copyBefore(const OpText &other) const {
  return {offsetOf(lines.begin()), offsetOf(lines.begin()), other.lines.str()};
}

} // namespace tileproof::fix
