// Transfers and cores that reach outside their buffers.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_BOUNDS_H
#define TILEPROOF_ANALYSIS_HAZARDS_BOUNDS_H

#include "Analysis/Hazards/Watch.h"

namespace tileproof {

class Bounds final : public Observer {
public:
  explicit Bounds(Watch &watch) : watch(watch) {}

  void access(const Core &core, const CoreAccess &access, uint32_t buffer,
              int64_t offset);

  void transferBegan(const Channel &channel) override;

private:
  void checkHost(const Channel &channel);
  void reportOverrun(const Channel &channel, const Spot &spot, uint64_t end,
                     uint64_t size, Position declared);

  Watch &watch;
};

} // namespace tileproof

#endif
