// The things that a chain of waits can end in.

#ifndef TILEPROOF_ANALYSIS_HANGS_CAUSES_H
#define TILEPROOF_ANALYSIS_HANGS_CAUSES_H

#include "Sim/Array.h"

namespace tileproof {

struct Cause {
  Rule rule;
  /// A few words for the finding's first line, if its notes leave any doubt.
  std::string summary = {};
  std::vector<Note> notes = {};
  std::optional<Facts::Shortfall> shortfall = {};
  /// The core that is at fault. Without one, that is the waiting agent itself,
  /// or else the host.
  const Core *core = nullptr;
  bool isHosts = false;
};

/// For an agent that asks for what no one could ever give.
std::optional<Cause> causeInRequest(const Array &array, const Agent &agent);

/// For an agent that waits for no other. This may feed the array more input.
Cause causeAtEnd(Array &array, const Agent &agent);

Cause causeInCycle(const Array &array, std::span<const Agent *const> cycle);

/// Where the rest of the sequence next starts a task on a channel.
std::optional<OpId> laterPush(const Array &array, const Port &channel);

} // namespace tileproof

#endif
