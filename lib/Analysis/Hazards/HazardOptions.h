// What the hazard analyses are told about a run before it starts.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_HAZARDOPTIONS_H
#define TILEPROOF_ANALYSIS_HAZARDS_HAZARDOPTIONS_H

#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace tileproof {

/// Quick ways that are right for most designs, and show it when they are not.
struct Shortcuts {
  /// Passes over the objects that their pools' own locks guard. It fails if a
  /// core uses one that it does not hold.
  bool trustsPools = true;
  /// Takes all that a channel moves in skipped periods as one access to a host
  /// argument. It fails if that argument then seems to have a race.
  bool mergesPeriods = true;
  /// Follows neither data nor time. It fails if there is a hazard to judge.
  bool skipsWitnesses = true;
  /// Makes known how far a shim has read only as each of its BDs ends, so that
  /// clocks seldom change. It fails if such a read then seems to have a race.
  bool roundsTimes = true;
  /// Skips the rounds of a sequence that repeat, if witnesses are skipped too.
  /// It fails if two channels may use the same words of their arguments.
  bool skipsRounds = true;

  bool operator==(const Shortcuts &) const = default;
};

/// The host's real buffers, by the numbers of their arguments.
struct HostBuffers {
  /// The size in bytes of those whose contents the user has given.
  std::map<uint32_t, uint64_t> given;
  /// Those that the user keeps afterwards. Empty for all.
  std::set<uint32_t> saved;
  /// How many bytes that nothing uses follow a given one, in its last page.
  std::map<uint32_t, uint64_t> padding = {};
};

struct HazardOptions {
  Shortcuts shortcuts = {};
  /// Without one, the host is a program that may do anything.
  bool hasSequence = true;
  /// Whether the executor reports what each call of a kernel really writes.
  bool followsKernels = false;
  /// Whether `check` has seen every access of this very run, and so has left
  /// nothing to learn about orders. Witnesses must then not be skipped.
  bool isOrderChecked = false;
  /// Empty if only the types of the arguments are known.
  std::optional<HostBuffers> buffers = {};
};

} // namespace tileproof

#endif
