// Which device and sequence of a file a command works on, and with what.

#ifndef TILEPROOF_TOOL_CHOICE_H
#define TILEPROOF_TOOL_CHOICE_H

#include "Diagnostics/RulePolicy.h"
#include "Target/Compiler.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace tileproof {

/// What the user wants of the timing model.
struct ProfileRequest {
  bool printed = false;
  bool triesDepths = false;
  std::map<std::string, double> kernelCycles;
  /// A capture to calibrate from; may be empty.
  std::string capture;

  /// Each of the other options asks for the profile too.
  bool isPrinted() const { return printed || triesDepths || !capture.empty(); }
};

struct Choice {
  /// Empty for the default.
  std::string device;
  std::string sequence;
  std::map<unsigned, int64_t> scalars;
  std::map<std::string, std::string> parameters;
  /// The instruction stream that replaces the sequence; may be empty.
  std::string instructions;
  ProfileRequest profile;
  std::optional<uint32_t> dispatches;
  std::optional<uint64_t> budget;
  bool takesEveryStep = false;
  SeverityMap severities;
  std::optional<CompilerVersion> compiler;
};

} // namespace tileproof

#endif
