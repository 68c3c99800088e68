// Tells AddressSanitizer and ThreadSanitizer of a fiber's changes of stack. In
// other builds it does nothing.

#ifndef TILEPROOF_EXEC_NATIVE_STACKSWITCH_H
#define TILEPROOF_EXEC_NATIVE_STACKSWITCH_H

#include "llvm/Support/Compiler.h"

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/common_interface_defs.h>
#elif LLVM_THREAD_SANITIZER_BUILD
#include <sanitizer/tsan_interface.h>
#endif

namespace tileproof {

/// `entering` and `left` are called outside the fiber, before and after it
/// runs, and `entered` and `leaving` inside it.
class StackSwitch {
public:
#if LLVM_ADDRESS_SANITIZER_BUILD
  void entering(const void *stack, size_t bytes) {
    __sanitizer_start_switch_fiber(&outerFrames, stack, bytes);
  }
  void entered() {
    __sanitizer_finish_switch_fiber(innerFrames, &outerStack, &outerBytes);
  }
  void leaving() {
    __sanitizer_start_switch_fiber(&innerFrames, outerStack, outerBytes);
  }
  void left() {
    __sanitizer_finish_switch_fiber(outerFrames, nullptr, nullptr);
  }

private:
  void *innerFrames = nullptr;
  void *outerFrames = nullptr;
  const void *outerStack = nullptr;
  size_t outerBytes = 0;
#elif LLVM_THREAD_SANITIZER_BUILD
  ~StackSwitch() { __tsan_destroy_fiber(inner); }

  // A call of their own would be entered in one fiber and left in the other.
  [[gnu::always_inline]] void entering(const void *, size_t) {
    outer = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(inner, 0);
  }
  void entered() {}
  [[gnu::always_inline]] void leaving() { __tsan_switch_to_fiber(outer, 0); }
  void left() {}

private:
  void *inner = __tsan_create_fiber(0);
  void *outer = nullptr;
#else
  void entering(const void *, size_t) {}
  void entered() {}
  void leaving() {}
  void left() {}
#endif
};

} // namespace tileproof

#endif
