// Transfers and cores that reach outside their buffers, or miss an alignment.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_BOUNDS_H
#define TILEPROOF_ANALYSIS_HAZARDS_BOUNDS_H

#include "Analysis/Hazards/Witness/Witnesses.h"

namespace tileproof {

class Bounds final : public Observer {
public:
  Bounds(Watch &watch, Witnesses &witnesses)
      : watch(watch), witnesses(witnesses) {}

  void transferBegan(const Channel &channel) override {
    if (!channel.isRepeating() || hasSeenOverrun || channel.port.tile.row == 0)
      checkTransfer(channel);
  }
  void transferSkipped(const Channel &channel) override {
    checkTransfer(channel);
  }
  void accessed(const Core &core, const BufferAccess &executed) override {
    const CoreAccess &access = *executed.access;
    if (!access.hasExtent)
      return;
    if (access.alignment > 1)
      checkAlignment(core, executed);
    if (!access.byKernel &&
        (executed.offset < 0 ||
         executed.offset + access.bytes > watch.bytesOf[executed.buffer]))
      reportOutside(core, executed);
  }

private:
  void checkTransfer(const Channel &channel);
  void reportOutside(const Core &core, const BufferAccess &executed);
  void checkAlignment(const Core &core, const BufferAccess &executed);
  void checkHost(const Channel &channel);
  void checkTile(const Channel &channel, const Buffer &buffer);
  Finding describeOverrun(const Channel &channel, const Spot &spot,
                          uint64_t end, uint64_t size, OpId declared) const;

  Watch &watch;
  Witnesses &witnesses;
  /// Whether any transfer has left a tile's buffer.
  bool hasSeenOverrun = false;
};

} // namespace tileproof

#endif
