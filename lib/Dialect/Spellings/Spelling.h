// Replaces an op by one that only prints, in a spelling of the caller's choice.

#ifndef TILEPROOF_DIALECT_SPELLINGS_SPELLING_H
#define TILEPROOF_DIALECT_SPELLINGS_SPELLING_H

#include "mlir/IR/Builders.h"

namespace tileproof::aie {

class Spelling {
public:
  /// Starts with the op's name, and all its attributes but `omitted`.
  explicit Spelling(mlir::Operation *op,
                    llvm::ArrayRef<llvm::StringRef> omitted = {});
  /// Starts with nothing, for a new op that goes before `next`.
  static Spelling before(mlir::Operation *next) { return {next, 0}; }

  /// Stands for the attributes, in braces.
  struct Attributes {};
  Spelling &operator<<(Attributes);
  Spelling &operator<<(mlir::Value operand);
  /// Anything else is printed as it is.
  template <typename Part>
    requires(!std::convertible_to<Part, mlir::Value>)
  Spelling &operator<<(const Part &part) {
    llvm::raw_string_ostream(text) << part;
    return *this;
  }

  /// Makes the op, and leaves the old one.
  mlir::Operation *create(mlir::TypeRange results);
  /// Also erases the constants that only the old op used.
  void replace();

  mlir::NamedAttrList attributes;

private:
  Spelling(mlir::Operation *op, int) : op(op), builder(op) {}
  void add(mlir::Attribute piece);

  mlir::Operation *op;
  mlir::OpBuilder builder;
  std::string text;
  llvm::SmallVector<mlir::Attribute> pieces;
  llvm::SmallVector<mlir::Value> operands;
};

} // namespace tileproof::aie

#endif
