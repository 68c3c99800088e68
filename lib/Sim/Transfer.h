// One descriptor's worth of words on their way out of memory or into it.

#ifndef TILEPROOF_SIM_TRANSFER_H
#define TILEPROOF_SIM_TRANSFER_H

#include "Sim/BufferDescriptor.h"
#include "Sim/Snapshot.h"

#include <cstddef>
#include <vector>

namespace tileproof {

/// Bytes that may move while a transfer is under way, as an argument's do when
/// it grows.
struct Backing {
  std::byte *data = nullptr;
};

/// Where a transfer starts. With no backing, words are only counted.
struct Place {
  const Backing *backing = nullptr;
  uint64_t offset = 0;
  /// Only for reading.
  Circle circle = {};
};

class Transfer {
public:
  void start(Place where, const Pattern &order, uint64_t length,
             uint32_t padWord = 0);

  uint64_t remaining() const { return left; }
  /// For words that are only counted. `lap` must change with each `start`.
  void describe(Snapshot &snapshot, uint64_t lap) {
    snapshot.count(left, 1, INT64_MAX, lap);
  }

  /// Gives the next words, in place if they are adjacent and else in `scratch`.
  /// Null if words are only counted.
  const std::byte *read(uint64_t words, std::vector<std::byte> &scratch);
  /// Takes the next words. Null stands for words of unknown value.
  void write(const std::byte *from, uint64_t words);

private:
  /// Calls `visit(memory, words)` for each run of adjacent words, with null for
  /// padding.
  template <typename Visit>
  void walk(uint64_t words, Visit visit);
  bool inOuterPadding() const;
  void nextRow();

  Place place;
  uint64_t left = 0;
  uint32_t padding = 0;
  bool padded = false;
  Pattern pattern = {};
  /// The dimension that never wraps.
  unsigned outermost = 0;
  /// The steps taken in each dimension, padding included.
  std::array<uint64_t, maxDimensions> steps = {};
  /// What the steps of all but the innermost dimension add up to, in words.
  uint64_t row = 0;
};

} // namespace tileproof

#endif
