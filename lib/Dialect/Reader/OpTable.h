// What an id stands for in one file: an op, its text, and its `loc(...)`.

#ifndef TILEPROOF_DIALECT_READER_OPTABLE_H
#define TILEPROOF_DIALECT_READER_OPTABLE_H

#include "Diagnostics/SourceText.h"
#include "Dialect/IR/OpIds.h"

#include <map>

namespace tileproof {

/// Each part is made when it is first asked for.
class OpTable {
public:
  /// A line of the program that built an op.
  struct Frame {
    std::string file;
    uint32_t line = 0;
    uint32_t column = 0;
    /// That of a name location directly around it; may be empty.
    std::string name = {};
  };

  /// `root` is what was read from `source`, or a clone of it. It may be null,
  /// and must not change after the first `opOf`.
  explicit OpTable(const SourceText &source, mlir::Operation *root = nullptr)
      : source(source), root(root) {}

  /// Null if there is none. Of the ops that stand for one that was read, it is
  /// the first that is no constant.
  mlir::Operation *opOf(OpId id) const;
  /// The op's text from its name on, as words, strings and other characters.
  /// They point into the source. None for bytecode.
  std::vector<llvm::StringRef> tokensOf(OpId id, size_t most = SIZE_MAX) const;
  /// Innermost first; none if the op has no `loc(...)`.
  std::vector<Frame> framesOf(OpId id) const;

private:
  void readLocations() const;

  const SourceText &source;
  mlir::Operation *root;
  mutable std::optional<std::map<OpId, mlir::Operation *>> ops;
  /// Owns the locations.
  mutable std::unique_ptr<mlir::MLIRContext> context;
  mutable std::optional<std::map<OpId, mlir::Location>> locations;
};

struct Note;
/// Whether it is one that `addSourceNotes` has added.
bool isSourceNote(const Note &note);

/// 1 for a token that opens a bracket, -1 for one that closes it, and else 0.
int nestingOf(llvm::StringRef token);

} // namespace tileproof

#endif
