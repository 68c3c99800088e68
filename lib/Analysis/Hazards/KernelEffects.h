// Follows undefined data through kernels, to the byte. The executor finds out
// what each call does with it.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_KERNELEFFECTS_H
#define TILEPROOF_ANALYSIS_HAZARDS_KERNELEFFECTS_H

#include "Analysis/Hazards/Initialization.h"
#include "Sim/Definedness.h"

namespace tileproof {

class KernelEffects final : public Definedness {
public:
  KernelEffects(Watch &watch, Witnesses &witnesses,
                Initialization &initialization)
      : watch(watch), witnesses(witnesses), initialization(initialization) {}

  bool mayBeUndefined(uint32_t buffer) const override;
  std::vector<BufferBytes> undefinedIn(uint32_t buffer) override;
  void kernelRan(const KernelEffect &effect) override;

private:
  uint64_t startOf(uint32_t buffer) const;
  Taint taintOf(const KernelEffect::Fault &fault);

  Watch &watch;
  Witnesses &witnesses;
  Initialization &initialization;
};

} // namespace tileproof

#endif
