#include "Exec/Native/CorePool.h"

#include "Support/CrashGuard.h"

#include <thread>

namespace tileproof {
namespace {

using namespace std::chrono_literals;

/// A shorter job takes longer to hand over than to do.
constexpr auto leastJobTime = 1us;
/// What there must be to do between two calls of `finish`, for each thread.
constexpr auto leastShare = 20us;
/// How long a thread waits awake. Waking it would take a tenth of that.
constexpr auto patience = 500us;

/// False if the time has passed first.
template <typename Condition>
bool waitAwake(Condition condition) {
  // A system call between two looks would delay the start of a job.
  constexpr unsigned looksPerYield = 2048;
  auto end = std::chrono::steady_clock::now() + patience;
  do {
    for (unsigned look = 0; look < looksPerYield; ++look)
      if (condition())
        return true;
    std::this_thread::yield();
  } while (std::chrono::steady_clock::now() < end);
  return false;
}

} // namespace

void CorePool::run(Job &job) {
  Clock::time_point begin = Clock::now();
  *job.result = job.program->resume(job.holdings);
  job.time = Clock::now() - begin;
}

bool CorePool::takeJob() {
  for (uint64_t number = taken; number < offered;)
    if (taken.compare_exchange_weak(number, number + 1)) {
      run(jobAt(number));
      ++done;
      done.notify_one();
      return true;
    }
  return false;
}

void CorePool::work() {
  CrashGuard guard;
  while (waitAwake([&] { return taken < offered || isStopping; }) &&
         !isStopping)
    while (takeJob()) {
    }
  --awakeThreads;
}

void CorePool::add(CoreProgram &program, std::span<const Holding> holdings,
                   Request &result) {
  jobAt(end++) = {&program, holdings, &result};
  if (usualTime < leastJobTime)
    return;
  offered.store(end, std::memory_order_release);
  size_t working = awakeThreads + 1;
  if (end - first <= working ||
      usualTime * (end - first - working) < leastShare * working ||
      working >= llvm::parallel::getThreadCount())
    return;
  if (!threads)
    threads.emplace();
  ++awakeThreads;
  threads->spawn([this] { work(); });
}

void CorePool::finish() {
  if (first == end)
    return;
  CrashGuard guard;
  auto all = static_cast<uint32_t>(end);
  if (usualTime < leastJobTime) {
    for (uint64_t number = first; number < end; ++number)
      run(jobAt(number));
    taken = end;
    done = all;
  }
  while (takeJob()) {
  }
  if (done != all && !waitAwake([&] { return done == all; }))
    for (uint32_t seen = done; seen != all; seen = done)
      done.wait(seen);

  auto count = static_cast<int64_t>(end - first);
  Clock::duration time = {};
  for (; first < end; ++first)
    time += jobAt(first).time;
  usualTime = time / count;
}

void CorePool::stop() {
  finish();
  isStopping = true;
  threads.reset();
  isStopping = false;
}

} // namespace tileproof
