// Boost's fiber class unwinds a stack that is dropped, which compiled cores
// cannot do, so this uses the switch beneath it.

#include "Exec/Native/Fiber.h"

#include "Support/CrashGuard.h"

#include <boost/context/detail/fcontext.hpp>

#include <cfenv>
#include <csignal>
#include <cstdlib>
#include <utility>

#include <unwind.h>

namespace tileproof {
namespace {

namespace context = boost::context::detail;

constexpr size_t stackBytes = size_t{1} << 20;

thread_local Fiber *running = nullptr;

const char *describe(int signal) {
  switch (signal) {
  case SIGFPE:
    return "it divided by zero";
  case SIGABRT:
    return "it aborted";
  case SIGILL:
  case SIGTRAP:
    return "it reached a trap";
  default:
    return "it used memory that is not its own";
  }
}

} // namespace

Fiber::Fiber(std::function<void()> body)
    : body(std::move(body)), stack(stackBytes),
      inside(context::make_fcontext(
          stack.end(), stackBytes, [](context::transfer_t from) {
            auto *self = static_cast<Fiber *>(from.data);
            self->outside = from.fctx;
            self->sanitizers.entered();
            std::fesetenv(FE_DFL_ENV);
            self->body();
            abandon("it ran past its end");
          })) {}

const char *Fiber::resume() {
  CrashGuard guard([](int signal, const void *address) {
    abandon(signal == SIGSEGV && running->stack.guards(address)
                ? "it overflowed its stack"
                : describe(signal));
  });
  running = this;
  sanitizers.entering(stack.begin(), stackBytes);
  inside = context::jump_fcontext(inside, this).fctx;
  sanitizers.left();
  running = nullptr;
  return crash;
}

void Fiber::suspend() {
  sanitizers.leaving();
  outside = context::jump_fcontext(outside, nullptr).fctx;
  sanitizers.entered();
}

void Fiber::abandon(const char *why) {
  // Only on a thread that a kernel has started by itself.
  if (!running)
    std::abort();
  // Reading a ruined stack may crash again, and so lead here a second time.
  if (!running->crash) {
    running->crash = why;
    _Unwind_Backtrace(
        [](_Unwind_Context *frame, void *) {
          int isExact = 0;
          uintptr_t address = _Unwind_GetIPInfo(frame, &isExact);
          // A return address is already in the line after the call.
          running->frames.push_back(isExact ? address : address - 1);
          return running->frames.size() < mostFrames ? _URC_NO_REASON
                                                     : _URC_END_OF_STACK;
        },
        nullptr);
  }
  running->suspend();
  __builtin_unreachable();
}

const char *SpareFiber::run(llvm::function_ref<void()> next) {
  if (!fiber)
    fiber.emplace([this] {
      for (;; fiber->suspend())
        work();
    });
  work = next;
  return fiber->resume();
}

} // namespace tileproof
