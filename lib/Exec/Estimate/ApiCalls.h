// Which of the chip's operations each function of the AIE API stands for.

#ifndef TILEPROOF_EXEC_ESTIMATE_APICALLS_H
#define TILEPROOF_EXEC_ESTIMATE_APICALLS_H

#include "Exec/Estimate/ApiSignature.h"

namespace tileproof::estimate {

struct ApiCall {
  /// Which of the operands in registers is the accumulator, if one is.
  enum Accumulator : uint8_t { None, First, Last };

  Recipe recipe;
  Accumulator accumulator = None;
  /// Whether the object of a member function is one of its operands.
  bool readsObject = true;
  /// Whether that object moves on, so that no two calls give the same.
  bool advancesObject = false;
};

/// What a function's code adds to its signature.
struct ApiBody {
  /// Its widest operand or result.
  double bytes = 0;
  bool usesBlockFloats = false;
  /// A sparse factor's zeros, which are half of it, take no multiplier.
  bool isSparse = false;
};

/// Nothing for a function that only calls others, or only moves data between
/// memory and registers. Its body then says what it does.
std::optional<ApiCall> classify(const ApiSignature &signature, ApiBody body,
                                const CoreModel &core);

/// A call whose time grows with one of its arguments, as that of a stage of an
/// FFT does with its points. `classify` gives it no steps.
struct ScaledCall {
  unsigned countArgument = 0;
  Step each;
};

std::optional<ScaledCall> classifyScaled(llvm::StringRef mangled,
                                         const CoreModel &core);

} // namespace tileproof::estimate

#endif
