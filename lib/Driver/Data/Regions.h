// Says where in an array its wrong elements lie.

#ifndef TILEPROOF_DRIVER_DATA_REGIONS_H
#define TILEPROOF_DRIVER_DATA_REGIONS_H

#include "Driver/Data/Elements.h"

#include "llvm/ADT/BitVector.h"

namespace tileproof::data {

/// A sentence, such as "the wrong elements fill the last 8 rows", or nothing.
/// With `ofObjects`, the first size counts objects. Some must be wrong.
std::string describeRegion(const llvm::BitVector &wrong, const Shape &shape,
                           bool ofObjects);

/// Whether the array is square, and is wrong nearly everywhere but there.
bool sparesDiagonal(const llvm::BitVector &wrong, const Shape &shape);

/// In rising order.
std::vector<uint64_t> divisorsOf(uint64_t number);

} // namespace tileproof::data

#endif
