// A stack of its own for a core's native code, which may be left at any point:
// by waiting, by a crash, or because the run is over.

#ifndef TILEPROOF_EXEC_NATIVE_FIBER_H
#define TILEPROOF_EXEC_NATIVE_FIBER_H

#include "Exec/Native/Mapping.h"
#include "Exec/Native/StackSwitch.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <functional>
#include <optional>

namespace tileproof {

class Fiber {
public:
  /// The body has the default modes for floats, whatever its threads have.
  explicit Fiber(std::function<void()> body);

  /// Runs, on any thread, until the body suspends. Gives null then, and else
  /// what went wrong, after which it cannot be resumed. Inside a `CrashGuard`,
  /// it makes no system call.
  const char *resume();

  /// For the body, which must not return.
  void suspend();
  /// Ends the fiber that runs on this thread.
  [[noreturn]] static void abandon(const char *why);
  /// Where it was then, and the calls that led there, as far as they are known.
  const llvm::SmallVectorImpl<uintptr_t> &backtrace() const { return frames; }

private:
  static constexpr size_t mostFrames = 24;

  std::function<void()> body;
  Mapping stack;
  StackSwitch sanitizers;
  void *inside;
  void *outside = nullptr;
  const char *crash = nullptr;
  llvm::SmallVector<uintptr_t, mostFrames> frames;
};

/// Runs one piece of work after another, each to its end.
class SpareFiber {
public:
  /// Gives what `Fiber::resume` does.
  const char *run(llvm::function_ref<void()> next);

private:
  llvm::function_ref<void()> work;
  std::optional<Fiber> fiber;
};

} // namespace tileproof

#endif
