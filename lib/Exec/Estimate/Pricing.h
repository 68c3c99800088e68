// Charges each block of the chip's code to a counter that tells how often it
// runs.

#ifndef TILEPROOF_EXEC_ESTIMATE_PRICING_H
#define TILEPROOF_EXEC_ESTIMATE_PRICING_H

#include "Exec/Estimate/ChipCode.h"

namespace tileproof::estimate {

/// What one step of a counter stands for.
struct Price {
  CodeCost cost;
  /// These three are of the block that has the greatest share in it.
  double greatestShare = 0;
  std::string line;
  Limit limit = Limit::Chain;
};

/// By the counter's number. Most counters are not needed, and have no price.
using Prices = std::map<uint32_t, Price>;

Prices pricesOf(const ChipCode &code, const CoreModel &core,
                llvm::StringRef headers);

} // namespace tileproof::estimate

#endif
