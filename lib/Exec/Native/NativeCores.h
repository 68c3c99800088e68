// A design's cores as native code, with the memories that they work on.

#ifndef TILEPROOF_EXEC_NATIVE_NATIVECORES_H
#define TILEPROOF_EXEC_NATIVE_NATIVECORES_H

#include "Exec/Native/Kernels.h"
#include "Exec/Native/NativeExecutor.h"
#include "Sim/Machine.h"

namespace tileproof {

class NativeCores final : public Backend {
public:
  /// Null if a core cannot be compiled, which earns a finding. An error if the
  /// kernels cannot be linked.
  static llvm::Expected<std::unique_ptr<NativeCores>>
  create(const Design &design, const Kernels &kernels, FindingList &report);

  /// Sets each byte of the buffers that have no initial value.
  void prefill(uint8_t byte);

  /// Only if they are checked.
  void reportKernelsTo(Definedness &definedness);
  bool kernelsSynchronise() const;

  /// For a design in which `check` has found no hazard: lets the cores compute
  /// while the array goes on, where that can change no result. Unless the
  /// memory `isWatched` meanwhile, it may also be written later than it seems.
  /// Tells whether that is so for the cores of all configurations.
  bool overlapArray(const Sequence &sequence, bool isWatched);
  /// Undoes that, between two runs.
  void keepInStep();
  /// Waits for the cores that compute, and lets their threads go.
  void rest();

  Parts load(uint32_t number, bool) override;

  /// What checked kernels have done that did not stop them.
  void addWarnings(FindingList &report) const;
  /// Where each core is, of the array that was last loaded. Not while they
  /// compute.
  std::vector<Note> locate(const Cores &running, bool onlyInLoops) const;
  /// The kernels that have raised event 0 or 1.
  std::set<std::string> raisersOf(unsigned event) const;

  /// Ends the lines that kernels have begun to print.
  void endPrints();
  /// A table for each core's copy of each kernel that counts its lines.
  std::vector<std::span<const CountedLine>> countedLines() const;

  DataMemory memory;
  bool areKernelsChecked = false;
  /// Empty unless the kernels are timed.
  CallMeters meters;

private:
  explicit NativeCores(const Design &design);

  struct Compiled {
    /// With the sites at which kernels synchronise.
    Configuration configuration;
    std::deque<NativeCore> cores = {};
    std::optional<NativeExecutor> executor = {};
  };

  std::unique_ptr<Linker> linker;
  /// In the order of their numbers.
  std::deque<Compiled> all;
  uint32_t loaded = 0;
};

} // namespace tileproof

#endif
