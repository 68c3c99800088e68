// The analyses that watch a run for faults which need not hang it. They add
// their findings to the array's faults.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_HAZARDS_H
#define TILEPROOF_ANALYSIS_HAZARDS_HAZARDS_H

#include "Analysis/Hazards/Bounds.h"
#include "Analysis/Hazards/Competition.h"
#include "Analysis/Hazards/Coverage.h"
#include "Analysis/Hazards/HostOrder.h"
#include "Analysis/Hazards/Initialization.h"
#include "Analysis/Hazards/KernelEffects.h"
#include "Analysis/Hazards/Leftovers.h"
#include "Analysis/Hazards/Races.h"
#include "Analysis/Hazards/TraceConflicts.h"

namespace tileproof {

class Hazards {
public:
  Hazards(const Sequence &sequence, Workload &workload, HazardOptions options);

  Observers observers();
  /// For an executor that follows kernels.
  Definedness &definedness() { return kernels; }

  /// While this is off, as for dispatches of other sequences that prepare the
  /// array, nothing is reported.
  void setExamining(bool value) { watch.isExamining = value; }
  /// Before a dispatch.
  void setBuffers(const HostBuffers &real) { watch.options.buffers = real; }
  /// After each dispatch that is examined.
  void endDispatch(bool hasFinished);
  /// After a dispatch: whether nothing of it can take part in a later one's
  /// hazard.
  bool carriesNothingOver();
  /// After the last dispatch: the hazards that no dispatch has shown to do
  /// harm.
  std::vector<Finding> conclude() { return witnesses.conclude(); }

  /// If one has failed, the findings are not to be used.
  Shortcuts shortcutsThatHeld() const;
  std::set<std::set<Port>> competitors() const { return competition.groups(); }

private:
  Watch watch;
  Witnesses witnesses;
  HappensBefore order;
  Races races;
  HostOrder host;
  Bounds bounds;
  Initialization initialization;
  KernelEffects kernels;
  Leftovers leftovers;
  Coverage coverage;
  Competition competition;
  TraceConflicts traces;
  ObserverGroup<Watch, HappensBefore, Bounds, Races, HostOrder, Initialization,
                Leftovers, Coverage, Competition, TraceConflicts>
      all;
  /// Those that do not ask about orders.
  ObserverGroup<Activities, Watch, Bounds, Initialization, Coverage, FlowLog>
      ofData;
};

} // namespace tileproof

#endif
