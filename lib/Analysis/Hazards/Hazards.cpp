#include "Analysis/Hazards/Hazards.h"

namespace tileproof {

Hazards::Hazards(const Sequence &sequence, Workload &workload,
                 HazardOptions options)
    : watch(sequence, std::move(options)),
      witnesses(watch, workload, !watch.options.shortcuts.skipsWitnesses),
      races(watch, order, witnesses), host(watch, order, witnesses),
      bounds(watch, witnesses), initialization(watch, witnesses),
      kernels(watch, witnesses, initialization), leftovers(watch, witnesses),
      coverage(watch), competition(watch, order), traces(watch),
      all(watch, order, bounds, races, host, initialization, leftovers,
          coverage, competition, traces),
      ofData(watch, bounds, initialization, coverage) {}

Observers Hazards::observers() {
  Observers chosen = witnesses.before();
  chosen.push_back(
      watch.options.isOrderChecked ? static_cast<Observer *>(&ofData) : &all);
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

Shortcuts Hazards::shortcutsThatHeld() const {
  Shortcuts held = races.held;
  held.skipsWitnesses &= !witnesses.wasMissed();
  return held;
}

} // namespace tileproof
