// What each core does between two of its sites, read from its code. It is the
// same whoever executes the core.

#ifndef TILEPROOF_EXEC_ABSTRACT_DESIGNWORKLOAD_H
#define TILEPROOF_EXEC_ABSTRACT_DESIGNWORKLOAD_H

#include "Analysis/Timing/TimingModel.h"

namespace tileproof {

struct Design;

class DesignWorkload final : public Workload {
public:
  /// `meters` time the calls of the cores that run their kernels.
  explicit DesignWorkload(const Design &design, CallMeters *meters = nullptr);
  ~DesignWorkload() override;

  const std::vector<Work> *between(const CoreOutline &core,
                                   std::optional<uint32_t> from,
                                   uint32_t to) override;
  CallMeter *meterOf(const CoreOutline &core) override {
    return meters ? meters->find(core) : nullptr;
  }

  /// Unless it is empty, it is called before each use of the IR.
  std::function<void()> beforeReading;

private:
  class Paths;

  CallMeters *meters;
  /// By the core's tile and op.
  std::map<std::pair<Coord, OpId>, std::unique_ptr<Paths>> cores;
};

} // namespace tileproof

#endif
