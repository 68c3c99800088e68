// Learns of the program's accesses to pages that have been closed to it.

#ifndef TILEPROOF_HOST_XRT_PAGETRAPS_H
#define TILEPROOF_HOST_XRT_PAGETRAPS_H

#include <cstddef>
#include <span>

namespace tileproof::npu {

class TrapOwner {
public:
  virtual ~TrapOwner() = default;

  /// Called in a signal's handler, on the thread that made the access, which is
  /// then made again. False if the page is not closed by the owner.
  virtual bool trapped(size_t offset, bool isWrite) = 0;
};

/// Whether this processor tells a read from a write.
constexpr bool canTrap =
#ifdef __x86_64__
    true;
#else
    false;
#endif

/// Until `stopTrapping`, a fault in these pages goes to the owner. Any other
/// goes to the program's own handler.
void startTrapping(std::span<std::byte> pages, TrapOwner &owner);
void stopTrapping(std::span<std::byte> pages);

/// One lives during each dispatch. It takes the faults back, if the program has
/// set a handler meanwhile, and gives those of kernels to their CrashGuard.
/// That guard then needs no system calls, which would cost more than a small
/// dispatch.
class DispatchSignals {
public:
  DispatchSignals();
  DispatchSignals(const DispatchSignals &) = delete;
  ~DispatchSignals();
};

/// Whether anything has been stored into a page of new anonymous memory. False
/// if the system does not say.
bool hasBeenWritten(const std::byte *page);

} // namespace tileproof::npu

#endif
