// A bound on the words that some transfers touch, from their descriptors alone.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_HULL_H
#define TILEPROOF_ANALYSIS_HAZARDS_HULL_H

#include "Sim/BufferDescriptor.h"

namespace tileproof {

/// The words of a range that are in runs of one length, at multiples of one
/// distance from each other. That is enough to tell apart the channels that
/// each move their own rows or columns of a matrix.
class Hull {
public:
  /// `first` is the number of the word that the transfer starts at.
  void add(uint64_t first, const Pattern &pattern, uint64_t length);
  /// It may say true in vain.
  bool mayOverlap(const Hull &other) const;

private:
  /// A run starts at `begin`.
  uint64_t begin = 0;
  uint64_t end = 0;
  uint64_t runWords = 0;
  /// Zero while there is only one run.
  uint64_t distance = 0;
};

} // namespace tileproof

#endif
