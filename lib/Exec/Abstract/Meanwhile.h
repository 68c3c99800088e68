// Work on a design's IR that is done on another thread, while a check follows
// the array and so has no use for the IR.

#ifndef TILEPROOF_EXEC_ABSTRACT_MEANWHILE_H
#define TILEPROOF_EXEC_ABSTRACT_MEANWHILE_H

#include "llvm/Support/Parallel.h"

#include <atomic>
#include <functional>
#include <future>
#include <utility>

namespace tileproof {

class Meanwhile {
public:
  /// It is never done if there is only one thread.
  explicit Meanwhile(std::function<void()> work) : work(std::move(work)) {}

  /// Only the first call counts.
  void begin() {
    if (work && llvm::parallel::strategy.compute_thread_count() > 1)
      running = std::async(std::launch::async, std::exchange(work, nullptr));
  }
  /// Before the IR is used again.
  void wait() {
    awaited = true;
    if (running.valid())
      running.get();
  }
  /// For the work, which should then leave the rest undone.
  bool isAwaited() const { return awaited; }

private:
  std::function<void()> work;
  std::atomic<bool> awaited = false;
  std::future<void> running;
};

} // namespace tileproof

#endif
