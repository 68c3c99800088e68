// Decides whether a design's sequence finishes, with no kernels and no data.

#ifndef TILEPROOF_ANALYSIS_SEARCH_CHECK_H
#define TILEPROOF_ANALYSIS_SEARCH_CHECK_H

#include "Sim/Machine.h"

namespace tileproof {

class Workload;

/// What the search needs of a design.
struct Subject {
  /// The one that is loaded first.
  const Configuration &configuration;
  const Sequence &sequence;
  /// Without one, the design is dispatched once.
  bool hasSequence = false;
  /// Gives a backend in its initial state.
  std::function<std::unique_ptr<Backend>()> makeBackend;
  Workload &workload;
  /// The sequences that are dispatched first, once each, and not examined.
  std::vector<const Sequence *> earlier = {};
};

struct CheckOptions {
  /// Exactly this many are examined, and each counts fully. Otherwise a fault
  /// that the first does not show is a warning.
  std::optional<uint32_t> dispatches;
  /// The array's steps that one dispatch may take, in millions.
  uint64_t budget = 100;
  /// Whether to skip the repeats of a steady state, which then cost no steps.
  bool skipsRepeats = true;
  /// If not, only what needs no dispatch is checked.
  bool dispatchesAtAll = true;
  /// Unless it is null, it is set if dispatches have been given up before their
  /// state repeated, so that a later one may show more.
  bool *leftDispatchesOut = nullptr;

  uint64_t steps() const { return budget * 1'000'000; }
  /// How many of them may pass with no transfer getting on.
  uint64_t idleSteps() const { return steps() / 8; }

  /// For a machine whose observers all describe themselves.
  Budget ofMachine() const { return {steps(), idleSteps(), skipsRepeats}; }
};

/// Whether it only says that a search was cut short, as that of other orders
/// is. The dispatches themselves have been followed in full.
bool onlyLimitsVerdict(const Finding &finding);

/// Gives the scenario under which the design gets furthest.
Scenario searchSchedules(const Subject &subject, const CheckOptions &options,
                         FindingList &report);

} // namespace tileproof

#endif
