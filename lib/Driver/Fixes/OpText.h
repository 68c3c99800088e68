// An op as its author wrote it, so that a change keeps their spelling. It knows
// only tokens and brackets; what comes of a change is read again anyway.

#ifndef TILEPROOF_DRIVER_FIXES_OPTEXT_H
#define TILEPROOF_DRIVER_FIXES_OPTEXT_H

#include "Driver/Fixes/Draft.h"

namespace tileproof::fix {

class OpText {
public:
  /// A word, a string or one other character. It points into the source.
  using Token = llvm::StringRef;
  using Tokens = llvm::ArrayRef<Token>;

  /// The tokens are those of `OpTable`, and at least one.
  OpText(const SourceText &source, std::vector<Token> opTokens, bool hasRegion);

  /// What is between the commas of its first parentheses.
  std::vector<Tokens> operands() const;
  /// The same for the brackets that `tokens` start with.
  static std::vector<Tokens> itemsOf(Tokens tokens);
  /// All that follows each `name =`, outside its region.
  std::vector<Tokens> valuesOf(llvm::StringRef name) const;

  Splice replace(Tokens tokens, std::string text) const;
  /// `type` is that of a value that is new, such as " : i32".
  Splice setAttribute(llvm::StringRef name, const std::string &value,
                      llvm::StringRef type = "") const;

  /// The op without its results, its indentation and its line's end.
  llvm::StringRef code() const;
  /// These work on whole lines, with the op's indentation and line ending.
  Splice removal() const;
  Splice addBefore(llvm::StringRef code) const;
  Splice addAfter(llvm::StringRef code) const;
  /// Puts the lines of `other`, as they are, before this op's.
  Splice copyBefore(const OpText &other) const;

private:
  size_t offsetOf(const char *place) const { return place - text.data(); }
  std::string asLine(llvm::StringRef code) const;

  llvm::StringRef text;
  std::vector<Token> tokens;
  /// Where the tokens after its region begin; 0 if it has none.
  size_t afterRegion = 0;
  llvm::StringRef lines;
};

} // namespace tileproof::fix

#endif
