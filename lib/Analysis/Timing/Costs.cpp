#include "Analysis/Timing/Costs.h"

namespace tileproof {

const Costs &costsOf(const Architecture &architecture) {
  // A VCK190 read 4096 words from its memory in 4437 cycles.
  static constexpr Costs first = {.hop = 2,
                                  .lastHop = 2,
                                  .firstRead = 341,
                                  .laterRead = 341,
                                  .readSlowdown = 1};
  static constexpr Costs second = {};
  // The shared figure is fitted to one capture, which docs/timing.md names.
  static constexpr Costs newest = {.word = 0.5, .sharedReadBytes = 13.5};
  if (&architecture == &aie1)
    return first;
  return &architecture == &aie2p ? newest : second;
}

DeviceClock clockOf(const TargetModel &device) {
  if (!device.name.starts_with("npu"))
    return {};
  return device.architecture == &aie2p ? DeviceClock{1800, 90}
                                       : DeviceClock{1000, 150};
}

} // namespace tileproof
