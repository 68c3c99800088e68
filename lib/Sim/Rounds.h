// Finds a stretch of the host's instructions that repeats, but for where in the
// arguments it transfers, and skips the rounds that the array is sure to take
// alike. Python's loops arrive as such stretches.
//
// A round must end with every shim idle. The proof is that of SteadyState: one
// period under full watch. The skipped transfers are still shown to the
// observers, as their addresses are new.

#ifndef TILEPROOF_SIM_ROUNDS_H
#define TILEPROOF_SIM_ROUNDS_H

#include "Sim/Instruction.h"
#include "Sim/Snapshot.h"

#include <span>

namespace tileproof {

class Array;

class Rounds {
public:
  explicit Rounds(Array &array) : array(array) {}

  /// Before the array performs these.
  void begin(std::span<const Instruction> all);
  /// Before each of them, once the array has settled. Tells how many have been
  /// skipped.
  size_t before(const Instruction &next) {
    auto place = static_cast<size_t>(&next - instructions.data());
    return enabled && place >= nextLook ? look(place) : 0;
  }
  /// After the last that it performs.
  void end() { giveUp(instructions.size()); }

  /// Whether a look of SteadyState's would spoil its own.
  bool isLooking() const { return phase != Phase::Rest; }

  /// As for SteadyState, and the observers must describe what instructions
  /// change too.
  bool enabled = false;

private:
  enum class Phase : uint8_t { Rest, Scan, Trial };

  bool isAlike(size_t first, size_t second) const;
  bool areShimsIdle() const;
  void take(Snapshot &snapshot, bool whole);
  size_t look(size_t place);
  void beginScan(size_t place);
  void sample(size_t place);
  size_t endTrial(size_t place);
  void giveUp(size_t place);

  Array &array;
  std::span<const Instruction> instructions;
  /// For each instruction, whether it gives its BD another address.
  std::vector<bool> movesAddress;
  Phase phase = Phase::Rest;
  size_t nextLook = 0;
  /// How many rounds to wait after the next failure.
  size_t patience = 1;

  /// In instructions: the length of a round, where this phase began, and where
  /// the rounds end.
  size_t round = 1;
  size_t start = 0;
  size_t limit = 0;
  /// That of SteadyState when the scan began. It uses the cores' slopes too.
  uint64_t otherEffort = 0;
  Snapshot first;
  Snapshot latest;
  uint64_t steps = 0;
  uint64_t periodsLeft = 0;
};

} // namespace tileproof

#endif
