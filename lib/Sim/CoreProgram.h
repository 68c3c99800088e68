// How the array drives a core's code, whoever executes it.

#ifndef TILEPROOF_SIM_COREPROGRAM_H
#define TILEPROOF_SIM_COREPROGRAM_H

#include "Diagnostics/Finding.h"
#include "Sim/Configuration.h"
#include "Sim/CoreAccess.h"
#include "Sim/Snapshot.h"
#include "Sim/Transfer.h"

#include <memory>
#include <span>

namespace tileproof {

/// The objects that a core holds at one end of a fifo.
struct alignas(64) Holding {
  /// The buffer that is object `index` of those.
  uint32_t buffer(uint32_t index) const {
    return index == 0 ? firstBuffer : objects[wrap(first + index)];
  }
  void setFirst(uint32_t place) {
    first = wrap(place);
    firstBuffer = objects.empty() ? 0 : objects[first];
  }
  /// A place in the pool. Most need no division.
  uint32_t wrap(uint32_t place) const {
    if (place < objects.size())
      return place;
    return place == objects.size() ? 0 : place % objects.size();
  }

  /// Where the oldest is in the pool.
  uint32_t first = 0;
  uint32_t firstBuffer = 0;
  uint32_t held = 0;
  /// What one object is worth in a lock.
  int32_t weight = 1;
  /// Taken since the dispatch began.
  uint64_t taken = 0;
  uint64_t released = 0;

  /// The rest is at hand here from the configuration: the pool's buffers, and
  /// the end's locks if they count.
  std::span<const uint32_t> objects = {};
  std::optional<LockId> takes = {};
  std::optional<LockId> gives = {};
  /// Whether a release pushes tasks.
  bool pushes = false;
};

/// Why a program has handed control back.
struct Request {
  /// No site: the program will never again do anything that others can see.
  static constexpr uint32_t spin = ~0U;
  /// No site: the program cannot go on, and `CoreProgram::failure` says why.
  static constexpr uint32_t fail = ~1U;
  /// No site: the program goes on once its accesses have been taken.
  static constexpr uint32_t again = ~2U;

  uint32_t site = spin;
  /// The core's own number for a lock that the site leaves open.
  int32_t lock = 0;
  int32_t value = 0;
  /// What getting here cost, in the array's steps.
  uint32_t steps = 1;
};

class RegisterView;

class CoreProgram {
public:
  virtual ~CoreProgram() = default;

  /// Runs to the next request. `holdings` is indexed as the fifo ends are.
  virtual Request resume(std::span<const Holding> holdings) = 0;

  /// Adds all that decides what it does next, if that can be known.
  virtual void describe(Snapshot &) {}

  void addAccess(const CoreAccess &access, uint32_t buffer, int64_t offset) {
    // To copy what has just been put together would stall the processor.
    accesses.resize_for_overwrite(accesses.size() + 1);
    accesses.back() = {&access, buffer, offset};
  }

  /// While this is set, the program works out each value's slope, which is how
  /// much greater it will be one period later. It lowers this to the number of
  /// further periods in which it would take the same course.
  uint64_t *periodsLeft = nullptr;
  /// Where the words of a MoveWords site are; none if they are only counted.
  const Backing *words = nullptr;
  /// The array's. They may be used only just after a request to go on `again`.
  RegisterView *registers = nullptr;
  std::optional<Finding> failure;
  /// What it has done to buffers. The core takes them with each request.
  llvm::SmallVector<BufferAccess, 4> accesses;
};

class CoreExecutor {
public:
  virtual ~CoreExecutor() = default;

  /// The program of `Configuration::cores[core]`, at its start.
  virtual std::unique_ptr<CoreProgram> start(uint32_t core) = 0;

  /// Whether to collect the cores that are about to compute, as a batch.
  virtual bool batches() const { return false; }
  /// Says that a program is about to compute, and may be resumed from now on,
  /// while the array goes on. Tells whether it is to join the batch; if not, it
  /// has its next request at hand. That must not depend on the threads.
  virtual bool expect(CoreProgram &, std::span<const Holding>) { return true; }
  /// With no batch left, does whatever work the programs have put off.
  virtual void catchUp() {}
  /// Resumes the first programs of the batch once, in any order or at the same
  /// time. Tells how many, which must not depend on the threads.
  virtual size_t resumeBatch(std::span<CoreProgram *const> programs,
                             std::span<Request> requests,
                             std::span<const Holding> holdings) {
    for (size_t i = 0; i < programs.size(); ++i)
      requests[i] = programs[i]->resume(holdings);
    return programs.size();
  }
};

} // namespace tileproof

#endif
