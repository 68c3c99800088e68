// Where a module's timer and event registers are, for code that must do without
// Trace/Registers.h and the LLVM that it needs.

#ifndef TILEPROOF_TARGET_UNITREGISTERS_H
#define TILEPROOF_TARGET_UNITREGISTERS_H

#include "Target/Events.h"

namespace tileproof {

/// An offset for each `EventModule`.
using UnitOffsets = std::array<uint32_t, 4>;

constexpr UnitOffsets inEachUnit(uint32_t offset) {
  return {0x30000 + offset, 0x10000 + offset, 0x30000 + offset,
          0x90000 + offset};
}

constexpr UnitOffsets timerLow = inEachUnit(0x40F8);
constexpr UnitOffsets traceStatus = inEachUnit(0x40D8);
/// A bit for each event, in as many words as that takes.
constexpr UnitOffsets eventStatus = inEachUnit(0x4200);

/// A core's registers that raise an event at an address of its program.
struct ProgramEvents {
  static constexpr uint32_t offset = 0x32020;
  static constexpr uint32_t count = 4;
  static constexpr uint32_t addressMask = 0x3FFF;
  static constexpr uint32_t valid = 1U << 31;
};

} // namespace tileproof

#endif
