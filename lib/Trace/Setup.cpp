// What a design says about its trace units, which a capture does not.

#include "Trace/Setup.h"

#include "Support/Wording.h"

namespace tileproof::trace {

uint8_t UnitSetup::slotsOf(std::string_view event) const {
  uint8_t mask = 0;
  for (unsigned slot = 0; slot < slotCount; ++slot)
    if (slots[slot].event == event)
      mask |= 1U << slot;
  return mask;
}

std::string UnitSetup::slotName(unsigned slot) const {
  const auto &[event, subject] = slots[slot];
  if (event.empty())
    return cat("slot ", slot);
  return subject.empty() ? event : cat(event, " (", subject, ")");
}

std::string UnitSetup::title() const {
  return kernels.empty() ? cat(id) : cat(id, ", calling ", listed(kernels));
}

void appendText(std::string &text, UnitId unit) {
  text += cat(unitName(unit.kind), " ", unit.tile);
}

} // namespace tileproof::trace
