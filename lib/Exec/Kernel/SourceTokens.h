// Cuts a kernel's source into tokens, so that some of them can be replaced
// before the compiler sees it.

#ifndef TILEPROOF_EXEC_KERNEL_SOURCETOKENS_H
#define TILEPROOF_EXEC_KERNEL_SOURCETOKENS_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace tileproof {

bool isWordCharacter(char c);

/// Without blanks and comments, but with the ends of directives.
std::vector<llvm::StringRef> tokenizeSource(llvm::StringRef rest);

/// A copy of a text with some parts replaced, from the first to the last.
class SourceRewriter {
public:
  explicit SourceRewriter(llvm::StringRef source) : rest(source) {}

  /// `old` is a part of the source. Later columns are kept where the new text
  /// is no longer than the old.
  void replace(llvm::StringRef old, llvm::StringRef text);
  std::string result() const { return done + rest.str(); }

private:
  std::string done;
  llvm::StringRef rest;
};

} // namespace tileproof

#endif
