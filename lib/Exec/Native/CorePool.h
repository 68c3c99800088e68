// The threads that cores compute on. A core often computes for only a few
// microseconds, so a thread with nothing to do waits a while before it sleeps.
//
// A job goes to the side that did it last: the array's thread, or the others. A
// side takes the other's jobs only when it has none of its own. So most cores'
// data stays in one cache.

#ifndef TILEPROOF_EXEC_NATIVE_COREPOOL_H
#define TILEPROOF_EXEC_NATIVE_COREPOOL_H

#include "Exec/Native/Fiber.h"

#include "llvm/Support/Parallel.h"

#include <atomic>
#include <chrono>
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
    /// The fiber is the thread's, and so has its stack in the cache.
    virtual void compute(SpareFiber &spare) = 0;

  protected:
    ~Job() = default;

  private:
    friend class CorePool;

    /// A whole word, as a thread may sleep on it.
    std::atomic<uint32_t> isDone = 1;
    bool staysWithArray = false;
  };

  /// Each core has at most one job that is not done.
  explicit CorePool(size_t cores) : own(cores), offers(cores) {}
  ~CorePool() { stop(); }

  /// It may begin at once, and must not be added again until it is finished.
  void add(Job &job);
  /// Computes, for any jobs, until this one is done.
  void finish(Job &job) {
    if (!job.isDone)
      computeUntilDone(job);
  }
  /// Fetches what lies next to a job, for the thread that is about to use it.
  static void prefetch(const Job *job);
  /// Does every job, and lets the other threads go.
  void stop();

private:
  using Clock = std::chrono::steady_clock;

  /// The array's thread adds to it, and any thread takes from it.
  class Queue {
  public:
    explicit Queue(size_t most) : ring(most) {}

    void add(Job &job);
    /// Each is null if there is none.
    Job *take();
    const Job *peek() const;
    size_t size() const;

  private:
    alignas(64) std::vector<std::atomic<Job *>> ring;
    /// The counts of all that it has held and given.
    alignas(64) std::atomic<uint64_t> added = 0;
    alignas(64) std::atomic<uint64_t> taken = 0;
  };

  void wakeIfNeeded();
  void work();
  /// Does a job on the array's thread. False if none waits.
  bool computeOne();
  void computeUntilDone(Job &job);

  /// What the last few jobs have taken on the array's thread.
  Clock::duration usualTime = {};
  SpareFiber ownFiber;
  std::optional<llvm::parallel::TaskGroup> threads;
  size_t otherThreads = llvm::parallel::strategy.compute_thread_count() - 1;

  /// The jobs of the array's thread, and those of the others.
  Queue own;
  Queue offers;
  alignas(64) std::atomic<size_t> awakeThreads = 0;
  std::atomic<bool> isWorthSharing = false;
  std::atomic<bool> isStopping = false;
};

} // namespace tileproof

#endif
