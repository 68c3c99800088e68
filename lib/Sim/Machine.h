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

class Machine {
public:
  Machine(Backend &backend, Scenario scenario, Observers observers = {});

  /// The sequence must outlive any later question about it. Never `Replaced`.
  Array::Outcome dispatch(const Sequence &sequence);

  /// Faults, drops, steps, limits, skipping and `onProgress` pass from one to
  /// the next.
  Array &array() { return *current; }

private:
  void load(uint32_t configuration);

  Backend &backend;
  Scenario scenario;
  Observers observers;
  std::unique_ptr<Array> current;
  /// The steps that had been taken when it was loaded.
  uint64_t loadedAt = 0;
  bool dispatched = false;
};

} // namespace tileproof

#endif
