#include "Host/Xrt/PageTraps.h"

#include "Host/XrtLibrary/Npu.h"
#include "Support/CrashGuard.h"

#include <csignal>
#include <map>
#include <mutex>

#include <atomic>
#include <fcntl.h>
#include <ucontext.h>
#include <unistd.h>

namespace tileproof::npu {
namespace {

struct Trapped {
  size_t bytes;
  TrapOwner *owner;
};

/// Buffers may outlive the library's statics.
struct Traps {
  std::mutex mutex;
  std::map<std::byte *, Trapped, std::greater<>> ranges;
  /// The program's handler, and CrashGuard's.
  struct sigaction earlier = {};
  struct sigaction guard = {};
} &traps = *new Traps;

/// Cores run on several threads.
std::atomic<bool> isDispatching = false;

bool wasWrite([[maybe_unused]] void *context) {
#ifdef __x86_64__
  constexpr greg_t writeBit = 2;
  return static_cast<ucontext_t *>(context)->uc_mcontext.gregs[REG_ERR] &
         writeBit;
#else
  return true;
#endif
}

void receiveFault(int signal, siginfo_t *info, void *context) {
  auto *address = static_cast<std::byte *>(info->si_addr);
  std::unique_lock lock(traps.mutex);
  auto found = traps.ranges.lower_bound(address);
  if (info->si_code == SEGV_ACCERR && found != traps.ranges.end() &&
      address < found->first + found->second.bytes) {
    auto [first, range] = *found;
    lock.unlock();
    int error = errno;
    bool isOurs = range.owner->trapped(address - first, wasWrite(context));
    errno = error;
    if (isOurs)
      return;
  } else {
    lock.unlock();
  }
  if (isDispatching)
    return traps.guard.sa_sigaction(signal, info, context);
  // The earlier handler takes over, and sees the signal when it comes again.
  sigaction(signal, &traps.earlier, nullptr);
  if (info->si_code <= 0)
    std::raise(signal);
}

} // namespace

void startTrapping(std::span<std::byte> pages, TrapOwner &owner) {
  std::scoped_lock lock(traps.mutex);
  traps.ranges[pages.data()] = {pages.size(), &owner};
}

void stopTrapping(std::span<std::byte> pages) {
  std::scoped_lock lock(traps.mutex);
  traps.ranges.erase(pages.data());
}

DispatchSignals::DispatchSignals() {
  // A report is made on this stack, and reads debug information.
  constexpr size_t signalStackBytes = size_t{1} << 20;
  // A guard must stay for as long as the process, or it would remove our
  // handler.
  thread_local const CrashGuard *outermost = nullptr;
  if (!outermost) {
    outermost = new CrashGuard;
    stack_t stack = {.ss_sp = new char[signalStackBytes],
                     .ss_flags = 0,
                     .ss_size = signalStackBytes};
    sigaltstack(&stack, nullptr);
  }
  struct sigaction action = {};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = receiveFault;
  struct sigaction found = {};
  sigaction(SIGSEGV, &action, &found);
  if (!traps.guard.sa_sigaction)
    traps.guard = found;
  if (found.sa_sigaction != receiveFault)
    traps.earlier = found;
  isDispatching = true;
}

DispatchSignals::~DispatchSignals() { isDispatching = false; }

bool hasBeenWritten(const std::byte *page) {
  // A page that has only been read is the shared page of zeros.
  constexpr uint64_t isExclusive = uint64_t{1} << 56;
  constexpr uint64_t isSwapped = uint64_t{1} << 62;
  static const int table = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  uint64_t entry = 0;
  auto place = static_cast<off_t>(reinterpret_cast<uintptr_t>(page) /
                                  pageBytes * sizeof entry);
  return pread(table, &entry, sizeof entry, place) > 0 &&
         (entry & (isExclusive | isSwapped));
}

} // namespace tileproof::npu
