// For each range of a memory, the accesses that a later one may race with.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_SHADOW_H
#define TILEPROOF_ANALYSIS_HAZARDS_SHADOW_H

#include "Analysis/Hazards/HappensBefore.h"
#include "Analysis/Hazards/Watch.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace tileproof {

struct Touch {
  Use use = Use::Read;
  Position at = {};
  /// When it is over.
  Moment moment = {};
  /// If set, `moment` is that of the word at this address, and each further
  /// word comes one tick later.
  std::optional<uint64_t> origin = {};

  void describe(Snapshot &snapshot) {
    snapshot.fixed(use, at.line, at.column, origin);
    snapshot.time(moment.place, moment.time);
  }
};

class Shadow {
public:
  /// Records a touch of some bytes. Gives an earlier one that conflicts with it
  /// and that `isKnown` denies, with an address that they share. Each range
  /// after the first that the bytes are cut into adds one to `steps`.
  std::optional<std::pair<Touch, uint64_t>>
  touch(uint64_t begin, uint64_t end, const Touch &touch,
        llvm::function_ref<bool(Moment)> isKnown, uint64_t &steps);

  void describe(Snapshot &snapshot);

private:
  struct Range {
    uint64_t end;
    /// The last write, and the latest other touch of each agent since.
    llvm::SmallVector<Touch, 2> touches = {};
  };
  using Ranges = std::map<uint64_t, Range>;

  /// Cuts a range at an address inside it, and gives the second part.
  Ranges::iterator split(Ranges::iterator range, uint64_t address);

  Ranges ranges;
};

} // namespace tileproof

#endif
