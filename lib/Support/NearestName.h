// Finds the name that a misspelt one may stand for.

#ifndef TILEPROOF_SUPPORT_NEARESTNAME_H
#define TILEPROOF_SUPPORT_NEARESTNAME_H

#include "llvm/ADT/StringRef.h"

namespace tileproof {

/// The first candidate with the fewest edits from `name`, whatever the case of
/// their letters. Empty if each needs more than `mostEdits`.
template <typename Names>
llvm::StringRef nearestName(llvm::StringRef name, const Names &candidates,
                            size_t mostEdits) {
  llvm::StringRef nearest;
  auto least = static_cast<unsigned>(mostEdits + 1);
  for (llvm::StringRef candidate : candidates)
    if (unsigned edits = name.edit_distance_insensitive(candidate, true, least);
        !candidate.empty() && edits < least) {
      nearest = candidate;
      least = edits;
    }
  return nearest;
}

/// With the bound that suits a name which a user has chosen.
template <typename Names>
llvm::StringRef nearestName(llvm::StringRef name, const Names &candidates) {
  constexpr size_t farthest = 8;
  return nearestName(name, candidates, std::min(name.size() / 3, farthest) + 1);
}

} // namespace tileproof

#endif
