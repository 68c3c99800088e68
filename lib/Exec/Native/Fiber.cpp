// Boost's fiber class unwinds a stack that is dropped, which compiled cores
// cannot do, so this uses the switch beneath it.

#include "Exec/Native/Fiber.h"

#include <boost/context/detail/fcontext.hpp>

#include <csignal>
#include <cstdlib>
#include <mutex>
#include <utility>

namespace tileproof {
namespace {

namespace context = boost::context::detail;

constexpr size_t stackBytes = size_t{1} << 20;
constexpr size_t signalStackBytes = size_t{1} << 16;

thread_local Fiber *running = nullptr;

/// An overflowing stack has no room for the handler, so each thread has this.
class SignalStack {
public:
  SignalStack() {
    stack_t spare = {
        .ss_sp = memory.begin(), .ss_flags = 0, .ss_size = signalStackBytes};
    sigaltstack(&spare, &earlier);
  }
  ~SignalStack() { sigaltstack(&earlier, nullptr); }

private:
  Mapping memory{signalStackBytes};
  stack_t earlier = {};
};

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
            self->body();
            abandon("it ran past its end");
          })) {}

void Fiber::catchCrashes() {
  thread_local SignalStack spare;
  static std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction action = {};
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    action.sa_sigaction = [](int signal, siginfo_t *info, void *before) {
      // The handler never returns, which would unblock the signals.
      pthread_sigmask(SIG_SETMASK,
                      &static_cast<ucontext_t *>(before)->uc_sigmask, nullptr);
      if (running)
        abandon(signal == SIGSEGV && running->stack.guards(info->si_addr)
                    ? "it overflowed its stack"
                    : describe(signal));
      std::signal(signal, SIG_DFL);
      std::raise(signal);
    };
    for (int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
      sigaction(signal, &action, nullptr);
  });
}

const char *Fiber::resume() {
  catchCrashes();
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
  running->crash = why;
  running->suspend();
  __builtin_unreachable();
}

} // namespace tileproof
