// LLVM's CrashRecoveryContext will not do: it does not count its users, drops a
// program's own handlers at a crash on another thread, and has no spare stack.

#include "Support/CrashGuard.h"

#include <array>
#include <memory>
#include <mutex>
#include <utility>

#include <unistd.h>

namespace tileproof {
namespace {

constexpr std::array crashSignals = {SIGSEGV, SIGBUS,  SIGFPE,
                                     SIGILL,  SIGTRAP, SIGABRT};

std::mutex handlersMutex;
unsigned guardedThreads = 0;
/// By the signal's number.
std::array<struct sigaction, NSIG> earlierActions;

thread_local CrashGuard *newestGuard = nullptr;

void passOn(int signal, siginfo_t *info, void *context) {
  const struct sigaction &earlier = earlierActions[signal];
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
    sigaction(signal, &earlier, nullptr);
    std::raise(signal);
  } else if (earlier.sa_flags & SA_SIGINFO) {
    earlier.sa_sigaction(signal, info, context);
  } else {
    earlier.sa_handler(signal);
  }
}

} // namespace

CrashGuard::CrashGuard(Handler handler)
    : handler(handler), outer(std::exchange(newestGuard, this)) {
  if (outer)
    return;
  spare = std::make_unique_for_overwrite<SpareStack>();
  stack_t stack = {
      .ss_sp = spare->data(), .ss_flags = 0, .ss_size = spare->size()};
  sigaltstack(&stack, &earlierStack);

  std::scoped_lock lock(handlersMutex);
  if (guardedThreads++ > 0)
    return;
  struct sigaction action = {};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = receive;
  for (int signal : crashSignals)
    sigaction(signal, &action, &earlierActions[signal]);
}

CrashGuard::~CrashGuard() {
  newestGuard = outer;
  if (outer)
    return;
  sigaltstack(&earlierStack, nullptr);
  std::scoped_lock lock(handlersMutex);
  if (--guardedThreads == 0)
    for (int signal : crashSignals)
      sigaction(signal, &earlierActions[signal], nullptr);
}

bool CrashGuard::survives(llvm::function_ref<void()> work) {
  sigjmp_buf here;
  escape = &here;
  // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
  if (sigsetjmp(here, /*savemask=*/0) != 0) {
    newestGuard = this;
    escape = nullptr;
    return false;
  }
  work();
  escape = nullptr;
  return true;
}

void CrashGuard::interrupt() {
  for (CrashGuard *guard = newestGuard; guard; guard = guard->outer)
    if (guard->escape)
      // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
      siglongjmp(*guard->escape, 1);
}

void CrashGuard::receive(int signal, siginfo_t *info, void *context) {
  bool isSent = info->si_code <= 0 && info->si_pid != getpid();
  if (newestGuard && !isSent) {
    // Returning is what would unblock the signal.
    pthread_sigmask(SIG_SETMASK,
                    &static_cast<ucontext_t *>(context)->uc_sigmask, nullptr);
    if (newestGuard->handler)
      newestGuard->handler(signal, info->si_addr);
    interrupt();
  }
  passOn(signal, info, context);
}

} // namespace tileproof
