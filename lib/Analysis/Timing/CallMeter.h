// Times the calls that a core's code makes of its kernels, as they run.

#ifndef TILEPROOF_ANALYSIS_TIMING_CALLMETER_H
#define TILEPROOF_ANALYSIS_TIMING_CALLMETER_H

#include "Analysis/Timing/KernelTimes.h"
#include "Sim/CoreOutline.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/MapVector.h"

namespace tileproof {

/// The cycles of one call, by the kernel's name.
using KernelCycles = std::map<std::string, double>;

/// The core's thread uses it while the core computes, and the timing model
/// while it does not.
class CallMeter {
public:
  /// What one of the core's calls has done since the model last looked.
  struct Stint {
    const std::string *kernel;
    uint64_t finished = 0;
    double cycles = 0;
  };

  /// The kernel of each of the core's calls.
  explicit CallMeter(llvm::ArrayRef<std::string> kernels);

  /// The call that the core begins, plus one; zero as that returns.
  void calling(uint32_t number);
  /// As `estimate::countsHook` says.
  void add(std::span<const BlockCost *const> blocks, const uint64_t *counts);
  /// The core's cycle counter. Each reading is later than the one before.
  uint64_t readClock();

  /// For a core that is loaded at `time`. The given durations replace the
  /// estimates.
  void restart(const KernelCycles &given, double time);

  /// In the order in which they began. The model empties this.
  std::vector<Stint> stints;
  /// When they began; the model keeps this up to date.
  double now = 0;

private:
  friend class CallMeters;

  struct Call {
    std::string kernel;
    std::optional<double> given = {};
    uint64_t finished = 0;
    llvm::MapVector<const BlockCost *, uint64_t> counts = {};
  };

  /// Lets the running call have lasted so long.
  Stint &extendTo(double cycles);

  std::vector<Call> calls;
  Call *running = nullptr;
  double elapsed = 0;
  uint64_t lastReading = 0;
};

class CallMeters {
public:
  CallMeter &add(const CoreOutline &core, llvm::ArrayRef<std::string> kernels);
  /// Null if that core's calls are not timed.
  CallMeter *find(const CoreOutline &core);
  /// Of the kernels that have returned at least once, over all cores.
  KernelEstimates estimates() const;

private:
  std::map<std::pair<Coord, OpId>, CallMeter> meters;
};

} // namespace tileproof

#endif
