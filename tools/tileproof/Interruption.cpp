#include "Interruption.h"

#include <atomic>
#include <csignal>

#include <unistd.h>

namespace tileproof {
namespace {

/// A kernel may be in a long loop, or in the C library.
constexpr unsigned secondsToAnswer = 2;

std::atomic<bool> interrupted = false;
struct sigaction usualInterruption;

void putOffInterruption(int) {
  interrupted = true;
  sigaction(SIGINT, &usualInterruption, nullptr);
  std::signal(SIGALRM, [](int) { std::raise(SIGINT); });
  alarm(secondsToAnswer);
}

} // namespace

Interruption::Interruption() {
  sigaction(SIGINT, nullptr, &usualInterruption);
  if (usualInterruption.sa_handler != SIG_IGN)
    std::signal(SIGINT, putOffInterruption);
}

Interruption::~Interruption() {
  sigaction(SIGINT, &usualInterruption, nullptr);
  if (interrupted)
    std::raise(SIGINT);
}

bool Interruption::isPending() { return interrupted; }

} // namespace tileproof
