#include "Exec/Native/NativeExecutor.h"

#include "Support/CrashGuard.h"

#include "llvm/Support/Parallel.h"

#include <atomic>

namespace tileproof {
namespace {

/// Less work than this is not worth waking threads for.
constexpr std::chrono::microseconds worthThreads{100};

} // namespace

NativeExecutor::NativeExecutor(const Configuration &configuration,
                               std::deque<NativeCore> &cores, DataMemory &data)
    : memory(configuration, data), configuration(configuration), cores(cores) {}

std::unique_ptr<CoreProgram> NativeExecutor::start(uint32_t core) {
  return std::make_unique<NativeProgram>(
      configuration, configuration.cores[core], cores[core], memory);
}

void NativeExecutor::resumeAll(std::span<CoreProgram *const> programs,
                               std::span<Request> requests,
                               std::span<const Holding> holdings) {
  using Clock = std::chrono::steady_clock;
  std::atomic<size_t> next = 0;
  auto work = [&] {
    CrashGuard guard;
    size_t done = 0;
    for (size_t i = next++; i < programs.size(); i = next++, ++done)
      requests[i] = programs[i]->resume(holdings);
    return done;
  };
  std::optional<llvm::parallel::TaskGroup> helpers;
  if (usualTime * (programs.size() - 1) > worthThreads) {
    helpers.emplace();
    for (size_t i = 1;
         i < std::min(programs.size(), llvm::parallel::getThreadCount()); ++i)
      helpers->spawn(work);
  }
  Clock::time_point begin = Clock::now();
  if (size_t done = work())
    usualTime = (Clock::now() - begin) / done;
}

} // namespace tileproof
