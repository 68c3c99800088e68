// As much of MLIR's lexer as the layer in front of its parser needs.

#ifndef TILEPROOF_DIALECT_READER_TOKENS_H
#define TILEPROOF_DIALECT_READER_TOKENS_H

#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <array>

namespace tileproof {

enum class CharacterKind : uint8_t { Other, Space, Sigil, Name };

inline CharacterKind kindOf(char each) {
  static constexpr auto kinds = [] {
    std::array<CharacterKind, 256> table = {};
    auto assign = [&](std::string_view characters, CharacterKind kind) {
      for (unsigned char character : characters)
        table[character] = kind;
    };
    assign(" \t\n\v\f\r", CharacterKind::Space);
    assign("%@^#!", CharacterKind::Sigil);
    assign("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$",
           CharacterKind::Name);
    return table;
  }();
  return kinds[static_cast<unsigned char>(each)];
}

/// Cuts text into names, strings and single characters.
class Tokens {
public:
  explicit Tokens(llvm::StringRef text) : rest(text) {}

  /// Empty at the end.
  llvm::StringRef next();
  llvm::StringRef peek() const { return Tokens(*this).next(); }
  /// Passes the bracket that closes the one just taken, and returns it.
  llvm::StringRef skipGroup();

private:
  size_t lengthOfString() const;

  llvm::StringRef rest;
};

inline size_t Tokens::lengthOfString() const {
  size_t at = 1;
  for (; at < rest.size() && rest[at] != '"' && rest[at] != '\n'; ++at)
    at += rest[at] == '\\' ? 1 : 0;
  return std::min(at + 1, rest.size());
}

LLVM_ATTRIBUTE_ALWAYS_INLINE llvm::StringRef Tokens::next() {
  const char *at = rest.begin();
  while (at != rest.end() &&
         (kindOf(*at) == CharacterKind::Space || *at == '/')) {
    if (*at != '/')
      ++at;
    else if (at + 1 != rest.end() && at[1] == '/')
      at = std::find_if(at, rest.end(),
                        [](char each) { return each == '\n' || each == '\r'; });
    else
      break;
  }
  rest = rest.drop_front(at - rest.begin());
  if (rest.empty())
    return rest;
  size_t length = 1;
  char first = rest.front();
  if (first == '"') {
    length = lengthOfString();
  } else if (kindOf(first) != CharacterKind::Other) {
    while (length < rest.size() && kindOf(rest[length]) == CharacterKind::Name)
      ++length;
  } else if (rest.starts_with("->") || rest.starts_with("<=")) {
    length = 2;
  }
  llvm::StringRef token = rest.take_front(length);
  rest = rest.drop_front(length);
  return token;
}

inline llvm::StringRef Tokens::skipGroup() {
  llvm::StringRef token;
  for (size_t depth = 1; depth > 0 && !(token = next()).empty();) {
    if (token == "(" || token == "[")
      ++depth;
    else if (token == ")" || token == "]")
      --depth;
  }
  return token;
}

} // namespace tileproof

#endif
