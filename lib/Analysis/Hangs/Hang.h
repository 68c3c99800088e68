// Says why the host waits for ever: one finding, which follows who waits for
// whom to a cycle or to the supply that ran out.

#ifndef TILEPROOF_ANALYSIS_HANGS_HANG_H
#define TILEPROOF_ANALYSIS_HANGS_HANG_H

#include "Sim/Array.h"

namespace tileproof {

/// For an array that has hung in this dispatch, counted from 0. The finding has
/// the wait graph. To learn how much input is missing it may feed the array
/// more, which is of no further use afterwards.
Finding explainHang(Array &array, const Sequence &sequence, uint32_t dispatch);

/// For an array whose later dispatch has hung: whether it was made for only so
/// much work. Then all its cores have ended, or the host waits for a tile's DMA
/// that has run its whole program or has sent all the constants that it has.
bool hasServedAll(Array &array);

/// For an array with no sequence that has come to rest: a warning if cores wait
/// for each other through fifos, and else a remark if one waits at all.
std::optional<Finding> explainRest(Array &array);

/// Follows who waits for whom, from a channel that cannot finish to the agent
/// that holds it up.
std::vector<Note> traceWaits(Array &array, const Channel &channel);

/// A warning about the first task that a full queue refused.
Finding explainDrop(const Array &array);

/// Says in a finding's message which dispatch shows it, unless that is the
/// first.
Finding withDispatch(Finding finding);

} // namespace tileproof

#endif
