// The threads that cores compute on. A core often computes for only a few
// microseconds, so a thread with nothing to do waits a while before it sleeps.
//
// The array's thread keeps the cores that it has once computed for, until
// another runs out of work. So most cores' data stays in one cache.

#ifndef TILEPROOF_EXEC_NATIVE_COREPOOL_H
#define TILEPROOF_EXEC_NATIVE_COREPOOL_H

#include "llvm/Support/Parallel.h"

#include <atomic>
#include <chrono>
#include <deque>
#include <optional>
#include <vector>

namespace tileproof {

/// All its functions are for the array's thread.
class CorePool {
public:
  /// What one core computes. What passes between threads should lie next to it,
  /// as that is fetched in advance.
  class Job {
  public:
    virtual void compute() = 0;

  protected:
    ~Job() = default;

  private:
    friend class CorePool;

    /// A whole word, as a thread may sleep on it.
    std::atomic<uint32_t> isDone = 1;
    bool staysWithArray = false;
  };

  explicit CorePool(size_t cores) : offers(2 * cores) {}
  ~CorePool() { stop(); }

  /// It may begin at once, and must not be added again until it is finished.
  void add(Job &job);
  /// Computes, for any jobs, until so many of the oldest are done.
  void finish(size_t count);
  /// Does every job, and lets the other threads go.
  void stop();

private:
  using Clock = std::chrono::steady_clock;

  bool isWorthSharing() const;
  /// Whether some thread would otherwise have nothing to do.
  bool lacksOffers() const;
  void offer(Job &job);
  /// Null if there is none to take.
  Job *take();
  void work();
  void finishOldest();

  std::deque<Job *> unfinished;
  /// Those of them that wait for the array's thread.
  std::deque<Job *> own;
  /// What the last few have taken on that thread.
  Clock::duration usualTime = {};
  std::optional<llvm::parallel::TaskGroup> threads;
  size_t otherThreads = llvm::parallel::strategy.compute_thread_count() - 1;

  /// A ring, with the counts of all that it has held and given. While one job
  /// is unfinished, no other is offered more than twice.
  alignas(64) std::vector<std::atomic<Job *>> offers;
  alignas(64) std::atomic<uint64_t> offered = 0;
  alignas(64) std::atomic<uint64_t> taken = 0;
  alignas(64) std::atomic<size_t> busyThreads = 0;
  alignas(64) std::atomic<size_t> awakeThreads = 0;
  std::atomic<bool> isStopping = false;
};

} // namespace tileproof

#endif
