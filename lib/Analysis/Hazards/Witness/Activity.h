// One run of a BD, or one execution of a core's access.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_WITNESS_ACTIVITY_H
#define TILEPROOF_ANALYSIS_HAZARDS_WITNESS_ACTIVITY_H

#include "Analysis/Hazards/Witness/TaintMap.h"
#include "Analysis/Timing/TimingModel.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace tileproof {

/// Its addresses are those of `Watch::addressOf`.
struct Activity : llvm::RefCountedBase<Activity> {
  WorkTime time;
  /// What it reads or writes here is wrong, whatever the memory holds. Other
  /// agents' accesses are not affected.
  TaintMap spoilt;
  /// Whether it is too late to add to that.
  bool isFollowed = false;

  /// The bytes that a transfer reaches, or the buffer of an access.
  uint64_t begin = 0;
  uint64_t end = 0;
  /// For a transfer. Empty if the order of its words is not known.
  std::optional<Pattern> pattern;
  /// For an access.
  const CoreAccess *access = nullptr;
  int64_t offset = 0;
};

using ActivityRef = llvm::IntrusiveRefCntPtr<Activity>;

} // namespace tileproof

#endif
