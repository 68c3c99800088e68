#include "Exec/Native/CorePool.h"

#include "Support/CrashGuard.h"
#include "Support/Prefetch.h"

#include <thread>

namespace tileproof {
namespace {

using namespace std::chrono_literals;

/// A shorter job takes longer to hand over than to do.
constexpr auto leastJobTime = 1us;
/// What there must be to do for each thread.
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

void prefetch(const CorePool::Job *job) {
  constexpr size_t before = 128;
  constexpr size_t after = 256;
  prefetchForWriting(reinterpret_cast<const char *>(job) - before,
                     before + after);
}

} // namespace

bool CorePool::isWorthSharing() const {
  return otherThreads > 0 && usualTime >= leastJobTime;
}

bool CorePool::lacksOffers() const {
  size_t idle = otherThreads - busyThreads;
  return idle > 0 && idle > offered - taken;
}

void CorePool::offer(Job &job) {
  job.staysWithArray = false;
  uint64_t number = offered.load(std::memory_order_relaxed);
  offers[number % offers.size()].store(&job, std::memory_order_relaxed);
  offered.store(number + 1, std::memory_order_release);
  size_t working = awakeThreads + 1;
  if (working > otherThreads || unfinished.size() <= working ||
      usualTime * (unfinished.size() - working) < leastShare * working)
    return;
  if (!threads)
    threads.emplace();
  ++awakeThreads;
  threads->spawn([this] { work(); });
}

CorePool::Job *CorePool::take() {
  for (uint64_t number = taken; number < offered;)
    if (taken.compare_exchange_weak(number, number + 1))
      return offers[number % offers.size()];
  return nullptr;
}

void CorePool::work() {
  CrashGuard guard;
  while (waitAwake([&] { return taken < offered || isStopping; }) &&
         !isStopping) {
    ++busyThreads;
    while (Job *job = take()) {
      if (uint64_t next = taken; next < offered)
        prefetch(offers[next % offers.size()]);
      job->compute();
      job->isDone = 1;
      job->isDone.notify_one();
    }
    --busyThreads;
  }
  --awakeThreads;
}

void CorePool::add(Job &job) {
  job.isDone.store(0, std::memory_order_relaxed);
  unfinished.push_back(&job);
  if (isWorthSharing() && (!job.staysWithArray || lacksOffers()))
    offer(job);
  else
    own.push_back(&job);
}

void CorePool::finishOldest() {
  constexpr int remembered = 8;
  std::atomic<uint32_t> &isDone = unfinished.front()->isDone;
  while (!isDone) {
    for (; own.size() > 1 && isWorthSharing() && lacksOffers(); own.pop_back())
      offer(*own.back());
    Job *job = own.empty() ? take() : own.front();
    if (!job) {
      if (!waitAwake([&] { return isDone.load(); }))
        isDone.wait(0);
      break;
    }
    if (!own.empty())
      own.pop_front();
    job->staysWithArray = true;
    Clock::time_point begin = Clock::now();
    job->compute();
    usualTime += (Clock::now() - begin - usualTime) / remembered;
    job->isDone.store(1, std::memory_order_relaxed);
  }
  unfinished.pop_front();
}

void CorePool::finish(size_t count) {
  if (unfinished.empty())
    return;
  CrashGuard guard;
  for (size_t i = 0; i < std::min(count, unfinished.size()); ++i)
    prefetch(unfinished[i]);
  for (; count > 0 && !unfinished.empty(); --count)
    finishOldest();
}

void CorePool::stop() {
  finish(unfinished.size());
  isStopping = true;
  threads.reset();
  isStopping = false;
}

} // namespace tileproof
