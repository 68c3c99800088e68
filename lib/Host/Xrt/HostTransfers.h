// Watches the shims' transfers for what the program has not done to their
// buffers: set them, and synced them.

#ifndef TILEPROOF_HOST_XRT_HOSTTRANSFERS_H
#define TILEPROOF_HOST_XRT_HOSTTRANSFERS_H

#include "Host/Xrt/CachedMemory.h"
#include "Sim/Observer.h"

namespace tileproof::npu {

inline CachedMemory &memoryOf(const Window &window) {
  return static_cast<CachedMemory &>(*window.memory);
}

class HostTransfers final : public Observer {
public:
  /// `given` are the sequence's arguments, the first of which the program
  /// numbers `first`. They and `findings` must last until `endDispatch`.
  void beginDispatch(std::span<const Argument> given, size_t first,
                     FindingList &findings);
  void endDispatch(const Turn &turn);
  /// The array is gone, with its transfers.
  void forgetArray() { array = nullptr; }

  void loaded(Array &next) override { array = &next; }
  void transferBegan(const Channel &channel) override;

  /// Whether a trace has been on its way to one of the program's buffers.
  bool hasSeenTrace = false;

private:
  void reportUnset(const Channel &channel, uint32_t number);

  Array *array = nullptr;
  std::span<const Argument> arguments;
  size_t firstIndex = 0;
  FindingList *found = nullptr;
  /// The arguments that have a finding in this dispatch, and whether for a
  /// write.
  std::set<std::pair<uint32_t, bool>> reported;
};

/// What the program should do about bytes that it has written and not synced.
Finding &withSyncAdvice(Finding &finding);

} // namespace tileproof::npu

#endif
