// A vector clock: how much of each agent's life is known.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_VECTORCLOCK_H
#define TILEPROOF_ANALYSIS_HAZARDS_VECTORCLOCK_H

#include "Sim/Snapshot.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"

#include <array>
#include <span>

namespace tileproof {

/// A point in one agent's life.
struct Moment {
  /// The agent's place in every clock.
  uint32_t place = 0;
  uint64_t time = 0;
};

/// Copies share their times until one changes, and clocks that turn out to be
/// equal come to share them too. So to pass on old news costs next to nothing.
class VectorClock {
public:
  VectorClock() = default;
  VectorClock(const VectorClock &) = default;
  VectorClock(VectorClock &&) noexcept = default;
  VectorClock &operator=(VectorClock &&) = default;
  VectorClock &operator=(const VectorClock &other) {
    if (times != other.times)
      times = other.times;
    return *this;
  }

  bool knows(Moment moment) const {
    return moment.time == 0 ||
           (times && moment.place < times->size &&
            times->all()[moment.place] >= static_cast<double>(moment.time));
  }
  void learn(Moment moment) {
    if (!knows(moment))
      set(moment);
  }
  void learn(const VectorClock &other) {
    if (times != other.times && other.times &&
        !(times && times->isKnownToCover(*other.times)))
      join(other);
  }

  bool empty() const { return !times; }
  /// Each place is an axis.
  void describe(Snapshot &snapshot);

private:
  /// The last of them is not zero. Doubles hold these counts exactly, and every
  /// processor compares several at once.
  struct alignas(double) Times : llvm::RefCountedBase<Times> {
    explicit Times(uint32_t size) : size(size) {}

    static void *operator new(size_t bytes, uint32_t size) {
      return ::operator new(bytes + size * sizeof(double));
    }
    // NOLINTNEXTLINE(misc-new-delete-overloads): it frees what that allocates.
    static void operator delete(void *memory) { ::operator delete(memory); }

    std::span<double> all() {
      return {reinterpret_cast<double *>(this + 1), size};
    }

    bool isKnownToCover(const Times &other) const {
      return covered[other.version % covered.size()] == other.version;
    }
    void noteCovers(const Times &other) {
      covered[other.version % covered.size()] = other.version;
    }

    uint32_t size;
    /// No other has it, and it changes with the times.
    uint64_t version = 0;
    /// Some versions that have nothing new for these times.
    std::array<uint64_t, 4> covered = {};
  };

  /// Makes the times its own, and at least so many.
  std::span<double> own(uint32_t size);
  [[gnu::noinline]] void set(Moment moment);
  [[gnu::noinline]] void join(const VectorClock &other);

  llvm::IntrusiveRefCntPtr<Times> times;
};

} // namespace tileproof

#endif
