// Carries taint as the array carries data: from memory to streams to memory,
// and from what a core reads to what it computes from that.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_WITNESS_PROPAGATION_H
#define TILEPROOF_ANALYSIS_HAZARDS_WITNESS_PROPAGATION_H

#include "Analysis/Hazards/Witness/Activity.h"

#include "llvm/ADT/DenseSet.h"

namespace tileproof {

class Propagation {
public:
  /// Reads `words` of a transfer from its `step`-th on. With none, they are
  /// clean.
  void send(const Activity *transfer, uint64_t step, uint64_t words);
  /// What was last sent enters a sink's stream, or leaves the array.
  void deliver(uint32_t sink, uint64_t position);
  void deliverOutside();
  /// Without a transfer, the words go where they are not followed.
  void receive(uint32_t sink, uint64_t position, const Activity *transfer,
               uint64_t step, uint64_t words);
  /// The accesses of one execution of an op. `core` is its serial number.
  void execute(uint32_t core, std::span<const Activity *const> accesses);
  /// Forgets all but the memories.
  void reset();

  TaintMap &streamOf(uint32_t sink);

  TaintMap memory;
  /// The suspicions whose wrong data has gone where it cannot be followed.
  uint64_t escaped = 0;
  /// The suspicions that someone else follows through kernels.
  uint64_t followedElsewhere = 0;
  /// How many runs of adjacent bytes have been looked at.
  uint64_t effort = 0;

private:
  /// Counted from the start of what was sent or read.
  struct Piece {
    uint64_t begin;
    uint64_t end;
    Taint taint;
  };
  /// What a core has in its registers from one of its reads.
  struct Loaded {
    std::vector<Piece> pieces;
    uint64_t bytes = 0;
    /// Of all its executions since a write last used it.
    Taint mixed;
    bool isUsed = false;
  };

  bool isClean(const Activity &activity) const;
  void forEachTaint(const Activity &activity, uint64_t begin, uint64_t end,
                    TaintMap::Visitor visit);
  void read(const Activity &activity, Loaded &loaded);
  void write(const Activity &activity, bool replaces,
             std::span<const CoreAccess::Source> sources,
             std::vector<Loaded> &registers);

  std::vector<Piece> sent;
  std::vector<TaintMap> streams;
  std::vector<std::vector<Loaded>> cores;
  /// Where a DMA or a consumer has read since a kernel last wrote. A kernel
  /// starts afresh there, and may accumulate anywhere else.
  llvm::DenseSet<uint64_t> consumed;
};

} // namespace tileproof

#endif
