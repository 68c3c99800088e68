// The locks that BDs use with no partner in the design.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_OPENLOCKS_H
#define TILEPROOF_ANALYSIS_HAZARDS_OPENLOCKS_H

#include "Analysis/Hazards/HostActions.h"

namespace tileproof {

/// The locks that a core tile's BD acquires, if neither a core's op, nor the
/// host, nor another BD answers its acquire or its release. Only a kernel that
/// takes locks by their numbers could.
std::vector<LockId> findOpenLocks(const HostActions &host);

} // namespace tileproof

#endif
