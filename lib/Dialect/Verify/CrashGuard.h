// MLIR's parsers and verifiers of its own dialects trust some malformed ops,
// and crash on them. This lets the caller say where, and go on.

#ifndef TILEPROOF_DIALECT_VERIFY_CRASHGUARD_H
#define TILEPROOF_DIALECT_VERIFY_CRASHGUARD_H

#include "llvm/Support/CrashRecoveryContext.h"

namespace tileproof {

/// Holds the handlers of the signals while it lives. Guards may be nested.
class CrashGuard {
public:
  CrashGuard() {
    if (living++ == 0)
      llvm::CrashRecoveryContext::Enable();
  }
  CrashGuard(const CrashGuard &) = delete;
  ~CrashGuard() {
    if (--living == 0)
      llvm::CrashRecoveryContext::Disable();
  }

  /// Whether `work` came to its end. If not, what it allocated is never freed.
  bool survives(llvm::function_ref<void()> work) const {
    return llvm::CrashRecoveryContext().RunSafely(work);
  }

private:
  static inline unsigned living = 0;
};

} // namespace tileproof

#endif
