// Faults that the switches' settings show without a run.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_ROUTEHAZARDS_H
#define TILEPROOF_ANALYSIS_HAZARDS_ROUTEHAZARDS_H

#include "Diagnostics/Finding.h"
#include "Sim/Configuration.h"

namespace tileproof {

/// Reports each packet rule that earlier ones leave nothing to.
void findShadowedRules(const Configuration &configuration, FindingList &report);

/// Reports each tile whose TCT the host waits for, and has no route from.
void findUnroutedTcts(const Configuration &configuration,
                      const Sequence &sequence, FindingList &report);

} // namespace tileproof

#endif
