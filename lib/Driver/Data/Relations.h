// Says how wrong values are related to the expected ones.

#ifndef TILEPROOF_DRIVER_DATA_RELATIONS_H
#define TILEPROOF_DRIVER_DATA_RELATIONS_H

#include "Driver/Data/Elements.h"

#include "llvm/ADT/BitVector.h"

namespace tileproof::data {

struct Difference {
  /// Both have an element for each bit of `wrong`, of which some are set.
  Elements got;
  Elements expected;
  const llvm::BitVector &wrong;
  Tolerance tolerance;
  Shape shape;
  /// Of the objects that the results have come in; 0 if that is not known.
  uint64_t objectElements = 0;
};

struct Relation {
  /// Empty if none is found. One that is given holds for every wrong element.
  std::string sentence = {};
  /// What has gone wrong: the places of the right values, or the arithmetic.
  enum Kind : uint8_t { Unknown, Order, Arithmetic } kind = Unknown;
};

Relation findRelation(const Difference &difference);

} // namespace tileproof::data

#endif
