// When mlir-aie gained, or lost, each op and attribute that is not in all three
// vintages.

#ifndef TILEPROOF_DIALECT_SPELLINGS_AGES_H
#define TILEPROOF_DIALECT_SPELLINGS_AGES_H

#include "Dialect/Spellings/Downgrade.h"

namespace tileproof::aie {

/// What in `op` has no spelling in `vintage`; empty if all of it has. An older
/// spelling that says the same must have been put in its place before.
std::string whatIsUnspellable(mlir::Operation *op, Vintage vintage);

} // namespace tileproof::aie

#endif
