// Catches the crashes of code that is not ours: MLIR's parsers and verifiers,
// which trust some malformed ops, and users' kernels.

#ifndef TILEPROOF_SUPPORT_CRASHGUARD_H
#define TILEPROOF_SUPPORT_CRASHGUARD_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <array>
#include <csetjmp>
#include <csignal>
#include <memory>

namespace tileproof {

/// While any guard lives, the signals of a crash have our handler. A crash is
/// for the newest guard of its thread. Every other signal goes to the handler
/// that was there before, which the last guard puts back.
///
/// A guard inside another on the same thread costs no system call.
class CrashGuard {
public:
  /// Runs on a spare stack, with the signal unblocked. It must not return.
  using Handler = void (*)(int signal, const void *address);

  explicit CrashGuard(Handler handler = nullptr);
  CrashGuard(const CrashGuard &) = delete;
  ~CrashGuard();

  /// Whether `work` came to its end. If not, what it allocated is never freed.
  bool survives(llvm::function_ref<void()> work);

  /// Ends the `work` that this thread is in as if it had crashed. Returns if
  /// there is none.
  static void interrupt();

private:
  /// An overflowing stack has no room for the handler.
  using SpareStack = std::array<char, size_t{1} << 16>;

  static void receive(int signal, siginfo_t *info, void *context);

  Handler handler;
  CrashGuard *outer;
  sigjmp_buf *escape = nullptr;
  /// Only a thread's outermost guard has these.
  std::unique_ptr<SpareStack> spare;
  stack_t earlierStack = {};
};

} // namespace tileproof

#endif
