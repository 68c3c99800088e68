// Which device and sequence of a file a command works on, and with what.

#ifndef TILEPROOF_TOOL_CHOICE_H
#define TILEPROOF_TOOL_CHOICE_H

#include "Findings/RulePolicy.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace tileproof {

struct Choice {
  /// Empty for the default.
  std::string device;
  std::string sequence;
  std::map<unsigned, int64_t> scalars;
  std::map<std::string, std::string> parameters;
  /// The instruction stream that replaces the sequence; may be empty.
  std::string instructions;
  std::optional<uint32_t> dispatches;
  std::optional<uint64_t> budget;
  Wishes wishes;
};

} // namespace tileproof

#endif
