// The text of an open file. It may be half typed, so nothing here parses it.

#ifndef TILEPROOF_TOOL_LSP_DOCUMENT_H
#define TILEPROOF_TOOL_LSP_DOCUMENT_H

#include "Diagnostics/Characters.h"
#include "Diagnostics/SourceText.h"
#include "Support/Position.h"

#include "llvm/Support/LSP/Protocol.h"

namespace tileproof::lsp {

/// A name with its sigil, a number, or nothing.
struct Word {
  Position at;
  llvm::StringRef text;
};

class Document {
public:
  Document(const std::string &name, llvm::StringRef text);

  const SourceText &source() const { return contents; }
  bool isVisa() const { return visa; }
  uint32_t lineCount() const { return codes.size(); }
  /// A line without its comment.
  llvm::StringRef code(uint32_t line) const;
  /// The word that holds a position, or that ends at it.
  Word wordAt(Position at) const;

  /// The protocol counts from 0, and in units of UTF-16.
  Position fromEditor(llvm::lsp::Position at) const;
  llvm::lsp::Position toEditor(Position at) const;
  llvm::lsp::Range rangeOf(Word word) const;

private:
  SourceText contents;
  bool visa;
  Characters characters;
  std::vector<llvm::StringRef> codes;
};

bool isWordCharacter(char each);

} // namespace tileproof::lsp

#endif
