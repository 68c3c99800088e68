// One descriptor's worth of words on their way out of memory or into it.

#ifndef TILEPROOF_SIM_TRANSFER_H
#define TILEPROOF_SIM_TRANSFER_H

#include "Sim/BufferDescriptor.h"
#include "Sim/PendingCopies.h"
#include "Sim/Snapshot.h"

#include <cstddef>
#include <utility>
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
  /// If this is set, a broadcast may leave its copies there. They must be
  /// finished before a transfer that reads is started.
  PendingCopies *pending = nullptr;
  /// Whether nothing can write there while a transfer reads.
  bool isStable = false;
};

class Transfer {
public:
  void start(const Place &where, const Pattern &order, uint64_t length,
             uint32_t padWord = 0) {
    left = length;
    backing = where.backing;
    if (backing)
      startWithData(where, order, padWord);
  }

  uint64_t remaining() const { return left; }
  /// For words that are only counted. `lap` must change with each `start`.
  void describe(Snapshot &snapshot, uint64_t lap) {
    snapshot.count(left, 1, INT64_MAX, lap);
  }

  /// Whether its words have values, and are not only counted.
  bool hasData() const { return backing; }
  /// Gives the next words, in place if they are adjacent and else in `scratch`.
  /// Null if words are only counted.
  const std::byte *read(uint64_t words, std::vector<std::byte> &scratch) {
    left -= words;
    if (!backing)
      return nullptr;
    return isLinear ? takeAdjacent(words) : gather(words, scratch);
  }
  /// The same for a transfer that has data, and puts them just there.
  void readInto(std::byte *to, uint64_t words);
  /// Where it will put its next words, if they are adjacent and are sure to be
  /// none of the sender's. Else null.
  std::byte *placeFor(const Transfer &sender, uint64_t words) const {
    return backing && backing != sender.backing && isLinear && words <= left &&
                   (!pending || pending->empty())
               ? backing->data + offset
               : nullptr;
  }
  /// Takes the next words. Null stands for words of unknown value. If they have
  /// an owner, it may copy them later.
  void write(const std::byte *from, uint64_t words,
             SharedWords *owner = nullptr) {
    left -= words;
    if (backing)
      scatter(from, words, owner);
  }

  /// Whether `readAhead` may be called, for a transfer that has data.
  bool canReadAhead() const { return isStable && !shared; }
  /// Copies all that it has left, and from then on gives words from there.
  void readAhead(SharedWords &into);
  SharedWords *ownerOfWords() const { return shared.get(); }

private:
  /// Planes of rows of runs of adjacent words. Its strides are in bytes.
  struct Block;

  void startWithData(const Place &where, const Pattern &order,
                     uint32_t padWord);
  std::byte *takeAdjacent(uint64_t words) {
    return (shared ? shared->data() : backing->data) +
           std::exchange(offset, offset + words * wordBytes);
  }
  const std::byte *gather(uint64_t words, std::vector<std::byte> &scratch);
  void gather(uint64_t words, std::byte *next);
  void scatter(const std::byte *from, uint64_t words, SharedWords *owner);
  /// Calls `visit(memory, block)` for each block of the next words, with null
  /// for padding.
  template <typename Visit>
  void walk(uint64_t words, Visit visit);
  /// The largest that begins here, at the start of a run, in a pattern with no
  /// padding.
  Block takeBlock(uint64_t words);
  bool inOuterPadding() const;
  /// Takes steps in a dimension, as far as its end at most.
  void advance(unsigned dimension, uint64_t count);

  uint64_t left = 0;
  const Backing *backing = nullptr;
  PendingCopies *pending = nullptr;
  SharedWordsRef shared;
  bool isStable = false;
  /// Of the first word. If the transfer `isLinear`, it is that of the next one,
  /// and the members below are not used.
  uint64_t offset = 0;
  bool isLinear = false;
  bool padded = false;
  uint32_t padding = 0;
  Circle circle = {};
  Pattern pattern = {};
  /// The dimension that never wraps.
  unsigned outermost = 0;
  /// The steps taken in each dimension, padding included.
  std::array<uint64_t, maxDimensions> steps = {};
  /// What those add up to, in words.
  uint64_t position = 0;
};

} // namespace tileproof

#endif
