// Counts the characters in parts of a UTF-8 text, in a time that does not grow
// with their length: a design on one line may have thousands of findings.

#ifndef TILEPROOF_DIAGNOSTICS_CHARACTERS_H
#define TILEPROOF_DIAGNOSTICS_CHARACTERS_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace tileproof {

class Characters {
public:
  explicit Characters(llvm::StringRef text);

  /// `part` is empty, or lies in the text.
  size_t codePoints(llvm::StringRef part) const;
  size_t utf16Units(llvm::StringRef part) const;

private:
  /// The bytes that start no character.
  std::vector<const char *> continuations;
  /// The bytes that start a character of two UTF-16 units.
  std::vector<const char *> pairs;
};

} // namespace tileproof

#endif
