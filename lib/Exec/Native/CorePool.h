// The threads that cores compute on. A core often computes for only a few
// microseconds, so a thread with nothing to do waits a while before it sleeps.

#ifndef TILEPROOF_EXEC_NATIVE_COREPOOL_H
#define TILEPROOF_EXEC_NATIVE_COREPOOL_H

#include "Sim/CoreProgram.h"

#include "llvm/Support/Parallel.h"

#include <atomic>
#include <chrono>

namespace tileproof {

/// All its functions are for the array's thread.
class CorePool {
public:
  explicit CorePool(size_t cores) : jobs(cores) {}
  ~CorePool() { stop(); }

  /// Has a program resumed by the end of the next `finish`, and perhaps at
  /// once. Each may be added once in that time.
  void add(CoreProgram &program, std::span<const Holding> holdings,
           Request &result);
  /// Does what no other thread has begun, and waits for the rest.
  void finish();
  /// The same, and lets the other threads go.
  void stop();

private:
  using Clock = std::chrono::steady_clock;

  struct alignas(64) Job {
    CoreProgram *program = nullptr;
    std::span<const Holding> holdings;
    Request *result = nullptr;
    Clock::duration time = {};
  };

  Job &jobAt(uint64_t number) { return jobs[number % jobs.size()]; }
  void run(Job &job);
  /// False if there is none to take.
  bool takeJob();
  void work();

  std::vector<Job> jobs;
  /// The jobs from `first` to `end` have been added since the last `finish`.
  uint64_t first = 0;
  uint64_t end = 0;
  /// What each of those before them took.
  Clock::duration usualTime = {};
  std::optional<llvm::parallel::TaskGroup> threads;

  /// These count all the jobs so far.
  alignas(64) std::atomic<uint64_t> offered = 0;
  alignas(64) std::atomic<uint64_t> taken = 0;
  alignas(64) std::atomic<uint32_t> done = 0;
  alignas(64) std::atomic<size_t> awakeThreads = 0;
  std::atomic<bool> isStopping = false;
};

} // namespace tileproof

#endif
