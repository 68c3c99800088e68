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

} // namespace

void CorePool::prefetch(const Job *job) {
  constexpr size_t before = 128;
  constexpr size_t after = 256;
  prefetchForWriting(reinterpret_cast<const char *>(job) - before,
                     before + after);
}

void CorePool::Queue::add(Job &job) {
  uint64_t number = added.load(std::memory_order_relaxed);
  ring[number % ring.size()].store(&job, std::memory_order_relaxed);
  added.store(number + 1, std::memory_order_release);
}

CorePool::Job *CorePool::Queue::take() {
  for (uint64_t number = taken; number < added;)
    if (Job *job = ring[number % ring.size()];
        taken.compare_exchange_weak(number, number + 1))
      return job;
  return nullptr;
}

const CorePool::Job *CorePool::Queue::peek() const {
  uint64_t number = taken;
  return number < added ? ring[number % ring.size()].load() : nullptr;
}

size_t CorePool::Queue::size() const {
  uint64_t first = taken;
  return added - first;
}

void CorePool::wakeIfNeeded() {
  size_t working = awakeThreads + 1;
  if (working > otherThreads || !isWorthSharing)
    return;
  if (size_t waiting = own.size() + offers.size();
      waiting <= 1 || usualTime * (waiting - 1) < leastShare * working)
    return;
  if (!threads)
    threads.emplace();
  ++awakeThreads;
  threads->spawn([this] { work(); });
}

void CorePool::work() {
  CrashGuard guard;
  SpareFiber spare;
  Job *job = nullptr;
  auto findsJob = [&] {
    job = offers.take();
    if (!job && isWorthSharing)
      job = own.take();
    return job || isStopping;
  };
  while ((findsJob() || waitAwake(findsJob)) && job) {
    if (const Job *next = offers.peek())
      prefetch(next);
    job->staysWithArray = false;
    job->compute(spare);
    job->isDone = 1;
    job->isDone.notify_one();
  }
  --awakeThreads;
}

void CorePool::add(Job &job) {
  job.isDone.store(0, std::memory_order_relaxed);
  (isWorthSharing && !job.staysWithArray ? offers : own).add(job);
  wakeIfNeeded();
}

bool CorePool::computeOne() {
  constexpr int remembered = 8;
  wakeIfNeeded();
  Job *job = own.take();
  if (!job)
    job = offers.take();
  if (!job)
    return false;
  job->staysWithArray = true;
  Clock::time_point begin = Clock::now();
  job->compute(ownFiber);
  usualTime += (Clock::now() - begin - usualTime) / remembered;
  job->isDone.store(1, std::memory_order_relaxed);
  // The other threads keep reading it.
  if (bool isLong = usualTime >= leastJobTime; isLong != isWorthSharing)
    isWorthSharing = isLong;
  return true;
}

void CorePool::computeUntilDone(Job &job) {
  CrashGuard guard;
  while (!job.isDone)
    if (!computeOne() && !waitAwake([&] { return job.isDone.load(); }))
      job.isDone.wait(0);
}

void CorePool::stop() {
  while (computeOne()) {
  }
  isStopping = true;
  threads.reset();
  isStopping = false;
}

} // namespace tileproof
