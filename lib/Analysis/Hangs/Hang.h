// Says why the host waits for ever: one finding, which follows who waits for
// whom to a cycle or to the supply that ran out.

#ifndef TILEPROOF_ANALYSIS_HANGS_HANG_H
#define TILEPROOF_ANALYSIS_HANGS_HANG_H

#include "Sim/Array.h"

namespace tileproof {

/// For an array whose dispatch has hung. To learn how much input is missing it
/// may feed the array more, which is of no further use afterwards.
Finding explainHang(Array &array);

/// A warning about the first task that a full queue refused.
Finding explainDrop(const Array &array);

/// Says in a finding which dispatch shows it, unless that is the first, 0.
Finding onDispatch(Finding finding, uint32_t dispatch);

} // namespace tileproof

#endif
