#include "Analysis/Hazards/Hazards.h"

namespace tileproof {

Hazards::Hazards(const Sequence &sequence, Workload &workload,
                 HazardOptions options)
    : watch(sequence, std::move(options)),
      witnesses(watch, workload, !watch.options.shortcuts.skipsWitnesses),
      races(watch, order, witnesses), host(watch, order, witnesses),
      bounds(watch, witnesses), initialization(watch, witnesses),
      leftovers(watch, witnesses), coverage(watch), competition(watch, order),
      traces(watch), all(watch, order, bounds, races, host, initialization,
                         leftovers, coverage, competition, traces) {}

Observers Hazards::observers() {
  if (Observer *first = witnesses.observer())
    return {first, &all};
  return {&all};
}

void Hazards::endDispatch(bool hasFinished) {
  if (hasFinished) {
    coverage.endDispatch();
    leftovers.measure();
  }
  witnesses.endDispatch(hasFinished);
  ++watch.dispatch;
  if (hasFinished)
    leftovers.spoil();
}

Shortcuts Hazards::shortcutsThatHeld() const {
  Shortcuts held = races.held;
  held.skipsWitnesses &= !witnesses.wasMissed();
  return held;
}

} // namespace tileproof
