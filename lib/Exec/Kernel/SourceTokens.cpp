#include "Exec/Kernel/SourceTokens.h"

#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tileproof {
namespace {

/// The length of the start of `rest`, up to and with the first `last` after
/// `from` that no backslash escapes. The end of a line ends it too.
size_t lengthUpTo(StringRef rest, size_t from, char last) {
  for (size_t i = from; i < rest.size(); ++i) {
    if (rest[i] == '\n')
      return i;
    if (rest[i] == last)
      return i + 1;
    if (rest[i] == '\\')
      i += rest.substr(i + 1).starts_with("\r\n") ? 2 : 1;
  }
  return rest.size();
}

size_t lengthThrough(StringRef rest, size_t from, StringRef last) {
  return std::min(rest.find(last, from), rest.size() - last.size()) +
         last.size();
}

/// Of a word, a number, a literal, a comment, "::", or else one character.
size_t tokenLength(StringRef rest) {
  if (rest.starts_with("//"))
    return lengthUpTo(rest, 2, '\n');
  if (rest.starts_with("/*"))
    return lengthThrough(rest, 2, "*/");
  if (rest[0] == '"' || rest[0] == '\'')
    return lengthUpTo(rest, 1, rest[0]);
  if (isDigit(rest[0]))
    return rest
        .take_while(
            [](char c) { return isWordCharacter(c) || c == '.' || c == '\''; })
        .size();
  StringRef word = rest.take_while(isWordCharacter);
  if (StringRef after = rest.substr(word.size());
      word.size() <= 3 && word.ends_with('R') && after.consume_front("\"") &&
      after.contains('('))
    return lengthThrough(rest, word.size(),
                         cat(")", after.split('(').first, "\""));
  for (StringRef sign : {"::", "\\\n", "\\\r\n"})
    if (rest.starts_with(sign))
      return sign.size();
  return std::max<size_t>(word.size(), 1);
}

} // namespace

bool isWordCharacter(char c) {
  return isAlnum(c) || c == '_' || c == '$' || !isASCII(c);
}

std::vector<StringRef> tokenizeSource(StringRef rest) {
  std::vector<StringRef> tokens;
  bool inDirective = false;
  rest.consume_front("\xEF\xBB\xBF");
  while (!rest.empty()) {
    StringRef token = rest.take_front(tokenLength(rest));
    if (token == "include" && !tokens.empty() && tokens.back() == "#")
      token = rest.take_front(lengthUpTo(rest, 0, '>'));
    rest = rest.drop_front(token.size());
    inDirective |= token == "#";
    if (token == "\n"
            ? std::exchange(inDirective, false)
            : !isSpace(token[0]) && token[0] != '\\' &&
                  !token.starts_with("//") && !token.starts_with("/*"))
      tokens.push_back(token);
  }
  return tokens;
}

void SourceRewriter::replace(StringRef old, StringRef text) {
  done.append(rest.begin(), old.begin()).append(text);
  done.append(old.size() - std::min(old.size(), text.size()), ' ');
  rest = rest.drop_front(old.end() - rest.begin());
}

} // namespace tileproof
