#include "Analysis/Hazards/Hazards.h"

namespace tileproof {

Hazards::Hazards(const Sequence &sequence, Workload &workload,
                 HazardOptions options)
    : watch(sequence, std::move(options)),
      witnesses(watch, workload, !watch.options.shortcuts.skipsWitnesses),
      order(watch.options.shortcuts.roundsTimes),
      races(watch, order, witnesses), host(watch, order, witnesses),
      bounds(watch, witnesses), initialization(watch, witnesses),
      kernels(watch, witnesses, initialization), leftovers(watch, witnesses),
      coverage(watch), competition(watch, order), traces(watch),
      all(watch, order, bounds, races, host, initialization, leftovers,
          coverage, competition, traces),
      ofData(witnesses.activities, watch, bounds, initialization, coverage,
             witnesses.log) {}

Observers Hazards::observers() {
  if (watch.options.isOrderChecked)
    return {&ofData};
  Observers chosen = witnesses.before();
  chosen.push_back(&all);
  llvm::append_range(chosen, witnesses.after());
  return chosen;
}

void Hazards::endDispatch(bool hasFinished) {
  bool hasLeftovers = hasFinished && !watch.options.isOrderChecked;
  if (hasFinished)
    coverage.endDispatch();
  if (hasLeftovers)
    leftovers.measure();
  witnesses.endDispatch(hasFinished);
  ++watch.dispatch;
  if (hasLeftovers)
    leftovers.spoil();
}

// Whoever touches a tile's memory without a pool's locks has a place.
bool Hazards::carriesNothingOver() { return order.hostKnowsAll(); }

Shortcuts Hazards::shortcutsThatHeld() const {
  Shortcuts held = races.held;
  held.skipsWitnesses &= !witnesses.wasMissed();
  held.roundsTimes &= !order.hasRoundedAway();
  return held;
}

} // namespace tileproof
