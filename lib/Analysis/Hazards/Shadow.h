// For each range of a memory, the accesses that a later one may race with.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_SHADOW_H
#define TILEPROOF_ANALYSIS_HAZARDS_SHADOW_H

#include "Analysis/Hazards/HappensBefore.h"
#include "Analysis/Hazards/Witness/Activity.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace tileproof {

struct Touch {
  /// What the memory held: nothing, data that this touch is the first to read
  /// or that it overwrites unread, or other data.
  enum Found : uint8_t { Nothing, Unread, Old };

  Use use = Use::Read;
  OpId at = {};
  /// When it is over.
  Moment moment = {};
  /// If set, `moment` is that of the word at this address, and each further
  /// word comes one tick later.
  std::optional<uint64_t> origin = {};
  /// Null unless witnesses are looked for.
  ActivityRef activity = nullptr;
  /// Set by the shadow.
  Found found = Nothing;

  void describe(Snapshot &snapshot) {
    snapshot.fixed(use, at.key(), origin);
    snapshot.time(moment.place, moment.time);
  }
};

class Shadow {
public:
  using OnConflict =
      llvm::function_ref<void(const Touch &, uint64_t begin, uint64_t end)>;

  /// Records a touch of some bytes, and tells of each earlier one that
  /// may conflict with it and that `isKnown` denies. Each range after the first
  /// that the bytes are cut into adds one to `steps`.
  void touch(uint64_t begin, uint64_t end, const Touch &touch,
             llvm::function_ref<bool(Moment)> isKnown, OnConflict onConflict,
             uint64_t &steps);

  /// Gives each touch of these bytes that `isKnown` denies, with the first byte
  /// in common, and records nothing. It is for the memory of a tile, where no
  /// touch has an origin.
  void forEachUnordered(
      uint64_t begin, uint64_t end, llvm::function_ref<bool(Moment)> isKnown,
      llvm::function_ref<void(const Touch &, uint64_t)> visit) const;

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
