// Transfers and cores that reach outside their buffers, or miss an alignment.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_BOUNDS_H
#define TILEPROOF_ANALYSIS_HAZARDS_BOUNDS_H

#include "Analysis/Hazards/Witness/Witnesses.h"

namespace tileproof {

class Bounds final : public Observer {
public:
  Bounds(Watch &watch, Witnesses &witnesses)
      : watch(watch), witnesses(witnesses) {}

  void transferBegan(const Channel &channel) override;
  void accessed(const Core &core, const BufferAccess &executed) override;

private:
  void checkAlignment(const Core &core, const BufferAccess &executed);
  void checkHost(const Channel &channel);
  void checkTile(const Channel &channel, const Buffer &buffer);
  Finding describeOverrun(const Channel &channel, const Spot &spot,
                          uint64_t end, uint64_t size, OpId declared) const;

  Watch &watch;
  Witnesses &witnesses;
};

} // namespace tileproof

#endif
