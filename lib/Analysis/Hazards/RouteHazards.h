// Faults that the switches' settings show without a run.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_ROUTEHAZARDS_H
#define TILEPROOF_ANALYSIS_HAZARDS_ROUTEHAZARDS_H

#include "Analysis/Hazards/HostActions.h"

namespace tileproof {

/// Finds the rules of switches that no packet can reach. In a design that
/// `hangs`, one whose packets some BD sends is an error.
void findShadowedRules(const HostActions &host, bool hangs,
                       FindingList &report);

/// Finds the waits for a TCT that has no route.
void findUnroutedTcts(const HostActions &host, FindingList &report);

} // namespace tileproof

#endif
