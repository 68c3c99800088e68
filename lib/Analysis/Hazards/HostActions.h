// All that the host may do to one configuration, for the checks that need no
// run.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_HOSTACTIONS_H
#define TILEPROOF_ANALYSIS_HAZARDS_HOSTACTIONS_H

#include "Diagnostics/Finding.h"
#include "Sim/Configuration.h"

#include <span>

namespace tileproof {

class HostActions {
public:
  /// `number` is the one by which the sequences load the configuration.
  HostActions(const Configuration &configuration, uint32_t number,
              std::span<const Sequence *const> sequences);

  /// Calls `visit(action, at)` for each of a kind: those of the set-up, then
  /// those of each sequence.
  template <typename Kind, typename Visit>
  void forEach(Visit visit) const {
    for (std::span<const Instruction> part : parts)
      for (const Instruction &instruction : part)
        if (const auto *action = std::get_if<Kind>(&instruction.action))
          visit(*action, instruction.at);
  }

  /// Calls `visit` for each state that a BD is written in, also by words.
  void forEachBd(
      const std::function<void(Coord, const BufferDescriptor &)> &visit) const;

  const Configuration &configuration;

private:
  std::vector<std::span<const Instruction>> parts;
};

/// Finds the host's writes to a tile's memory that miss their buffer.
void findStrayWrites(const HostActions &host, FindingList &report);

} // namespace tileproof

#endif
