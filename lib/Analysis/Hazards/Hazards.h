// The analyses that watch a run for faults which need not hang it. They add
// their findings to the array's faults.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_HAZARDS_H
#define TILEPROOF_ANALYSIS_HAZARDS_HAZARDS_H

#include "Analysis/Hazards/Bounds.h"
#include "Analysis/Hazards/Competition.h"
#include "Analysis/Hazards/HostOrder.h"
#include "Analysis/Hazards/Initialization.h"
#include "Analysis/Hazards/Races.h"
#include "Analysis/Hazards/TraceConflicts.h"
#include "Sim/ObserverGroup.h"

namespace tileproof {

class Hazards {
public:
  Hazards(const Sequence &sequence, Shortcuts shortcuts)
      : watch(sequence), races(watch, order, shortcuts), host(watch, order),
        bounds(watch), initialization(watch), competition(watch, order),
        traces(watch), all(watch, order, bounds, races, host, initialization,
                           competition, traces) {}

  Observers observers() { return {&all}; }

  /// A core uses a buffer, from `offset` bytes into it on.
  void access(uint32_t core, const CoreAccess &access, uint32_t buffer,
              int64_t offset);
  /// A core has polled memory, and so may know what anyone has done.
  void polledMemory(uint32_t core);

  /// If one has failed, the findings are not to be used.
  Shortcuts shortcutsThatHeld() const { return races.held; }
  std::set<std::set<Port>> competitors() const { return competition.groups(); }

private:
  Watch watch;
  HappensBefore order;
  Races races;
  HostOrder host;
  Bounds bounds;
  Initialization initialization;
  Competition competition;
  TraceConflicts traces;
  ObserverGroup<Watch, HappensBefore, Bounds, Races, HostOrder, Initialization,
                Competition, TraceConflicts>
      all;
};

} // namespace tileproof

#endif
