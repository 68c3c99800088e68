// An array over several dispatches, and over the configurations that a sequence
// loads in turn.

#ifndef TILEPROOF_SIM_MACHINE_H
#define TILEPROOF_SIM_MACHINE_H

#include "Sim/Array.h"

namespace tileproof {

/// What stands behind an array: `check` and `run` each have one.
class Backend {
public:
  struct Parts {
    const Configuration &configuration;
    Memory &memory;
    CoreExecutor &executor;
  };

  virtual ~Backend() = default;

  /// Gives the buffers of a configuration their initial values; other memory
  /// stays. The parts that it gave before must last until the next call, and
  /// `ran` says whether they were used.
  virtual Parts load(uint32_t configuration, bool ran) = 0;
};

/// How far a machine follows a dispatch, in the array's steps.
struct Budget {
  uint64_t steps = UINT64_MAX;
  /// How many may pass with no task coming nearer to its end.
  uint64_t idleSteps = UINT64_MAX;
  /// Whether to skip the repeats of a steady state, which then cost no steps.
  /// The memory, the cores and every observer must describe themselves.
  bool skipsRepeats = false;
  /// The same for the repeats of a round of the host's instructions.
  bool skipsRounds = false;
};

class Machine {
public:
  Machine(Backend &backend, Scenario scenario, Budget budget,
          Observers observers = {});

  /// The sequence must outlive any later question about it. Never `Replaced`.
  Array::Outcome dispatch(const Sequence &sequence);
  /// Whether the first so many dispatches all finish.
  bool finishes(const Sequence &sequence, uint32_t dispatches);

  /// A load replaces it, and passes on its `RunRecord`.
  Array &array() { return *current; }

  /// Called now and then with the number of instructions that are left.
  std::function<void(size_t)> onProgress;

private:
  void load(uint32_t configuration);
  Array::Outcome perform(std::span<const Instruction> instructions,
                         uint64_t stepLimit);

  Backend &backend;
  Scenario scenario;
  Budget budget;
  Observers observers;
  std::unique_ptr<Array> current;
  /// The steps that had been taken when it was loaded.
  uint64_t loadedAt = 0;
  bool dispatched = false;
};

} // namespace tileproof

#endif
