#include "Driver/Fixes/OpText.h"

#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace tileproof::fix {
namespace {

int nestingOf(StringRef token) {
  if (StringRef("([{").contains(token.front()))
    return 1;
  return StringRef(")]}").contains(token.front()) ? -1 : 0;
}

/// The first token of `rest`, past blanks and comments; empty at the end.
StringRef firstToken(StringRef rest) {
  for (rest = rest.ltrim(); rest.starts_with("//");)
    rest = rest.substr(rest.find('\n')).ltrim();
  if (rest.starts_with("\"")) {
    size_t end = 1;
    while (end < rest.size() && rest[end] != '"')
      end += rest[end] == '\\' ? 2 : 1;
    return rest.take_front(end + 1);
  }
  StringRef word = rest.take_while([](char each) {
    return llvm::isAlnum(each) || StringRef("_$.%@^#!-").contains(each);
  });
  return word.empty() ? rest.take_front() : word;
}

/// Whether a line that starts so goes on with the op before it.
bool continues(StringRef token) {
  return StringRef("([{:=-").contains(token.front());
}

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

OpText::OpText(const SourceText &source, Position at, bool hasRegion)
    : text(source.text()) {
  size_t done = source.offsetOf(at);
  for (int depth = 0;;) {
    StringRef token = firstToken(text.substr(done));
    if (token.empty() || depth + nestingOf(token) < 0)
      break;
    if (depth == 0 && !tokens.empty() && !continues(token) &&
        tokens.back() != ":" &&
        text.slice(done, offsetOf(token.begin())).contains('\n'))
      break;
    tokens.push_back(token);
    depth += nestingOf(token);
    done = offsetOf(token.end());
  }
  if (hasRegion)
    afterRegion = closerOf(tokens, indexOf(tokens, "{")) + 1;
  size_t end = text.find('\n', done);
  lines = text.slice(source.offsetOf({at.line, 1}),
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
