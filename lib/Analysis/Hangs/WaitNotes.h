// What one agent waits for, in the names of the design.

#ifndef TILEPROOF_ANALYSIS_HANGS_WAITNOTES_H
#define TILEPROOF_ANALYSIS_HANGS_WAITNOTES_H

#include "Sim/Waits.h"

namespace tileproof {

/// "core (0, 2)", or a channel and what it carries.
std::string nameOf(const Configuration &configuration, const Agent &agent);

/// The pool whose objects a lock counts, if there is one.
const Pool *poolOfLock(const Configuration &configuration, LockId lock);

/// "2 objects on tile (0, 2)", and why if that is not the depth in the source.
std::string describeSize(const Pool &pool);

/// Nothing for a wait that only passes another on, as those of a fifo's own
/// channels mostly do.
std::optional<Note> noteOnWait(const Array &array, const Agent &agent,
                               const Wait &wait);

struct Interference {
  /// Null for the host.
  const Agent *by = nullptr;
  Note note;
};

/// What others have done that may have brought an agent to its wait: they take
/// its lock too, or have overwritten one of its BDs.
std::vector<Interference>
interferencesWith(const Array &array, const Agent &agent, const Wait &wait);

} // namespace tileproof

#endif
