#include "Analysis/Hazards/Hazards.h"

namespace tileproof {

void Hazards::access(uint32_t core, const CoreAccess &access, uint32_t buffer,
                     int64_t offset) {
  if (watch.array->fabric.observers.empty())
    return;
  const Core &agent = watch.array->cores.each()[core];
  bounds.access(agent, access, buffer, offset);
  races.access(agent, access, buffer, offset);
  initialization.access(agent, access, buffer, offset);
}

void Hazards::polledMemory(uint32_t core) {
  order.learnEverything(&watch.array->cores.each()[core]);
}

} // namespace tileproof
