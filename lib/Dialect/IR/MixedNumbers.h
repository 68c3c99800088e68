// Lists of numbers of which some are written in the op, and the others are its
// operands.

#ifndef TILEPROOF_DIALECT_IR_MIXEDNUMBERS_H
#define TILEPROOF_DIALECT_IR_MIXEDNUMBERS_H

#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "mlir/IR/ValueRange.h"

namespace tileproof::aie {

using Numbers = llvm::SmallVector<std::optional<int64_t>, 4>;

/// Asks `numberOf` for the operands. It is several times as quick as
/// `getMixedValues`, which makes an attribute of each number.
inline Numbers
numbersOf(std::optional<llvm::ArrayRef<int64_t>> written,
          mlir::ValueRange operands,
          llvm::function_ref<std::optional<int64_t>(mlir::Value)> numberOf) {
  Numbers numbers;
  size_t next = 0;
  for (int64_t each : written.value_or(llvm::ArrayRef<int64_t>()))
    numbers.push_back(
        mlir::ShapedType::isDynamic(each) ? numberOf(operands[next++]) : each);
  return numbers;
}

} // namespace tileproof::aie

#endif
